"""A level that a planner cannot see, and can only feel by testing moves, for sheet 08."""

from collections.abc import Callable, Sequence
from random import Random

import shapely

from gameai.worlds.floors import Corners, Floor, Point, boulders, rectangle

__all__ = ["BUDGET", "cave", "explore_cave"]

Probe = tuple[Point, Point, bool]  # a move, and whether it was clear
Planner = Callable[[Callable[[Point, Point], bool], Point, Point, Random], Sequence[Point] | None]
BUDGET = 2_000


class _OutOfTests(BaseException):
    """Not an Exception, so that a planner's own `except Exception` lets it through."""


def cave(seed: int) -> Floor:
    """The start and the goal are each at the back of a winding den, which may face any way."""
    dice = Random(seed)
    (*home, [start]), (*away, [goal]) = _den(dice, 3), _den(dice, 16)
    rocks = [rock for rock in boulders(12, seed).obstacles if all(6.5 < x < 13.5 for x, _ in rock)]
    return Floor(rectangle(0, 0, 20, 12), home + away + rocks[:2], start, goal)


def _den(dice: Random, west: float) -> list[Corners]:
    """Its walls, and last of all the one point at its back."""
    middle, facing = complex(west + dice.random(), dice.uniform(3, 9)), 1j ** dice.randrange(4)
    sides = [(-1.5, -1.5, 1.5, -1.3), (-1.5, -1.5, -1.3, 1.5), (-1.5, 1.3, 1.5, 1.5)]
    sides += [(1.3, -1.5, 1.5, -0.3), (1.3, 0.3, 1.5, 1.5), (0.1, -1.5, 0.3, 0.6)]
    shapes = [*(rectangle(*side) for side in sides), [(-0.6, -0.7)]]
    placed = ([middle + complex(*corner) * facing for corner in shape] for shape in shapes)
    return [[(round(z.real, 2), round(z.imag, 2)) for z in shape] for shape in placed]


def explore_cave(planner: Planner, seed: int) -> tuple[list[Probe], Sequence[Point] | None]:
    """The moves that a planner tests, and its path. It is stopped, with none, past the budget."""
    floor = cave(seed)
    shapely.prepare(free := floor.free())
    probes: list[Probe] = []

    def clear(a: Point, b: Point) -> bool:
        if len(probes) == BUDGET:
            raise _OutOfTests
        probes.append((a, b, free.covers(shapely.LineString([a, b]))))
        return probes[-1][2]

    try:
        return probes, planner(clear, floor.start, floor.goal, Random(seed))
    except _OutOfTests:
        return probes, None
