"""Hidden cases and known wrong answers for sheet 08."""

from itertools import combinations, pairwise
from math import dist

import networkx as nx
import shapely

from gameai.course import Case, Hidden, Wrong
from gameai.geometry import NavMesh, between, rrt, turn
from gameai.worlds.floors import boulders, random_pairs

STRING = {"funnel": [(7, 6), (4, 2)], "corners": [(4, 2), (9, -1)]}


def clear_of(walls):
    rocks = shapely.union_all([shapely.Polygon(wall) for wall in walls])
    return lambda a, b: not shapely.LineString([a, b]).intersects(rocks)


# 2. Mend the step


def extender(nearest=True, stops=True, whole=True):
    def extend(nodes, sample, step, clear):
        parent = min(nodes, key=lambda node: dist(node, sample)) if nearest else nodes[-1]
        share = step / dist(parent, sample)
        new = between(parent, sample, min(share, 1) if stops else share)
        return (parent, new) if clear(parent if whole else new, new) else None

    return extend


def step_cases(dice):
    walls = boulders(12, dice.randrange(10**9)).obstacles
    for _ in range(30):
        sample, *nodes = ((dice.uniform(0, 20), dice.uniform(0, 12)) for _ in range(8))
        given = nodes, sample, dice.uniform(1, 5)
        yield Case((*given, walls), extender()(*given, clear_of(walls)))


# 3. Portals with a margin


def portal_cases(dice):
    """The mesh's own portals are the oracle."""
    free = boulders(12, seed := dice.randrange(10**9)).free()
    mesh = NavMesh(free)
    for start, goal in random_pairs(free, 25, seed):
        route, margin = mesh.find_path(start, goal), dice.uniform(0, 0.6)
        corridor = [dice.sample(mesh.triangles[n], 3) for n in route.corridor]
        lines = [shapely.LineString(portal) for portal in route.portals]
        trimmed = [[line.interpolate(d).coords[0] for d in (margin, -margin)] for line in lines]
        fits = all(line.length >= 2 * margin for line in lines)
        yield Case((corridor, margin), trimmed if fits else None)


def trimmer(sides=True, as_distance=True):
    def portals(corridor, margin):
        found = []
        for here, there in pairwise(corridor):
            behind, a, b = sorted(here, key=lambda corner: corner in there)
            a, b = (b, a) if sides and turn(behind, a, b) > 0 else (a, b)
            share = margin / dist(a, b) if as_distance else margin
            found.append((between(a, b, share), between(b, a, share)))
        return found

    return portals


# 4. The best short cuts


def smooth_cases(dice):
    for _ in range(8):
        floor = boulders(12, seed := dice.randrange(10**9))
        if path := rrt(floor.free(), floor.start, floor.goal, step=1, seed=seed).rough:
            clear, graph = clear_of(floor.obstacles), nx.DiGraph()
            moves = ((a, b) for a, b in combinations(path, 2) if clear(a, b))
            graph.add_weighted_edges_from((a, b, dist(a, b)) for a, b in moves)
            yield Case((path, floor.obstacles), nx.dijkstra_path_length(graph, path[0], path[-1]))


def greedy(path, clear):
    if len(path) == 1:
        return path
    last = max(n for n in range(1, len(path)) if clear(path[0], path[n]))
    return [path[0], *greedy(path[last:], clear)]


# 5. The smugglers' den


def plain_tree(clear, start, goal, dice):
    paths = {start: [start]}
    while goal not in paths:
        sample = goal if dice.random() < 0.05 else (dice.uniform(0, 20), dice.uniform(0, 12))
        if move := extender()(list(paths), sample, 1, clear):
            paths[move[1]] = [*paths[move[0]], move[1]]
    return paths[goal]


HIDDEN = {
    "pull_the_string": Hidden(
        [
            Wrong(STRING | {"funnel": [(7, 6), (7, -1)]}, "inside the funnel"),
            Wrong(STRING | {"corners": [(4, 2), (7, -1), (9, -1)]}, "taut string"),
        ]
    ),
    "mend_the_step": Hidden(
        [
            Wrong(extender(nearest=False), "wrong node"),
            Wrong(extender(stops=False), "past a sample"),
            Wrong(extender(whole=False), "thin wall"),
        ],
        step_cases,
    ),
    "portals_with_a_margin": Hidden(
        [
            Wrong(trimmer(sides=False), "swapped"),
            Wrong(trimmer(as_distance=False), "is a distance"),
            Wrong(trimmer(), "Return None"),
        ],
        portal_cases,
    ),
    "best_short_cuts": Hidden(
        [
            Wrong(greedy, "shorter choice"),
            Wrong(lambda path, clear: [path[0], path[-1]], "not clear"),
        ],
        smooth_cases,
    ),
    "the_smugglers_den": Hidden(
        [
            Wrong(plain_tree, "ran out of tests"),
            Wrong(lambda clear, start, goal, dice: [start, goal], "through a wall"),
        ],
        lambda dice: [Case(dice.randrange(10**9)) for _ in range(10)],
    ),
}
