"""Placing the nodes and edges of a diagram, with Graphviz.

Graphviz is told only sizes. So no label can be taken for markup, and the layout does not depend
on the fonts that a machine has.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

import pygraphviz

from gameai.show.parts import Point

Box = tuple[float, float, float, float]  # left, top, right, bottom
POINTS_PER_INCH = 72
MARGIN = 6


class Node(NamedTuple):
    size: Point  # of the node or, if it holds others, of its label
    parent: int | None
    round: bool


class Edge(NamedTuple):
    tail: int
    head: int
    label_size: Point | None


class Route(NamedTuple):
    points: list[Point]
    tip: Point | None
    label_at: Point | None


class Layout(NamedTuple):
    size: Point
    boxes: list[Box]
    routes: list[Route]


@lru_cache(maxsize=64)  # a drag redraws the same diagram many times a second
def lay_out(nodes: tuple[Node, ...], edges: tuple[Edge, ...], arrows: bool, down: bool) -> Layout:
    graph = pygraphviz.AGraph(directed=True, strict=False, compound="true")
    graph.graph_attr.update(rankdir="TB" if down else "LR", nodesep=0.18, ranksep=0.22)
    if len({edge.head for edge in edges}) == len(edges):  # as in a tree, where no edges need cross
        graph.graph_attr.update(ordering="out")
    graph.node_attr.update(label="", fixedsize="true")
    graph.edge_attr.update(arrowsize=0.7, dir="forward" if arrows else "none")
    groups = _add_nodes(graph, nodes)
    drawn = [_add_edge(graph, nodes, edge, str(key)) for key, edge in enumerate(edges)]
    with _quiet():
        graph.layout("dot")
    _, _, width, height = _numbers(graph.graph_attr["bb"])

    def flip(x: float, y: float) -> Point:
        return x + MARGIN, height - y + MARGIN

    def box(number: int) -> Box:
        if number in groups:
            left, bottom, right, top = _numbers(groups[number].graph_attr["bb"])
            return *flip(left, top), *flip(right, bottom)
        (x, y), (w, h) = flip(*_numbers(graph.get_node(number).attr["pos"])), nodes[number].size
        return x - w / 2, y - h / 2, x + w / 2, y + h / 2

    def route(edge: pygraphviz.Edge) -> Route:
        words, label = edge.attr["pos"].split(), edge.attr["lp"]
        tips = [flip(*_numbers(word[2:])) for word in words if word.startswith("e,")]
        controls = [flip(*_numbers(word)) for word in words if word[0] not in "es"]
        return Route(
            _curve(controls), tips[0] if tips else None, flip(*_numbers(label)) if label else None
        )

    size = width + 2 * MARGIN, height + 2 * MARGIN
    return Layout(size, [box(n) for n in range(len(nodes))], [route(edge) for edge in drawn])


def _add_nodes(graph: pygraphviz.AGraph, nodes: tuple[Node, ...]) -> dict[int, pygraphviz.AGraph]:
    """Add the nodes, and give the cluster made for each one that holds others."""
    groups: dict[int, pygraphviz.AGraph] = {}

    def holder(number: int | None) -> pygraphviz.AGraph:
        if number is not None and number not in groups:
            label, parent, _ = nodes[number]
            groups[number] = holder(parent).add_subgraph(
                name=f"cluster{number}", label=_blank(label), labeljust="l", margin=12
            )
        return graph if number is None else groups[number]

    parents = {node.parent for node in nodes}
    for number, node in enumerate(nodes):
        if number not in parents:
            width, height = (side / POINTS_PER_INCH for side in node.size)
            shape = "ellipse" if node.round else "box"
            holder(node.parent).add_node(number, width=width, height=height, shape=shape)
    return groups


def _add_edge(
    graph: pygraphviz.AGraph, nodes: tuple[Node, ...], edge: Edge, key: str
) -> pygraphviz.Edge:
    """Graphviz joins only plain nodes, so an edge to a group is aimed inside it and cut short."""
    options = {"label": _blank(edge.label_size)} if edge.label_size else {}
    ends = []
    for end, other, side in ((edge.tail, edge.head, "ltail"), (edge.head, edge.tail, "lhead")):
        if graph.has_node(end):
            ends.append(str(end))
        elif end in _ancestry(nodes, other):  # no border to stop at: use a pin inside the group
            _cluster(graph, nodes, end).add_node(f"pin{end}", shape="point", width=0.02)
            ends.append(f"pin{end}")
        else:
            ends.append(_cluster(graph, nodes, end).nodes()[0])
            options[side] = f"cluster{end}"
    graph.add_edge(*ends, key=key, **options)
    return graph.get_edge(*ends, key=key)


def _ancestry(nodes: tuple[Node, ...], number: int | None) -> list[int]:
    return [] if number is None else [*_ancestry(nodes, nodes[number].parent), number]


def _cluster(graph: pygraphviz.AGraph, nodes: tuple[Node, ...], number: int) -> pygraphviz.AGraph:
    for group in _ancestry(nodes, number):
        graph = graph.get_subgraph(f"cluster{group}")
    return graph


def _blank(size: Point) -> str:
    """An empty label that takes up a given room."""
    cell = f'<td width="{size[0]:.0f}" height="{size[1]:.0f}"></td>'
    return f'<<table border="0" cellspacing="0" cellpadding="0"><tr>{cell}</tr></table>>'


def _numbers(text: str) -> list[float]:
    return [float(number) for number in text.split(",")]


def _curve(controls: list[Point]) -> list[Point]:
    """Points along a chain of cubic Bézier curves."""
    z = [complex(*point) for point in controls]
    points = z[:1] + [
        (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
        for a, b, c, d in zip(z[::3], z[1::3], z[2::3], z[3::3], strict=False)
        for t in (n / 8 for n in range(1, 9))
    ]
    return [(point.real, point.imag) for point in points]


@contextmanager
def _quiet() -> Iterator[None]:
    """Keep Fontconfig's grumbles, which go straight to descriptor 2, out of the notebook."""
    saved = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
