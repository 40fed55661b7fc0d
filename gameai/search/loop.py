"""The one loop behind breadth-first search, Dijkstra's algorithm, greedy search and A*."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, NamedTuple

Node = Any  # anything hashable
Neighbours = Callable[[Node], Iterable[tuple[Node, float]]]
Heuristic = Callable[[Node], float]
GoalTest = Callable[[Node], bool]
Links = dict[Node, tuple[Node, float]]  # each node's parent, and the cost of the edge from it
Entry = tuple[float, float, int, Node, float, float]  # priority, tie-break, age, node, g, h
Rank = Callable[[int, Node, float, float], Entry]
Expansion = tuple[Node, float, float, bool, list[Entry], bool]  # node, g, h, again, added, goal

NOISE = 1e-11  # a saving smaller than this share of a cost is only rounding


class Problem(NamedTuple):
    """Where to begin, how to know the end, how to move, and a guess at the cost that is left."""

    start: Node
    is_goal: GoalTest
    neighbours: Neighbours
    heuristic: Heuristic


def best_first(
    problem: Problem, rank: Rank, came_from: Links, improve: bool, reopen: bool
) -> Iterator[Expansion]:
    """Take the best node off the frontier and offer its neighbours a path, until the goal is best.

    `rank` says what is best. A cheaper path replaces the known one if `improve`, and does so
    even for a node that has been expanded if `reopen`.
    """
    start, is_goal, neighbours, heuristic = problem
    age, expanded, cost_to = count(), set(), {start: 0.0}
    frontier = [rank(next(age), start, 0.0, heuristic(start))]
    while frontier:
        _, _, _, node, g, h = heappop(frontier)
        if g > cost_to[node]:  # a cheaper path was found while this one waited
            continue
        again = node in expanded
        expanded.add(node)
        if is_goal(node):
            yield node, g, h, again, [], True
            return
        added = []
        for neighbour, cost in neighbours(node):
            known = cost_to.get(neighbour, inf)
            if g + cost >= known * (1 - NOISE):  # no better
                continue
            if known == inf or (improve and (reopen or neighbour not in expanded)):
                cost_to[neighbour], came_from[neighbour] = g + cost, (node, cost)
                entry = rank(next(age), neighbour, g + cost, heuristic(neighbour))
                heappush(frontier, entry)
                added.append(entry)
        yield node, g, h, again, added, False
