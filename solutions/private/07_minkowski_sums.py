"""Hidden cases and known wrong answers for sheet 07."""

from itertools import combinations, pairwise, product
from math import atan2, dist, tau

import networkx as nx
import shapely

from gameai.course import Case, Hidden, Wrong
from gameai.geometry import VisibilityGraph, grow, minkowski_sum
from gameai.worlds.floors import removal

SUM = [(2, 1), (8, 1), (8, 3), (6, 4), (2, 4)]
GROWN = [(2, 0), (6, 0), (6, 3), (0, 3), (0, 1)]


def hull(points):
    """Whole-number corners, anticlockwise from the lowest."""
    shape = shapely.orient_polygons(shapely.MultiPoint(points).convex_hull)
    ring = [(round(x), round(y)) for x, y in shape.exterior.coords[:-1]]
    first = ring.index(min(ring, key=lambda corner: corner[::-1]))
    return ring[first:] + ring[:first]


def random_convex(dice):
    x, y = dice.randint(-4, 4), dice.randint(-4, 4)
    spots = [(x + dice.randint(-4, 4), y + dice.randint(-4, 4)) for _ in range(4)]
    ring = hull([(x, y), (x + 1, y), (x, y + 1), *spots])
    first = dice.randrange(len(ring))
    return ring[first:] + ring[:first]


# 2. Mend the boxes


def boxes(room_signs=(0, 1, 2, 3), grown_signs=(2, 3, 0, 1), sign=-1):
    def spaces(room, obstacle, body):
        inside = [side - body[n] for side, n in zip(room, room_signs, strict=True)]
        return inside, [
            side + sign * body[n] for side, n in zip(obstacle, grown_signs, strict=True)
        ]

    return spaces


def box_cases(dice):
    def box(reach):
        (left, right), (bottom, top) = (sorted(dice.sample(range(-reach, reach), 2)) for _ in "xy")
        return left, bottom, right, top

    for _ in range(20):
        given = (-30, -20, dice.randint(20, 40), dice.randint(20, 40)), box(15), box(5)
        yield Case(given, boxes()(*given))


# 3. Add many shapes


def sum_cases(dice):
    for _ in range(25):
        shapes, total = [random_convex(dice) for _ in range(dice.randint(2, 5))], [(0, 0)]
        for shape in shapes:
            total = hull([(p[0] + q[0], p[1] + q[1]) for p, q in product(total, shape)])
        yield Case(shapes, total)


def adder(lowest=True, joins=True, turn=tau):
    def add_all(shapes):
        firsts = [min(s, key=lambda corner: corner[::-1]) if lowest else s[0] for s in shapes]
        x, y = map(sum, zip(*firsts, strict=True))
        steps = [(q[0] - p[0], q[1] - p[1]) for s in shapes for p, q in pairwise([*s, s[0]])]
        steps.sort(key=lambda step: atan2(*step[::-1]) % turn if turn else atan2(*step[::-1]))
        outline = []
        for (px, py), (dx, dy) in pairwise([steps[-1], *steps]):
            outline += [(x, y)] * (not joins or px * dy != py * dx)
            x, y = x + dx, y + dy
        return outline

    return add_all


# 4. Push them apart


def push_cases(dice):
    """The shortest push is along the normal of an edge, by the separating axis theorem."""
    for _ in range(30):
        rock, crate, depths = random_convex(dice), random_convex(dice), []
        for p, q in [*pairwise([*rock, rock[0]]), *pairwise([*crate, crate[0]])]:
            a, b = ([x * (q[1] - p[1]) - y * (q[0] - p[0]) for x, y in s] for s in (rock, crate))
            depths.append(min(max(a) - min(b), max(b) - min(a)) / dist(p, q))
        yield Case((rock, crate), max(0, min(depths)))


def pusher(difference=grow, corners=False, always=False):
    def push_out(rock, crate):
        shape, origin = difference(rock, crate), shapely.Point(0, 0)
        edge = shapely.MultiPoint(shape.exterior.coords) if corners else shape.exterior
        needed = always or shape.contains(origin)
        return shapely.shortest_line(origin, edge).coords[1] if needed else (0, 0)

    return push_out


# 5. Move the sofa


def mover(change=2, bends=True, first_only=False):
    def move_sofa(floor, shapes, turntables):
        graph, ends = nx.Graph(), [(floor.start, 0), (floor.goal, 0)]
        graph.add_nodes_from(ends)
        for shape, body in enumerate(shapes):
            planner = VisibilityGraph(floor.free(body))
            for a, b in combinations([floor.start, floor.goal, *turntables], 2):
                if route := planner.find_path(a, b):
                    graph.add_edge((a, shape), (b, shape), weight=route.cost, path=route.path)
        for at in turntables[:1] if first_only else turntables:
            graph.add_edge((at, 0), (at, 1), weight=change, path=[at, at])
        if not nx.has_path(graph, *ends):
            return None
        plan = ends[:1]
        for here, there in pairwise(nx.dijkstra_path(graph, *ends)):
            path = graph.edges[here, there]["path"]
            path = path if path[0] == here[0] else path[::-1]
            plan += [(point, there[1]) for point in (path[1:] if bends else path[-1:])]
        return plan

    return move_sofa


def sofa_case(seed):
    plan = mover()(*(move := removal(seed)))
    return Case(move, plan and sum(dist(a, b) + 2 * (m != n) for (a, m), (b, n) in pairwise(plan)))


HIDDEN = {
    "add_by_hand": Hidden(
        [
            Wrong({"sum": SUM, "configuration obstacle": SUM, "area": 17}, "Reflect the body"),
            Wrong({"sum": SUM, "configuration obstacle": GROWN, "area": 9}, "do not simply add"),
        ]
    ),
    "mend_the_boxes": Hidden(
        [
            Wrong(boxes(grown_signs=(0, 1, 2, 3), sign=1), "obstacle is wrong"),
            Wrong(boxes(room_signs=(2, 3, 0, 1)), "room is wrong"),
        ],
        box_cases,
    ),
    "add_many_shapes": Hidden(
        [
            Wrong(adder(lowest=False), "not its place"),
            Wrong(adder(joins=False), "middle of a side"),
            Wrong(adder(turn=0), "order of angle"),
            Wrong(lambda shapes: minkowski_sum(shapes[0], shapes[-1]).exterior.coords[:], "error"),
        ],
        sum_cases,
    ),
    "push_them_apart": Hidden(
        [
            Wrong(pusher(lambda rock, crate: grow(crate, rock)), "wrong way round"),
            Wrong(pusher(corners=True), "shorter push"),
            Wrong(pusher(always=True), "nothing to do"),
        ],
        push_cases,
    ),
    "move_the_sofa": Hidden(
        [
            Wrong(mover(bends=False), "hits a wall"),
            Wrong(mover(first_only=True), "more than one change"),
            Wrong(mover(change=0), "count 2"),
        ],
        lambda dice: [sofa_case(dice.randrange(10**9)) for _ in range(8)],
    ),
}
