"""Minkowski sums, convex pieces and free space, against hulls and direct tests of overlap."""

from itertools import pairwise
from math import inf, nan
from random import Random

import numpy as np
import pytest
import shapely
from geometry.levels import KINDS, apart, blob, corners, hull_of_sums, lattice_shape, scene
from shapely import GeometryCollection, LineString, MultiPoint, MultiPolygon, Point, Polygon, box
from shapely.affinity import rotate, scale, translate

from gameai.geometry import convex_pieces, free_space, grow, merge_edges, minkowski_sum, reflect

SQUARE = [(0, 0), (4, 0), (4, 4), (0, 4)]
WEDGE = [(0, 0), (2, 0), (0, 1)]
ELL = [(0, 0), (3, 0), (3, 1), (1, 1), (1, 3), (0, 3)]
FRAME = box(0, 0, 6, 6) - box(2, 2, 4, 4)


def convex(dice):
    """The corners of a convex shape: perhaps flat, clockwise, repeated or in line."""
    number = dice.choice([1, 2, 3, 5, 12])
    if dice.random() < 0.5:
        points = [(dice.randint(-2, 2), dice.randint(-2, 2)) for _ in range(number)]
    else:
        points = [(dice.gauss(0, 1), dice.gauss(0, 1)) for _ in range(number)]
    hull = MultiPoint(points).convex_hull.segmentize(dice.choice([0.7, 99]))
    points = corners(rotate(hull, dice.choice([0, 0, 30, 1e-13, -1e-14, 1e-9]), (0, 0)))
    return [point for point in points for _ in range(dice.randint(1, 2))][:: dice.choice([1, -1])]


def concave(dice):
    shapes = [blob(dice, 3), lattice_shape(dice, 4, 7), lattice_shape(dice, 2, 4), FRAME]
    shapes += [
        LineString([(0, 0), (2, 0), (2, 1)]),
        MultiPolygon([box(0, 0, 1, 1), box(1, 1, 2, 3)]),
    ]
    return dice.choice(shapes)


def reach(points):
    """How far the points go in each of many directions."""
    return (np.array(points) @ [np.cos(range(44)), np.sin(range(44))]).max(axis=0)


def sample(dice, area, number):
    left, bottom, right, top = area.buffer(1).bounds
    return [(dice.uniform(left, right), dice.uniform(bottom, top)) for _ in range(number)]


def has_no_cracks(area):
    """Nothing is narrow enough to vanish, or to fill up, when the outline moves a little."""
    lengths = [
        area.buffer(by, join_style="mitre", mitre_limit=1e4).length for by in (1e-11, -1e-11)
    ]
    holes = [hole for part in shapely.get_parts(area) for hole in part.interiors]
    return all(Polygon(hole).area > 1e-14 for hole in holes) and lengths == pytest.approx(
        [area.length] * 2, abs=1e-4
    )


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (SQUARE, [(0, 0), (1, 0)], box(0, 0, 5, 4)),
        (box(0, 0, 4, 4), LineString([(0, 0), (1, 0)]), box(0, 0, 5, 4)),
        (SQUARE, [(1, 2)], box(1, 2, 5, 6)),
        ([(1, 2)], Point(3, 4), Point(4, 6)),
        ([(0, 0), (1, 0)], [(0, 0), (0, 1)], box(0, 0, 1, 1)),
        ([(0, 0), (1, 1), (2, 2)], [(0, 0), (-1, -1)], LineString([(-1, -1), (2, 2)])),
        (FRAME, box(0, 0, 1, 1), box(0, 0, 7, 7) - box(3, 3, 4, 4)),
        (FRAME, box(0, 0, 2, 1), box(0, 0, 8, 7)),
        (box(0, 0, 4, 4).exterior, box(0, 0, 1, 1), box(0, 0, 5, 5) - box(1, 1, 4, 4)),
        (MultiPolygon([box(0, 0, 2, 1), box(1, 0, 3, 1)]), [(0, 0)], box(0, 0, 3, 1)),
        (MultiPoint([(0, 0), (1, 0)]), [(0, 1)], MultiPoint([(0, 1), (1, 1)])),
        (np.array(SQUARE), Point(0, 0, 9), box(0, 0, 4, 4)),
        (SQUARE, [], Polygon()),
        (sorted(ELL * 2, key=ELL.index), [(0, 0)], Polygon(ELL)),
        (np.array(ELL) * 1e-200, SQUARE, box(0, 0, 4, 4)),
        (GeometryCollection(), Point(), Polygon()),
    ],
)
def test_sums_worked_by_hand(a, b, expected):
    for total in (minkowski_sum(a, b), minkowski_sum(b, a)):
        assert total.equals(expected) and total.geom_type == expected.geom_type


def test_a_sum_keeps_its_flat_parts():
    total = minkowski_sum(GeometryCollection([box(0, 0, 1, 1), Point(5, 5)]), [(0, 0), (1, 0)])
    assert total.area == 2 and total.covers(LineString([(5, 5), (6, 5)]))


@pytest.mark.parametrize("seed", range(10))
def test_a_convex_sum_is_the_hull_of_the_sums_of_corners(seed):
    dice = Random(seed)
    for _ in range(40):
        size = dice.choice([1, 1, 2.0**-80, 2.0**80])
        other = size * dice.choice([1, 1, 2.0**-20])
        a, b = ([(x * s, y * s) for x, y in convex(dice)] for s in (size, other))
        total, expected = minkowski_sum(a, b), hull_of_sums(a, b)
        assert total.is_valid
        assert reach(corners(total)) == pytest.approx(reach(a) + reach(b), abs=1e-12 * size)
        assert apart(total, expected) <= 1e-12 * size
        assert not isinstance(total, Polygon) or total.exterior.is_ccw
        if placed := [step.placed for step in merge_edges(a, b)]:  # these owe nothing to a hull
            assert all(p[1] == q[0] for p, q in pairwise(placed + placed[:1]))
            outline = [start for start, _ in placed]
            assert reach(outline) == pytest.approx(reach(a) + reach(b), abs=1e-12 * size)


def test_edges_merge_in_order_of_angle_and_a_goes_first_in_a_tie():
    steps = merge_edges(SQUARE[::-1], WEDGE)
    assert "".join(step.source for step in steps) == "ababaab"
    assert steps[3] == ("b", ((2, 0), (0, 1)), ((6, 4), (4, 5)))
    assert merge_edges([(1, 1)], [(2, 2)]) == merge_edges(SQUARE, []) == []
    with pytest.raises(ValueError, match="second shape is not one convex piece"):
        merge_edges(SQUARE, ELL)


@pytest.mark.parametrize("seed", range(40))
def test_convex_pieces_fill_a_shape_exactly(seed):
    dice = Random(seed)
    shape = lattice_shape(dice, 6, 7) - lattice_shape(dice, 6, 3) - lattice_shape(dice, 6, 3)
    pieces = convex_pieces(shape)
    assert sum(piece.area for piece in pieces) == pytest.approx(shape.area)
    assert all(piece.area == pytest.approx(piece.convex_hull.area) for piece in pieces)
    assert shapely.union_all([Polygon(), *pieces]).symmetric_difference(shape).area < 1e-9


def test_triangles_are_joined_into_larger_pieces():
    assert [len(convex_pieces(shape)) for shape in (SQUARE, ELL, [])] == [1, 2, 0]


@pytest.mark.parametrize("seed", range(50))
def test_the_grown_obstacle_is_where_the_body_would_overlap(seed):
    dice = Random(seed)
    degrees = dice.choice([0, dice.uniform(0, 360)])
    obstacle, body = (rotate(concave(dice), degrees, (0, 0)) for _ in range(2))
    grown = grow(obstacle, body)
    assert grown.is_valid and (grown.geom_type == "GeometryCollection" or has_no_cracks(grown))
    assert grown.symmetric_difference(minkowski_sum(reflect(body), obstacle)).area < 1e-9
    for point in sample(dice, grown, 40):
        assert grown.covers(Point(point)) == translate(body, *point).intersects(obstacle)


def test_the_body_is_reflected():
    assert reflect(WEDGE).equals(scale(Polygon(WEDGE), -1, -1, origin=(0, 0)))
    assert grow(SQUARE, WEDGE).bounds == (-2, -1, 4, 4)
    assert reflect([]).is_empty


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(12))
def test_free_space_is_where_the_body_fits(kind, seed):
    dice = Random(seed)
    room, obstacles, body = scene(dice, kind)
    free = free_space(room, obstacles, body)
    assert free.is_valid and has_no_cracks(free)
    for point in sample(dice, room, 60):
        moved = translate(body or Point(0, 0), *point)
        fits = room.covers(moved) and not any(moved.intersects(o) for o in obstacles)
        assert free.covers(Point(point)) == fits


def test_free_space_worked_by_hand():
    assert free_space(SQUARE, [], box(10, 10, 11, 11)).equals(box(-10, -10, -7, -7))
    assert free_space(SQUARE, [], MultiPoint([(0, 0), (3, 0)])).equals(box(0, 0, 1, 4))
    assert free_space(SQUARE, box(0, 0, 1, 4), []).equals(box(1, 0, 4, 4))
    assert free_space(SQUARE, [], box(0, 0, 4, 1)).is_empty  # it fits, with no width to spare
    assert free_space(SQUARE, [], box(-9, -9, 9, 9)).is_empty
    assert free_space([], [SQUARE]).is_empty
    assert free_space(SQUARE, [box(1.234567, -1e12, 1e12, 1e12)]).equals(box(0, 0, 1.234567, 4))
    assert not free_space(FRAME.buffer(9) - box(2, 2, 3, 3), [], box(0, 0, 4, 4)).covers(
        Point(0, 0)
    )


@pytest.mark.parametrize(
    ("shape", "error", "words"),
    [
        ([(0, 0), (2, 2), (2, 0), (0, 2)], ValueError, r"crosses or touches itself at \(1, 1\)"),
        (Polygon([(0, 0), (2, 2), (2, 0), (0, 2)]), ValueError, r"itself at \(1, 1\)"),
        (Polygon(SQUARE, [[(7, 7), (8, 7), (7, 8)]]), ValueError, "hole lies outside"),
        ([(0, 0), (1, nan), (1, 1)], ValueError, "finite"),
        (LineString([(0, 0), (inf, 1)]), ValueError, "finite"),
        ([(0, 0), (10**400, 0)], ValueError, "finite"),
        ([(0, 0), (1e200, 0)], ValueError, "no bigger than"),
        ((1, 2), TypeError, "pair of numbers"),
        ([("1", "2")], TypeError, "pair of numbers"),
        ([(1, 2, 3)], TypeError, "pair of numbers"),
        (set(SQUARE), TypeError, "list of"),
        ("square", TypeError, "list of"),
        (Point(0, 0).buffer(1, quad_segs=2501), ValueError, "limit is 10,000"),
        ([(0, 0)] * 10_001, ValueError, "10,000"),
    ],
)
def test_a_bad_shape_is_named(shape, error, words):
    with pytest.raises(error, match=f"The second shape .*{words}"):
        minkowski_sum(SQUARE, shape)
    with pytest.raises(error, match=f"The obstacle at index 1 .*{words}"):
        free_space(SQUARE, [WEDGE, shape])
    with pytest.raises(error, match=f"The body .*{words}"):
        grow(SQUARE, shape)


def test_too_much_work_is_refused():
    star = blob(Random(0), 1, 600)
    with pytest.raises(ValueError, match="limit is 200,000"):
        minkowski_sum(star, star)
    with pytest.raises(ValueError, match="limit is 200,000"):
        free_space(SQUARE, [star], star)
    with pytest.raises(ValueError, match=r"The level has 12,000 corners"):
        free_space(SQUARE, [star] * 20)
    bars = [box(i, 0, i + 0.5, 160) for i in range(160)]
    with pytest.raises(ValueError, match="cross so often"):
        free_space(box(0, 0, 160, 160), bars + [rotate(bar, 90, (80, 80)) for bar in bars])
