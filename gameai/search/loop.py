"""The one loop behind breadth-first search, Dijkstra's algorithm, greedy search and A*."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from math import inf
from typing import Any, Final, NamedTuple

from gameai._words import show

Node = Any  # anything hashable
Edge = Mapping[str, Any]  # as in networkx: {"weight": its cost}
Edges = Callable[[Node], Iterable[tuple[Node, Edge]]]
Heuristic = Callable[[Node], float]
GoalTest = Callable[[Node], bool]

# An entry on the frontier is a plain tuple, because a named one is slow to make. It holds its
# priority, tie-break and age, which set the order, and then these:
NODE: Final = 3
G: Final = 4  # the cost from the start
H: Final = 5  # the estimate of the cost to the goal
PARENT: Final = 6
LAST_COST: Final = 7  # the cost of the edge from the parent
Entry = tuple[float, float, int, Node, float, float, Node, float]
Rank = Callable[[Node, float, float, Node, float], Entry]
Expansion = tuple[Entry, list[Entry] | None]  # what came off, and what went on: None at the goal

NEARLY = 1 - 1e-11  # a cost that is above this share of another is the same, but for rounding


class Problem(NamedTuple):
    """Where to begin, how to know the end, how to move, and a guess at the cost that is left."""

    start: Node
    is_goal: GoalTest
    edges: Edges
    heuristic: Heuristic


class Policy(NamedTuple):
    """All that tells one kind of search from another."""

    rank: Rank  # makes an entry for the frontier, where the smallest comes off first
    improve: bool  # may a cheaper path replace the one that a node has?
    reopen: bool  # even if the node has been expanded?


def best_first(
    problem: Problem, policy: Policy, best: dict[Node, Entry], closed: set[Node]
) -> Iterator[Expansion]:
    """Take the best node off the frontier and offer its neighbours a path, until it is a goal."""
    (start, is_goal, edges, heuristic), (rank, improve, reopen) = problem, policy
    best[start] = rank(start, 0.0, heuristic(start), None, 0.0)
    frontier = [best[start]]
    while frontier:
        entry = heappop(frontier)
        node, g = entry[NODE], entry[G]
        if entry is not best[node]:  # a cheaper path was found while this one waited
            continue
        closed.add(node)
        if is_goal(node):
            yield entry, None
            return
        added = []
        for neighbour, edge in edges(node):
            cost, known = edge.get("weight", 1.0), best.get(neighbour)
            if not cost >= 0.0:
                raise bad_cost(node, neighbour, cost)
            if g + cost >= (known[G] if known else inf):  # this way is no better
                continue
            new_g = g + float(cost)
            if not known:
                h = heuristic(neighbour)
            elif improve and new_g < known[G] * NEARLY and (reopen or neighbour not in closed):
                h = known[H]
            else:
                continue
            best[neighbour] = new = rank(neighbour, new_g, h, node, cost)
            heappush(frontier, new)
            added.append(new)
        yield entry, added


def bad_cost(node: Node, neighbour: Node, cost: object) -> ValueError:
    return ValueError(
        f"The edge from {show(node)} to {show(neighbour)} costs {show(cost)}. "
        "A cost must be a number, 0 or more."
    )
