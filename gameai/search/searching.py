"""A search that can be run, paused and watched, and the route that it finds."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from math import fsum, inf
from numbers import Integral
from typing import Any, NamedTuple

from gameai._words import count, suggest
from gameai.search.loop import (
    LAST_COST,
    NODE,
    PARENT,
    Entry,
    Expansion,
    G,
    H,
    Heuristic,
    Node,
    Policy,
    Problem,
    best_first,
)
from gameai.search.ranking import ORDERS, TIES, ranking
from gameai.search.spaces import (
    Function,
    Space,
    as_number,
    as_space,
    checked_heuristic,
    limited,
    zero,
)

MAX_NODES = 1_000_000  # for a neighbour function, whose graph may have no end


@dataclass(frozen=True, repr=False)
class Route:
    """What a search found. With no way through, the path is None and the cost is infinite."""

    path: list[Node] | None
    cost: float
    expanded: int = 0  # how many times a node was taken off the frontier, the goal included

    def __bool__(self) -> bool:
        return self.path is not None

    def __repr__(self) -> str:
        if self.path is None:
            return f"Route(no path, {self.expanded:,} expanded)"
        nodes = count(len(self.path), "node")
        return f"Route({nodes}, cost {self.cost:.6g}, {self.expanded:,} expanded)"


class Improvement(NamedTuple):
    """A node that has been given its first path, or a cheaper one."""

    node: Node
    g: float
    h: float


class Step(NamedTuple):
    """One node taken off the frontier, and what that did for its neighbours."""

    node: Node
    g: float  # the cost from the start
    h: float  # the estimate of the cost to the goal
    parent: Node  # None for the start
    reopened: bool  # has it been expanded before?
    improved: tuple[Improvement, ...]


class Search:
    """A best-first search. Call `run` for its route, or loop over it to see each step.

    `graph` is a networkx graph, a Grid, or a function that gives a node's (neighbour, cost)
    pairs. `goal` is a node, or a function that tells whether a node is a goal; a function that
    is itself a node of a networkx graph counts as that node. `weight` multiplies A*'s heuristic.
    `limit` is how many nodes may be reached: for a function, a million unless you say otherwise.
    """

    def __init__(
        self,
        graph: Any,
        start: Node,
        goal: Node,
        heuristic: Heuristic | None = None,
        *,
        order: str = "a*",
        weight: float = 1.0,
        ties: str = "lowest h",
        reopen: bool = True,
        limit: float | None = None,
    ) -> None:
        _check_options(order, weight, ties, limit)
        self._space = as_space(graph)
        self._best: dict[Node, Entry] = {}
        self._closed: set[Node] = set()
        self._route: Route | None = None
        self._expanded, self._broken = 0, False
        self._start, is_goal, edges, heuristic = _pose(self._space, start, goal, heuristic)
        if order in ("breadth-first", "dijkstra") or weight == 0:
            heuristic = zero
        if limit is not None or isinstance(self._space, Function):
            edges = limited(edges, self._best, limit or MAX_NODES)
        minds_cost = order in ("dijkstra", "a*")  # the other two keep the first path they find
        policy = Policy(ranking(order, float(weight), ties, is_goal), minds_cost, reopen)
        problem = Problem(self._start, is_goal, edges, heuristic)
        self._loop = best_first(problem, policy, self._best, self._closed)

    def run(self, budget: int | None = None) -> Route | None:
        """Expand at most `budget` more nodes. Give the route, or None if there is more to do."""
        if budget is not None and not (isinstance(budget, Integral) and budget >= 0):
            raise ValueError(f"The budget must be a whole number, 0 or more, not {budget!r}.")
        self._advance(budget)
        return self._route

    def __iter__(self) -> Iterator[Step]:
        """The steps that have not been taken yet."""
        while True:
            closed = len(self._closed)
            if (expansion := self._advance(1)) is None:
                return
            entry, added = expansion
            improved = tuple(Improvement(new[NODE], new[G], new[H]) for new in added or ())
            reopened = len(self._closed) == closed
            yield Step(entry[NODE], entry[G], entry[H], entry[PARENT], reopened, improved)

    def path_to(self, node: Node) -> list[Node] | None:
        """The best path known so far from the start to a node, or None if it is not reached."""
        if (node := self._space._standard(node)) not in self._best:
            return [node] if node == self._start else None
        path, first = [], self._best[self._start]
        while (entry := self._best[node]) is not first:
            path.append(entry[NODE])
            node = entry[PARENT]
        return [self._start, *reversed(path)]

    def _advance(self, budget: int | None) -> Expansion | None:
        """Turn the loop up to `budget` times, and give the last expansion if there was one."""
        if self._broken:
            raise RuntimeError("An error stopped this search, so it cannot go on. Make a new one.")
        if self._route is not None:
            return None
        self._broken = True  # and so it stays, if the loop raises
        try:
            latest = deque(enumerate(islice(self._loop, budget), 1), maxlen=1)
        except TypeError:
            self._space._check_costs()  # the likely cause, which deserves a better message
            raise
        done, last = latest[0] if latest else (0, None)
        self._broken, self._expanded = False, self._expanded + done
        if last and last[1] is None:
            self._route = self._route_to(last[0][NODE])
        elif done != budget:  # the frontier ran out first
            self._route = Route(None, inf, self._expanded)
        return last

    def _route_to(self, goal: Node) -> Route:
        path = self.path_to(goal) or []
        return Route(path, fsum(self._best[node][LAST_COST] for node in path), self._expanded)

    def __repr__(self) -> str:
        state = f"{self._expanded:,} expanded so far" if self._route is None else self._route
        return f"Search({state})"


def astar(
    graph: Any, start: Node, goal: Node, heuristic: Heuristic | None = None, **options: Any
) -> Route:
    """The cheapest route, if `heuristic(node)` never overestimates. It takes Search's options."""
    return finish(Search(graph, start, goal, heuristic, **options))


def finish(search: Search) -> Route:
    route = search.run()
    assert route is not None  # with no budget, a search runs to its end
    return route


def _pose(space: Space, start: Node, goal: Node, heuristic: Heuristic | None) -> Problem:
    start = space._node(start, "start")
    given = None if heuristic is None else checked_heuristic(heuristic)
    if space._is_test(goal):
        return Problem(start, goal, space._edges, given or zero)
    goal = space._node(goal, "goal")
    return Problem(start, {goal}.__contains__, space._edges, given or space._heuristic(goal))


def _check_options(order: str, weight: float, ties: str, limit: float | None) -> None:
    if order not in ORDERS:
        raise ValueError(f"There is no order called {order!r}. {suggest(order, ORDERS)}")
    if ties not in TIES:
        raise ValueError(f"There is no tie-break called {ties!r}. {suggest(ties, TIES)}")
    if not 0 <= as_number(weight) < inf:
        raise ValueError(
            f"The weight multiplies the heuristic, so it must be a finite number, 0 or more, "
            f"not {weight!r}."
        )
    if weight != 1 and order != "a*":
        raise ValueError(f"Only A* takes a weight, and the order here is {order!r}.")
    if limit is not None and not as_number(limit) >= 1:
        raise ValueError(f"The limit must be a number of nodes, 1 or more, not {limit!r}.")
