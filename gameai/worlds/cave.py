"""A level that a planner cannot see, and can only feel by testing moves, for sheet 08."""

from collections.abc import Callable, Sequence
from random import Random

import shapely

from gameai.worlds.floors import Corners, Floor, Point, boulders, rectangle

Probe = tuple[Point, Point, bool]  # a move, and whether it was clear
Planner = Callable[[Callable[[Point, Point], bool], Point, Point, Random], Sequence[Point] | None]
BUDGET = 1_500


class _OutOfTests(BaseException):
    """Not an Exception, so that a planner's own `except Exception` lets it through."""


def cave(seed: int) -> Floor:
    """The goal is at the back of a winding den, whose mouth may face any way."""
    dice, rocks = Random(seed), boulders(12, seed).obstacles
    x, y, turns = dice.uniform(15, 17), dice.uniform(3, 9), dice.randrange(4)

    def placed(corners: Corners) -> list[Point]:
        turned = (complex(*corner) * 1j**turns for corner in corners)
        return [(round(x + z.real, 2), round(y + z.imag, 2)) for z in turned]

    sides = [(-1.5, -1.5, 1.5, -1.3), (-1.5, -1.5, -1.3, 1.5), (-1.5, 1.3, 1.5, 1.5)]
    sides += [(1.3, -1.5, 1.5, -0.3), (1.3, 0.3, 1.5, 1.5), (0.1, -1.5, 0.3, 0.6)]
    walls = [placed(rectangle(*side)) for side in sides]
    outside = [rock for rock in rocks if max(x for x, _ in rock) < 12][:4]
    return Floor(rectangle(0, 0, 20, 12), walls + outside, (0.5, 6), placed([(-0.6, -0.7)])[0])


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
