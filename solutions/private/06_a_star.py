"""Hidden cases and known wrong answers for sheet 06. networkx gives the expected values."""

from heapq import heappop, heappush
from itertools import pairwise, product
from math import ceil, inf

import networkx as nx

from gameai.course import Case, Hidden, Wrong
from gameai.search import astar, octile
from gameai.worlds.grids import random_trips, rooms, rubble
from gameai.worlds.heist import heist

TRACES = {"greedy": ("SBT", 14), "a*": ("SABCT", 8), "overestimate": "C"}

# 2. Mend the search


def search_cases(dice):
    for _ in range(40):
        nodes = "SABCDEFHIJG"
        edges = {a: {b: dice.randint(1, 9) for b in dice.sample(nodes, 3) if b != a} for a in nodes}
        graph = nx.DiGraph({a: {b: {"weight": w} for b, w in edges[a].items()} for a in edges})
        left = nx.single_source_dijkstra_path_length(graph.reverse(), "G")
        h = {node: dice.choice([0, left.get(node, 50)]) for node in nodes}
        best, so_far = left.get("S", inf), nx.single_source_dijkstra_path_length(graph, "S")
        needless = {node for node in so_far if so_far[node] + h[node] > best}
        yield Case((edges, "S", "G", h), (best, needless))


def searcher(early=False, updates=True, reopens=True, guided=True):
    def cheapest(edges, start, goal, h):
        cost_to, frontier, done = {start: 0}, [(0, start)], set()
        while frontier:
            done.add(node := heappop(frontier)[1])
            if node == goal or (early and goal in cost_to):
                return cost_to[goal]
            for beside, cost in edges[node].items():
                allowed = beside not in cost_to or (updates and (reopens or beside not in done))
                if allowed and (g := cost_to[node] + cost) < cost_to.get(beside, inf):
                    cost_to[beside] = g
                    heappush(frontier, (g + guided * h[beside], beside))
        return inf

    return cheapest


# 3. Drive the tank

WAYS = [(1, 0), (0, -1), (-1, 0), (0, 1)]  # each is a left turn from the one before


def driver(turn=2, back=3, names=("left", "right")):
    def drive(grid, start, facing, goal):
        graph = nx.DiGraph()
        for (x, y), (n, (dx, dy)) in product(grid.cells(), enumerate(WAYS)):
            here = (x, y), WAYS[n]
            graph.add_edge(here, ((x, y), WAYS[n - 3]), weight=turn, name=names[0])
            graph.add_edge(here, ((x, y), WAYS[n - 1]), weight=turn, name=names[1])
            if grid.is_open(ahead := (x + dx, y + dy)):
                graph.add_edge(here, (ahead, WAYS[n]), weight=1, name="forward")
                graph.add_edge((ahead, WAYS[n]), here, weight=back, name="back")
        graph.add_edges_from((((goal, way), "end") for way in WAYS), weight=0)
        if not nx.has_path(graph, (start, facing), "end"):
            return None
        path = nx.dijkstra_path(graph, (start, facing), "end")[:-1]
        return [graph.edges[edge]["name"] for edge in pairwise(path)]

    return drive


def tank_cases(dice):
    for _ in range(20):
        grid = rubble(dice.randrange(10**9), 10, 8)
        start, goal = dice.sample(grid.cells(), 2)
        moves = driver()(*(given := (grid, start, dice.choice(WAYS), goal)))
        yield Case(given, moves and sum({"forward": 1, "back": 3}.get(move, 2) for move in moves))


# 4. The heist


def thief(waits=True, lag=0):
    def sneak(grid, start, goal, watched):
        graph, period = nx.DiGraph(), len(watched)
        for cell, t in product(grid.cells(), range(period)):
            graph.add_node((cell, t))
            for place in [*[cell] * waits, *dict(grid.neighbours(cell))]:
                if place not in watched[(t + 1 - lag) % period]:
                    graph.add_edge((cell, t), (place, (t + 1) % period))
        paths = nx.single_source_shortest_path(graph, (start, 0))
        arrivals = [[cell for cell, _ in path] for end, path in paths.items() if end[0] == goal]
        return min(arrivals, key=len, default=None)

    return sneak


def heist_case(seed):
    path = thief()(*(job := heist(seed)))
    return Case(job, path and len(path) - 1)


# 5. A better guess


def labeller(choose, scale=1):
    def label(grid):
        graph, tables = grid.to_networkx(), []
        for _ in range(4):
            landmark = choose(grid.cells(), tables, graph)
            tables.append(nx.single_source_dijkstra_path_length(graph, landmark))
        return {cell: [scale * table[cell] for table in tables] for cell in graph}

    return label


def farthest(cells, tables, graph):
    tables = tables or [nx.single_source_dijkstra_path_length(graph, cells[0])]
    return max(cells, key=lambda cell: round(min(table[cell] for table in tables), 6))


def label_case(seed):
    """The target is 85% of the saving of landmarks that are spread as far apart as they can be."""
    grid = rooms(seed)
    labels, plain, best = labeller(farthest)(grid), 0, 0
    for _, start, goal in random_trips(grid, 40, seed):
        gaps = {
            c: [abs(a - b) for a, b in zip(labels[c], labels[goal], strict=True)] for c in labels
        }
        guesses = {cell: max(octile(cell, goal), *gaps[cell]) for cell in labels}
        plain += astar(grid, start, goal).expanded
        best += astar(grid, start, goal, guesses.get).expanded
    return Case(seed, (plain, ceil(plain - 0.85 * (plain - best))))


HIDDEN = {
    "trace_the_searches": Hidden(
        [
            Wrong(TRACES | {"a*": ("SABT", 12)}, "stop only on taking T"),
            Wrong(TRACES | {"greedy": ("SBT", 12)}, "follow the parents"),
            Wrong(TRACES | {"overestimate": "S"}, "true cost"),
        ]
    ),
    "mend_the_search": Hidden(
        [
            Wrong(searcher(early=True), "first path to touch"),
            Wrong(searcher(updates=False), "must take a cheaper path"),
            Wrong(searcher(reopens=False), "reopened"),
            Wrong(searcher(guided=False), "rules out"),
            Wrong(lambda edges, s, g, h: astar(lambda n: edges[n].items(), s, g).cost, "error"),
        ],
        search_cases,
    ),
    "drive_the_tank": Hidden(
        [
            Wrong(driver(turn=0.01), "cheaper way"),
            Wrong(driver(back=99), "reversing"),
            Wrong(driver(names=("right", "left")), "mixed up"),
        ],
        tank_cases,
    ),
    "the_heist": Hidden(
        [Wrong(thief(waits=False), "need to wait"), Wrong(thief(lag=1), "which tick")],
        lambda dice: [heist_case(dice.randrange(10**9)) for _ in range(12)],
    ),
    "a_better_guess": Hidden(
        [
            Wrong(labeller(lambda cells, tables, graph: cells[len(cells) // 2]), "not yet"),
            Wrong(labeller(farthest, scale=1.2), "overestimates"),
        ],
        lambda dice: [label_case(dice.randrange(10**9)) for _ in range(3)],
    ),
}
