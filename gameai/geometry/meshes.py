"""The navigation mesh: free space cut into triangles, searched with A*, and pulled taut."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf

import networkx as nx
import shapely
from shapely import STRtree

from gameai._words import count
from gameai.geometry.funnels import Portal, tighten
from gameai.geometry.pieces import triangulate
from gameai.geometry.points import Point, between, distance, edges_of, path_length, without_repeats
from gameai.geometry.shapes import Shape
from gameai.geometry.space import Space
from gameai.search import Route, astar

Crossing = tuple[int, int]  # out of one triangle and into the next
Stop = Crossing | str  # a node of the search: a crossing, "start" or "goal"


@dataclass(frozen=True, repr=False)
class MeshRoute(Route):
    """A route, with the stages by which it was found."""

    corridor: list[int] = field(default_factory=list)  # indices into the mesh's triangles
    portals: list[Portal] = field(default_factory=list)  # the edges between those triangles
    rough: list[Point] | None = None  # the path through the middle of each portal


class NavMesh:
    """Triangles that fill free space. Within one, any straight line is safe."""

    def __init__(self, free: Shape) -> None:
        self._space = Space(free)
        self.triangles = triangulate(self._space.area)
        self._finder = STRtree([shapely.Polygon(triangle) for triangle in self.triangles])
        owner = {edge: i for i, t in enumerate(self.triangles) for edge in edges_of(list(t))}
        self._exits: list[dict[int, Portal]] = [{} for _ in self.triangles]
        for (right, left), i in owner.items():
            if (left, right) in owner:
                self._exits[i][owner[left, right]] = left, right

    def find_path(self, start: Point, goal: Point) -> MeshRoute:
        """The shortest path within the corridor that A* picks, which may not be the best one."""
        start, goal = self._space.place(start, "The start"), self._space.place(goal, "The goal")
        corridor, expanded = self._search(start, goal)
        if not corridor:
            return MeshRoute(None, inf, expanded)
        portals = [self._exits[i][j] for i, j in pairwise(corridor)]
        rough = without_repeats([start, *(between(*portal) for portal in portals), goal])
        path = list(deque(tighten(start, portals, goal), maxlen=1).pop().path)
        return MeshRoute(path, path_length(path), expanded, corridor, portals, rough)

    def _search(self, start: Point, goal: Point) -> tuple[list[int], int]:
        """A corridor, by A* from the middle of one portal to the middle of the next."""
        firsts, lasts = self._holding(start), self._holding(goal)
        if both := [i for i in firsts if i in lasts]:
            return both[:1], 0

        def position(stop: Stop) -> Point:
            if isinstance(stop, str):
                return start if stop == "start" else goal
            return between(*self._exits[stop[0]][stop[1]])

        def neighbours(stop: Stop) -> Iterator[tuple[Stop, float]]:
            came_from, within = (None, firsts) if isinstance(stop, str) else (stop[0], [stop[1]])
            onward: list[Stop] = [
                (i, j) for i in within for j in self._exits[i] if j != came_from and j not in firsts
            ]
            for other in ["goal"] if within[0] in lasts else onward:
                yield other, distance(position(stop), position(other))

        route = astar(neighbours, "start", "goal", lambda stop: distance(position(stop), goal))
        if route.path is None:
            return [], route.expanded
        crossings = route.path[1:-1]
        return [crossings[0][0], *(j for _, j in crossings)], route.expanded

    def _holding(self, point: Point) -> list[int]:
        """The triangles that hold a point. On an edge or a corner, there may be several."""
        near = self._finder.query(shapely.Point(point), "dwithin", 1.01 * self._space.tolerance)
        return sorted(near.tolist())

    def to_networkx(self) -> nx.Graph:
        """Triangles' indices, with `pos` at each centre, and `weight` the distance between two."""
        graph = nx.Graph()
        for i, (a, b, c) in enumerate(self.triangles):
            graph.add_node(i, pos=between(between(a, b), c, 1 / 3))
        centre = dict(graph.nodes(data="pos"))
        for i, exits in enumerate(self._exits):
            graph.add_weighted_edges_from((i, j, distance(centre[i], centre[j])) for j in exits)
        return graph

    def __repr__(self) -> str:
        return f"NavMesh({count(len(self.triangles), 'triangle')})"
