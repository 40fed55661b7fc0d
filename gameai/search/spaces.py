"""The things that can be searched, made to look alike, and the checks on what they give."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sized
from math import nan
from typing import Any

import networkx as nx

from gameai._words import show, suggest
from gameai.search.distances import euclidean, manhattan, octile
from gameai.search.loop import Edge, Edges, Heuristic, Node, bad_cost

Neighbours = Callable[[Node], Iterable[tuple[Node, float]]]
DISTANCES: tuple[object, ...] = (manhattan, octile, euclidean)


class Space(ABC):
    """Nodes joined by edges."""

    @abstractmethod
    def _edges(self, node: Node) -> Iterable[tuple[Node, Edge]]:
        """The (neighbour, edge) pairs that lead out of a node."""

    @abstractmethod
    def _node(self, node: Node, role: str) -> Node:
        """A start or goal in its standard form, or an error if it is not here."""

    def _neighbours(self, node: Node) -> list[tuple[Node, float]]:
        costs = ((end, edge.get("weight", 1)) for end, edge in self._edges(node))
        return [(end, checked_cost(node, end, cost)) for end, cost in costs]

    def _standard(self, node: Node) -> Node:
        """The node as a search would write it."""
        return node

    def _check_costs(self) -> None:  # noqa: B027
        """Report a cost that is not a number, in a space that may hold one."""

    def _is_test(self, goal: object) -> bool:
        return callable(goal)

    def _heuristic(self, goal: Node) -> Heuristic:
        return zero


class Network(Space):
    """A networkx graph, with its costs in the edges' `weight`."""

    def __init__(self, graph: nx.Graph) -> None:
        self.graph = graph
        # This is what networkx's own searches read, as the public view of it is slow.
        self.adjacent: dict[Node, dict[Node, Any]] = graph._adj

    def _edges(self, node: Node) -> Iterable[tuple[Node, Edge]]:
        return self.adjacent[node].items()

    def _check_costs(self) -> None:
        for node in self.graph:
            self._neighbours(node)

    def _node(self, node: Node, role: str) -> Node:
        if node not in self.graph:
            hint = suggest(node, self.graph) if len(self.graph) <= 1_000 else ""
            raise ValueError(f"The {role}, {show(node)}, is not in the graph. {hint}".strip())
        return node

    def _is_test(self, goal: object) -> bool:
        return callable(goal) and goal not in self.graph


class MultiNetwork(Network):
    """A multigraph. Of the edges between two nodes, only the cheapest matters."""

    def _edges(self, node: Node) -> Iterator[tuple[Node, Edge]]:
        for neighbour, edges in self.adjacent[node].items():
            costs = (edge.get("weight", 1) for edge in edges.values())
            yield neighbour, {"weight": min(checked_cost(node, neighbour, cost) for cost in costs)}


class Function(Space):
    """A graph that is made up as the search goes, by a function that gives a node's neighbours."""

    def __init__(self, neighbours: Neighbours) -> None:
        self.neighbours = neighbours

    def _edges(self, node: Node) -> Iterator[tuple[Node, Edge]]:
        if (pairs := self.neighbours(node)) is None:
            raise TypeError(f"The neighbours of {show(node)} are None. For a dead end, give [].")
        for pair in pairs:
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise TypeError(
                    f"The neighbours of {show(node)} must be (node, cost) pairs, not {show(pair)}."
                )
            neighbour, cost = pair
            yield (
                self._node(neighbour, "neighbour"),
                {"weight": checked_cost(node, neighbour, cost)},
            )

    def _node(self, node: Hashable, role: str) -> Node:
        try:
            hash(node)
        except TypeError:
            raise TypeError(
                f"The {role}, {show(node)}, cannot be a node, because it is not hashable. "
                "Use a tuple in place of a list, and a frozenset in place of a set or dict."
            ) from None
        return node


def as_space(graph: Any) -> Space:
    if isinstance(graph, nx.Graph):
        return MultiNetwork(graph) if graph.is_multigraph() else Network(graph)
    if isinstance(graph, Space):
        return graph
    if callable(graph):
        return Function(graph)
    raise TypeError(
        "A search needs a networkx graph, a Grid, or a function that gives a node's "
        f"(neighbour, cost) pairs, not {show(graph)}."
    )


def limited(edges: Edges, reached: Sized, limit: float) -> Edges:
    """The same edges, until more than `limit` nodes have been reached."""

    def watched(node: Node) -> Iterator[tuple[Node, Edge]]:
        for edge in edges(node):
            yield edge
            if len(reached) > limit:
                raise RuntimeError(
                    f"The search has reached over {limit:,} nodes without finishing. The graph "
                    "may be endless, with no way to the goal. To go further, give a larger limit=."
                )

    return watched


def zero(node: Node) -> float:
    """The heuristic that knows nothing."""
    return 0.0


def checked_heuristic(heuristic: Heuristic) -> Heuristic:
    """The same heuristic, but certain to give a float of 0 or more."""
    if not callable(heuristic):
        raise TypeError(
            f"The heuristic must be a function of a node, not {show(heuristic)}. "
            "For a dict of estimates, give its `get` method."
        )
    if heuristic in DISTANCES:
        raise TypeError(
            "A heuristic is given only the node, and this distance needs two points. "
            f"Write lambda node: {heuristic.__name__}(node, goal)."
        )

    def checked(node: Node) -> float:
        h = heuristic(node)
        if type(h) is float and h >= 0.0:
            return h
        if not (number := as_number(h)) >= 0.0:
            raise ValueError(
                f"The heuristic gives {show(h)} at {show(node)}. It must be a number, 0 or more."
            )
        return number

    return checked


def checked_cost(node: Node, neighbour: Node, cost: object) -> float:
    if not (number := as_number(cost)) >= 0.0:
        raise bad_cost(node, neighbour, cost) from None
    return number


def as_number(value: Any) -> float:
    """The value as a float, or NaN if it is not a number. Text is not a number."""
    try:
        return float(value + 0.0)
    except (TypeError, OverflowError):
        return nan
