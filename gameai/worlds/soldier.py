"""Lecture 01's soldier. He stands at (0, 0) facing up the map, with a wall ahead on his left."""

import math
from itertools import pairwise
from random import Random
from typing import Any

__all__ = ["route", "scattered", "sense"]

Point = tuple[float, float]

BOUNDS = (-24, -16, 24, 24)
FACING = (0, 1)
SIGHT = 22  # metres
FIELD_OF_VIEW = 100  # degrees to either side
HEARING = 14  # metres
WALL_LEFT, WALL_RIGHT, WALL_Y = -7, -2, 6


def sense(enemy: Point, **facts: Any) -> dict[str, Any]:
    """What the soldier knows of an enemy at this point, with any other facts added."""
    x, y = enemy
    distance, bearing = math.hypot(x, y), abs(math.degrees(math.atan2(x, y)))
    hidden = y > WALL_Y and WALL_LEFT <= x * WALL_Y / y <= WALL_RIGHT
    visible = distance < SIGHT and bearing <= FIELD_OF_VIEW and not hidden
    audible = distance < HEARING
    known = (x, y) if visible or audible else None
    return {"visible": visible, "audible": audible, "enemy": known, "facing": FACING, **facts}


def scattered(number: int, seed: int) -> list[Point]:
    """Points spread evenly over the whole field."""
    dice, (left, bottom, right, top) = Random(seed), BOUNDS
    return [(dice.uniform(left, right), dice.uniform(bottom, top)) for _ in range(number)]


def route(*corners: Point) -> list[Point]:
    """Points about a metre apart along a walk through these corners."""
    points = [corners[0]]
    for (x0, y0), (x1, y1) in pairwise(corners):
        strides = max(1, round(math.dist((x0, y0), (x1, y1))))
        shares = (n / strides for n in range(1, strides + 1))
        points += [(x0 + (x1 - x0) * t, y0 + (y1 - y0) * t) for t in shares]
    return points
