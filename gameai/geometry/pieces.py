"""Cutting a shape into triangles, and into convex pieces."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import cos, sin, tau

import shapely
from shapely import Polygon

from gameai.geometry.points import (
    Edge,
    Point,
    Ring,
    angle,
    bends_right,
    edges_of,
    hull,
    plus,
    turn,
    without_repeats,
)
from gameai.geometry.shapes import (
    Geometry,
    Shape,
    parts_of,
    points_of,
    read_parts,
    rings_of,
    rounding,
    shape_of,
    wedges_of,
)
from gameai.geometry.welding import straighten, weld

Triangle = tuple[Point, Point, Point]


def convex_pieces(shape: Shape) -> list[Geometry]:
    """Convex polygons, segments and points that together make up the shape."""
    return [shape_of(piece) for piece in pieces_of(read_parts(shape, "The shape"))]


def pieces_of(parts: Iterable[Geometry]) -> list[Ring]:
    """The corners of each convex piece, anticlockwise from the lowest."""
    return [_tidy(piece) for part in parts for piece in _cut(part)]


def triangulate(area: Geometry) -> list[Triangle]:
    """Anticlockwise triangles that fill the area, using only its own corners."""
    triangles = []
    for part in parts_of(area):
        parted, home = _part_pinches(part)
        corners = [
            home.get(p, p) for p in points_of(shapely.constrained_delaunay_triangles(parted))
        ]
        for i in range(0, len(corners), 4):
            a, b, c = sorted(corners[i : i + 3])
            triangles.append((a, b, c) if turn(a, b, c) > 0 else (a, c, b))
    return sorted(triangles)


def _part_pinches(polygon: Geometry) -> tuple[Geometry, dict[Point, Point]]:
    """A polygon whose rings do not touch, and where each of its corners came from.

    Shapely can fail to triangulate round holes that touch, so draw each wedge back a little.
    """
    wedges = wedges_of(polygon)
    if all(len(meeting) == 1 for meeting in wedges.values()):
        return polygon, {}
    nudge = polygon.minimum_clearance / 100
    starts: dict[Edge, Point] = {}
    ends: dict[Edge, Point] = {}
    for meeting in wedges.values():
        for before, point, after in meeting:
            middle = angle(point, after) + (angle(point, before) - angle(point, after)) % tau / 2
            moved = plus(point, (nudge * cos(middle), nudge * sin(middle)))
            starts[point, after] = ends[before, point] = moved if len(meeting) > 1 else point
    outline = shapely.MultiLineString([(starts[edge], ends[edge]) for edge in starts])
    return shapely.build_area(outline), {moved: point for (point, _), moved in starts.items()}


def _cut(part: Geometry) -> Iterable[Ring]:
    points = without_repeats(points_of(part))
    if not isinstance(part, Polygon):
        return [[a, b] for a, b in pairwise(points)] or [points]
    noise = rounding(points)
    outline, *holes = rings_of(part)
    ring = straighten(outline, noise)
    if not holes and all(turn(ring[i - 2], ring[i - 1], p) >= 0 for i, p in enumerate(ring)):
        return [ring]
    return _join(triangulate(weld(part, 100 * noise)), noise)


def _join(triangles: list[Triangle], noise: float) -> Iterator[Ring]:
    """Hertel and Mehlhorn's method: rub out each diagonal that leaves both its ends convex."""
    after: dict[Edge, Point] = {}  # the next corner round the piece that is on an edge's left
    before: dict[Edge, Point] = {}
    for triangle in triangles:
        for (a, b), c in zip(edges_of(list(triangle)), triangle[-1:] + triangle[:-1], strict=True):
            after[a, b] = before[a, b] = c
    for a, b in [(a, b) for a, b in after if a < b and (b, a) in after]:
        joined = (before[a, b], a, after[b, a]), (before[b, a], b, after[a, b])
        if not any(p == r or bends_right(p, q, r, noise) for p, q, r in joined):
            del after[a, b], after[b, a]
            for p, q, r in joined:
                after[p, q], before[q, r] = r, p
    for a, b in list(after):
        piece = []
        while (a, b) in after:
            piece.append(a)
            a, b = b, after.pop((a, b))
        if piece:
            yield piece


def _tidy(piece: Ring) -> Ring:
    """Start at the lowest corner or, of two that are equally low, the one on the left."""
    ring = straighten(hull(piece), rounding(piece))
    first = ring.index(min(ring, key=lambda point: (point[1], point[0])))
    return ring[first:] + ring[:first]
