"""The map, and how to walk across it.

Lengths are in metres from the centre, with y up. Side 0 lives on the left. The right half mirrors
the left exactly, even in floating point, so neither side has the better of a rounding error.
"""

from functools import cache
from typing import NamedTuple

from gameai.search import Grid, euclidean

Point = tuple[float, float]
Cell = tuple[int, int]  # in tiles from the centre
Box = tuple[float, float, float, float]  # left, bottom, right, top

TILE = 4
PLAN = """
###############################
########...#########...########
########.g...#####...g.########
########.###.#####.###.########
#.............................#
#F.C...T...T.......T...T...C.F#
#.............................#
###########.#######.###########
###########.........###########
#############..O..#############
###############################
""".split()  # noqa: SIM905
_MIDDLE_X, _MIDDLE_Y = len(PLAN[0]) // 2, len(PLAN) // 2
_GRID = Grid(["".join("#" if tile == "#" else "." for tile in row) for row in PLAN])
LANE_EDGE = 1.5 * TILE
FORWARDS = (1, -1)  # the way that each side attacks, along x


def _places(letter: str) -> tuple[Point, ...]:
    return tuple(
        (float(TILE * (column - _MIDDLE_X)), float(TILE * (_MIDDLE_Y - row)))
        for row, tiles in enumerate(PLAN)
        for column, tile in enumerate(tiles)
        if tile == letter
    )


class Arena(NamedTuple):
    """The map, for drawing. Pairs are in order of side."""

    bounds: Box
    lane: Box
    walls: tuple[Box, ...]
    fountains: tuple[Point, ...]
    cores: tuple[Point, ...]
    towers: tuple[Point, ...]  # from left to right
    camps: tuple[Point, ...]  # the goblins'
    lair: Point  # the ogre's


ARENA = Arena(
    bounds=(-62, -22, 62, 22),
    lane=(-58, -LANE_EDGE, 58, LANE_EDGE),
    walls=tuple((x - 2, y - 2, x + 2, y + 2) for x, y in _places("#")),
    fountains=_places("F"),
    cores=_places("C"),
    towers=_places("T"),
    camps=_places("g"),
    lair=_places("O")[0],
)


distance = euclidean  # not math.dist, whose last digit may differ between machines


def in_lane(point: Point) -> bool:
    return -LANE_EDGE < point[1] < LANE_EDGE


def walk(here: Point, goal: Point, stride: float, side: int) -> Point:
    """One stride towards the goal: straight along the lane, and elsewhere by way of A*."""
    if not (in_lane(here) and in_lane(goal)):
        goal = _waypoint(here, goal, FORWARDS[side])
    if (gap := distance(here, goal)) <= stride:
        return goal
    share = stride / gap
    return here[0] + (goal[0] - here[0]) * share, here[1] + (goal[1] - here[1]) * share


def _waypoint(here: Point, goal: Point, flip: int) -> Point:
    """Side 1 plans in a mirror, so that both sides break ties between routes in the same way."""
    start, end = ((round(flip * x / TILE), round(y / TILE)) for x, y in (here, goal))
    if start == end:
        return goal
    x, y = _next_cell(start, end)
    return float(flip * x * TILE), float(y * TILE)


@cache
def _next_cell(start: Cell, end: Cell) -> Cell:
    route = _GRID.find_path(*((_MIDDLE_X + x, _MIDDLE_Y - y) for x, y in (start, end)))
    assert route.path
    column, row = route.path[1]
    return column - _MIDDLE_X, _MIDDLE_Y - row
