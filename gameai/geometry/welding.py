"""Mending what rounding does to a union or a difference.

Two edges that should lie along each other seldom quite do, once they have been rotated or
added to. That leaves a crack, some 1e-16 wide, and a planner would happily send a path down it.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from decimal import Decimal
from functools import partial

import shapely
from shapely import Polygon, STRtree

from gameai.geometry.points import Point, Ring, distance, edges_of, lies_on, without_repeats
from gameai.geometry.shapes import Geometry, parts_of, rings_of

Outlines = list[list[Ring]]  # for each polygon, its outline and then its holes
MAX_RESULT = 100_000  # corners


def grid_for(*shapes: Geometry) -> float:
    """A unit in the fourteenth significant figure of the largest coordinate.

    Given a grid to round to, shapely's unions and differences are reliable. Without one, they
    now and then lose a whole polygon whose edge lies very nearly along another's.
    """
    largest = abs(shapely.get_coordinates(shapes)).max(initial=0.0)
    return float(f"1e{Decimal(largest).adjusted() - 13}")


def union(shapes: Iterable[Geometry]) -> Geometry:
    """The union of the polygons among the shapes, which may still need welding."""
    polygons = [shape for shape in shapes if isinstance(shape, Polygon)]
    return shapely.union_all(polygons, grid_size=grid_for(*polygons)) if polygons else Polygon()


def weld(area: Geometry, gap: float) -> Geometry:
    """The area without its cracks and slivers narrower than `gap`, or its needless corners."""
    if shapely.count_coordinates(area) > MAX_RESULT:
        raise ValueError(
            f"The shapes cross so often that the result has over {MAX_RESULT:,} corners, "
            "which is the limit. Use fewer shapes, or simpler ones."
        )
    if not (outlines := _outlines(area)):
        return Polygon()
    outlines = _split_edges(_join_corners(outlines, gap), gap)
    outlines = _outlines(_assemble(outlines))  # each crack now has no width at all, and vanishes
    uses = Counter(point for ring in _rings(outlines) for point in ring)
    shared = {point for point, number in uses.items() if number > 1}
    return _assemble([[straighten(r, gap / 10, shared) for r in rings] for rings in outlines])


def straighten(ring: Ring, tolerance: float, keep: Container[Point] = ()) -> Ring:
    """The ring without the corners at which it goes straight on, bar those in `keep`."""
    kept: Ring = []
    for i, point in enumerate(ring):
        before = kept[-1] if kept else ring[-1]
        after = ring[i + 1] if i + 1 < len(ring) else (kept or ring)[0]
        if point in keep or not lies_on(point, (before, after), tolerance):
            kept.append(point)
    return kept or ring[:1]


def _join_corners(outlines: Outlines, gap: float) -> Outlines:
    """Make one corner of any that are within `gap` of each other."""
    corners = [point for ring in _rings(outlines) for point in ring]
    dots = shapely.points(corners)
    moved: dict[Point, Point] = {}
    for i, j in sorted(STRtree(dots).query(dots, "dwithin", gap).T.tolist()):
        moved.setdefault(corners[j], moved.get(corners[i], corners[i]))
    return [[without_repeats([moved[p] for p in ring]) for ring in rings] for rings in outlines]


def _split_edges(outlines: Outlines, gap: float) -> Outlines:
    """Make each edge pass through any corner that is within `gap` of it."""
    corners = sorted({point for ring in _rings(outlines) for point in ring})
    edges = [edge for ring in _rings(outlines) for edge in edges_of(ring)]
    near = STRtree(shapely.points(corners)).query(shapely.linestrings(edges), "dwithin", gap)
    stops = defaultdict(set)
    for e, c in near.T.tolist():
        stops[edges[e]].add(corners[c])

    def split(ring: Ring) -> Ring:
        legs = (sorted(stops[a, b] - {b}, key=partial(distance, a)) for a, b in edges_of(ring))
        return [point for leg in legs for point in leg]

    return [[split(ring) for ring in rings] for rings in outlines]


def _assemble(outlines: Outlines) -> Geometry:
    polygons = [
        Polygon(outline, [hole for hole in holes if len(hole) > 2])
        for outline, *holes in outlines
        if len(outline) > 2
    ]
    area: Geometry = polygons[0] if len(polygons) == 1 else shapely.MultiPolygon(polygons)
    if not area.is_valid:
        area = shapely.make_valid(area, method="structure", keep_collapsed=False)
    return Polygon() if area.is_empty else shapely.orient_polygons(area)


def _outlines(area: Geometry) -> Outlines:
    return [rings_of(part) for part in parts_of(area) if isinstance(part, Polygon)]


def _rings(outlines: Outlines) -> Iterable[Ring]:
    return (ring for rings in outlines for ring in rings)
