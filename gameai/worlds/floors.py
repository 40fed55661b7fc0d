"""Levels made of polygons, for lectures 07 and 08. The y axis points up."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import shapely

from gameai.geometry import free_space
from gameai.geometry.shapes import Geometry, Shape

__all__ = [
    "WAREHOUSE",
    "Floor",
    "Removal",
    "boulders",
    "doorway",
    "random_pairs",
    "rectangle",
    "removal",
    "square",
]

Point = tuple[float, float]
Corners = Sequence[Point]


class Floor(NamedTuple):
    room: Corners
    obstacles: Sequence[Corners]
    start: Point
    goal: Point

    def free(self, body: Shape | None = None) -> Geometry:
        """Where a point may be, or the reference point of this body."""
        return free_space(self.room, self.obstacles, body)


def rectangle(left: float, bottom: float, right: float, top: float) -> list[Point]:
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def square(side: float) -> list[Point]:
    """A body whose reference point is in its middle."""
    return rectangle(-side / 2, -side / 2, side / 2, side / 2)


WAREHOUSE = Floor(
    rectangle(0, 0, 20, 12),
    [
        rectangle(9, 0, 10, 4.5),
        rectangle(9, 5.8, 10, 9.6),
        [(3.5, 7), (6.5, 7), (6.5, 8), (4.5, 8), (4.5, 9.5), (3.5, 9.5)],
        [(3.5, 2), (6.5, 1.5), (5.5, 4.5)],
        [(14, 2.5), (15.8, 4.8), (14, 7), (12.6, 4.8)],
        rectangle(16.5, 9, 18.5, 10.5),
    ],
    start=(1.5, 3),
    goal=(18.5, 3.5),
)


def doorway(width: float) -> Floor:
    """Two halls, joined by one long passage of this width."""
    walls = [rectangle(7, 0, 13, 9 - width / 2), rectangle(7, 9 + width / 2, 13, 12)]
    return Floor(rectangle(0, 0, 20, 12), walls, (2, 2), (18, 2))


def boulders(number: int, seed: int) -> Floor:
    """A field of rocks, some of which overlap. The more there are, the smaller each is."""
    dice, reach = Random(seed), 6.5 / math.sqrt(number)

    def rock() -> list[Point]:
        x, y = dice.uniform(3, 17), dice.uniform(1, 11)
        spots = [[round(c + dice.uniform(-reach, reach), 2) for c in (x, y)] for _ in range(6)]
        return [
            (x, y)
            for x, y in shapely.get_coordinates(shapely.MultiPoint(spots).convex_hull).tolist()[:-1]
        ]

    return Floor(rectangle(0, 0, 20, 12), [rock() for _ in range(number)], (0.5, 0.5), (19.5, 11.5))


def random_pairs(free: Geometry, number: int, seed: int) -> list[tuple[Point, Point]]:
    """Starts and goals, from anywhere in the largest connected part of free space."""
    dice, part = Random(seed), max(shapely.get_parts(free), key=lambda part: part.area)
    left, bottom, right, top = part.bounds

    def place() -> Point:
        while True:
            point = round(dice.uniform(left, right), 2), round(dice.uniform(bottom, top), 2)
            if part.contains(shapely.Point(point)):
                return point

    return [(place(), place()) for _ in range(number)]


class Removal(NamedTuple):
    """A sofa to move. It has two `shapes`, and can change between them only at the `turntables`."""

    floor: Floor
    shapes: Sequence[Corners]
    turntables: Sequence[Point]


def removal(seed: int) -> Removal:
    """Three walls, each with a narrow door and perhaps a wide one, and then a narrow hallway."""
    dice, walls = Random(seed), []
    for x in (5, 10, 15):
        edges = [0, (low := 8 if x == 15 else dice.choice([1, 8])), low + 1.5, 12]
        if dice.random() < 0.5:
            wide = 8 if low == 1 else 1
            edges = sorted([*edges, wide, wide + 3])
        walls += [
            rectangle(x - 0.2, a, x + 0.2, b) for a, b in zip(edges[::2], edges[1::2], strict=True)
        ]
    walls += [rectangle(15.2, 4.8, 17, 5.2), rectangle(18.6, 4.8, 20, 5.2)]
    turntables = [(x, round(dice.uniform(2.5, 9.5), 1)) for x in (2.4, 7.5, 12.5)] + [(17.6, 7.5)]
    shapes = rectangle(-0.4, -0.5, 0.6, 1.7), rectangle(-0.5, -0.6, 1.7, 0.4)
    start, goal = (2, dice.choice([1.5, 9.5])), (17.5, 2)
    return Removal(Floor(rectangle(0, 0, 20, 12), walls, start, goal), shapes, turntables)
