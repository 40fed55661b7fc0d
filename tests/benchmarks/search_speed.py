"""Path finding against networkx and tcod, on long journeys across 512 × 512 maps.

`python tests/benchmarks search` also checks every published scenario against its length.
"""

import math
import random
import time
from pathlib import Path

import networkx as nx
import numpy as np
import tcod.path
from timing import seconds

from gameai.search import Grid, astar, euclidean, octile, read_map, read_scenarios

MAPS = Path(__file__).parents[3] / "shared/data/maps"
JOURNEYS = 20
STRAIGHT, DIAGONAL = 5_741, 8_119  # tcod needs whole numbers; this is √2 to eight figures


def timed(job):
    start = time.perf_counter()
    return job(), 1000 * (time.perf_counter() - start)


def tcod_graph(grid):
    """A diagonal is an edge only from cells that have both of its side cells open."""
    is_open = np.zeros((grid.width, grid.height), np.int8)
    is_open[tuple(np.transpose(grid.cells()))] = 1
    graph, padded = tcod.path.CustomGraph(is_open.shape), np.pad(is_open, 1)
    for step in (1, 0), (0, 1), (-1, 0), (0, -1):
        graph.add_edge(step, STRAIGHT, cost=is_open)
    for dx, dy in (1, 1), (-1, 1), (-1, -1), (1, -1):
        sides = (np.roll(padded, -dx, 0) & np.roll(padded, -dy, 1))[1:-1, 1:-1].copy()
        graph.add_edge((dx, dy), DIAGONAL, cost=is_open, condition=sides)
    graph.set_heuristic(cardinal=STRAIGHT, diagonal=DIAGONAL)
    return graph


def tcod_path(graph, start, goal):
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(start)
    return finder.path_to(goal)


def race(finders, journeys, length):
    """The milliseconds that each takes for a journey, once they agree on its length."""
    for journey in journeys:
        lengths = [length(find(*journey)) for find in finders.values()]
        assert math.isclose(min(lengths), max(lengths), rel_tol=1e-6), (journey, lengths)
    totals = dict.fromkeys(finders, 0.0)
    for start, goal in journeys:
        jobs = [lambda f=find, a=start, b=goal: f(a, b) for find in finders.values()]
        for name, taken in zip(finders, seconds(*jobs, rounds=3), strict=True):
            totals[name] += 1000 * taken / len(journeys)
    for name, taken in totals.items():
        print(f"  {name:22}{taken:8.2f} ms {totals['networkx'] / taken:7.2f} × networkx")
    return totals


def compare(name, grid, journeys):
    _, ours = timed(lambda: grid.find_path(journeys[0][0], journeys[0][0]))
    graph, theirs = timed(grid.to_networkx)
    compiled, tcods = timed(lambda: tcod_graph(grid))
    print(f"{name}, {len(journeys)} long journeys")
    print(f"  Set-up: jumps {ours:.0f} ms, networkx graph {theirs:.0f} ms, tcod {tcods:.0f} ms")
    finders = {
        "networkx": lambda a, b: nx.astar_path(graph, a, b, octile),
        "astar, same graph": lambda a, b: astar(graph, a, b, lambda cell: octile(cell, b)).path,
        "astar, grid": lambda a, b: astar(grid, a, b).path,
        "tcod": lambda a, b: tcod_path(compiled, a, b),
        "find_path": lambda a, b: grid.find_path(a, b).path,
    }
    taken = race(finders, journeys, lambda path: sum(map(euclidean, path, path[1:])))
    print(f"  find_path is {taken['tcod'] / taken['find_path']:.2f} × tcod")


def long_journeys(name):
    """Some of the longest tenth of a map's scenarios."""
    scenarios = sorted(read_scenarios(MAPS / f"{name}.map.scen"), key=lambda s: s.length)
    longest = scenarios[-len(scenarios) // 10 :]
    return [(s.start, s.goal) for s in random.Random(0).sample(longest, JOURNEYS)]


def scattered():
    """A map on which a quarter of the cells are walls, and journeys from one side to the other."""
    dice = random.Random(0)
    grid = Grid(["".join(dice.choices(".#", (3, 1), k=512)) for _ in range(512)])
    joined = sorted(max(nx.weakly_connected_components(grid.to_networkx()), key=len))
    sides = dice.sample(joined[:5_000], JOURNEYS), dice.sample(joined[-5_000:], JOURNEYS)
    return grid, list(zip(*sides, strict=True))


def roads():
    """A graph with no ties in it, so that a good tie-break is no help."""
    graph = nx.random_geometric_graph(20_000, 0.013, seed=0)
    at = dict(graph.nodes(data="pos"))
    for a, b, edge in graph.edges(data=True):
        edge["weight"] = math.dist(at[a], at[b])
    joined = sorted(max(nx.connected_components(graph), key=len), key=at.get)
    journeys = list(zip(joined[:JOURNEYS], joined[-JOURNEYS:], strict=True))
    print(f"A random road network, {len(journeys)} long journeys")
    finders = {
        "networkx": lambda a, b: nx.astar_path(graph, a, b, lambda n, b: math.dist(at[n], at[b])),
        "astar, same graph": lambda a, b: (
            astar(graph, a, b, lambda n: math.dist(at[n], at[b])).path
        ),
    }
    race(finders, journeys, lambda path: nx.path_weight(graph, path, "weight"))


def check_every_scenario():
    for path in sorted(MAPS.glob("*.map")):
        grid, scenarios = read_map(path), read_scenarios(f"{path}.scen")
        usable = [s for s in scenarios if grid.is_open(s.start) and grid.is_open(s.goal)]
        errors = [abs(grid.find_path(s.start, s.goal).cost - s.length) for s in usable]
        print(
            f"{path.name}: {sum(e <= 0.006 for e in errors):,} of {len(usable):,} lengths agree, "
            f"to within {max(errors):.4f}; {len(scenarios) - len(usable)} end on a wall"
        )
        assert max(errors) <= 0.006


def run():
    if MAPS.exists():
        check_every_scenario()
        for name in "AR0011SR", "32room_000":
            grid, reading = timed(lambda name=name: read_map(MAPS / f"{name}.map"))
            compare(f"{name} (read in {reading:.0f} ms)", grid, long_journeys(name))
    else:
        print("The Moving AI maps are not beside this checkout, so they are left out.")
    compare("25% random walls", *scattered())
    roads()
