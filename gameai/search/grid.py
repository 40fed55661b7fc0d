"""A level made of square cells."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from math import inf
from operator import index
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from gameai._words import show
from gameai.search.distances import DIAGONAL, manhattan, octile
from gameai.search.jumps import SLANTED, STRAIGHT, Cell, Jumps, can_step, every_cell
from gameai.search.loop import PARENT, Edge, Entry, Heuristic
from gameai.search.searching import Route, Search, finish
from gameai.search.spaces import Space
from gameai.search.terrain import WATER, Terrain, as_terrain, cost_of

WALL, LAND, SEA = range(3)  # a step joins only cells of one kind
HEADINGS = (*STRAIGHT, *SLANTED)


class Grid(Space):
    """Cells (x, y), from (0, 0) at the top left, each with a cost to enter. It never changes.

    `rows` is text, in which `.` is ground, `#` a wall, `W` water and a digit a cost, or a table
    of costs, with None or infinity for a wall. `moves` is 8, or 4 for no diagonals. A diagonal
    costs √2 times as much, and may not cut a corner. No step joins water to land.
    """

    def __init__(self, rows: Any, *, moves: int = 8) -> None:
        if moves not in (4, 8):
            raise ValueError(f"A grid has moves=8, or moves=4 for no diagonals, not {moves!r}.")
        self._terrain = costs, water = as_terrain(rows)
        self._height, self._width = map(int, costs.shape)
        self._moves = int(moves)
        # One more row and column of wall closes all four sides, as the arrays are rolled round.
        self._kinds = np.pad((costs < inf) * (water + np.uint8(LAND)), (0, 1))
        self._exits = [row.tobytes() for row in exits(self._kinds, self._moves)]
        self._costs = [row.data for row in costs]  # quicker to index than the array is
        self._cheapest = float(costs.min())
        self._even = 0 < self._cheapest == costs.max(where=costs < inf, initial=0)
        self._steps = steps_by_exits(self._cheapest if self._even else 1.0)
        self._jumps: dict[int, Jumps] = {}

    @property
    def width(self) -> int:
        return self._width

    @property
    def height(self) -> int:
        return self._height

    @property
    def moves(self) -> int:
        return self._moves

    def cost(self, cell: Cell) -> float:
        """The cost of a straight step into a cell. It is infinite for a wall, and outside."""
        x, y = as_cell(cell)
        return float(self._costs[y][x]) if self._kind(x, y) != WALL else inf

    def is_open(self, cell: Cell) -> bool:
        return self._kind(*as_cell(cell)) != WALL

    def is_water(self, cell: Cell) -> bool:
        return self._kind(*as_cell(cell)) == SEA

    def cells(self) -> list[Cell]:
        """The open cells, in reading order."""
        ys, xs = self._kinds.nonzero()
        return list(zip(xs.tolist(), ys.tolist(), strict=True))

    def neighbours(self, cell: Cell) -> list[tuple[Cell, float]]:
        """Each cell that is one step away, with the cost of the step."""
        return self._neighbours(as_cell(cell)) if self.is_open(cell) else []

    def painted(self, changes: Mapping[Cell, float | str | None]) -> Grid:
        """A new grid, in which these cells have these costs or letters."""
        costs, water = self._terrain.costs.copy(), self._terrain.water.copy()
        for cell, value in changes.items():
            x, y = self._inside(cell, "cell to paint")
            costs[y, x], water[y, x] = cost_of(value, (x, y)), value == WATER
        return Grid(Terrain(costs, water), moves=self.moves)

    def to_networkx(self) -> nx.DiGraph:
        """The open cells and their steps. It is directed, since a step costs what it enters."""
        graph = nx.DiGraph()
        graph.add_nodes_from(cells := self.cells())
        graph.add_edges_from((cell, *edge) for cell in cells for edge in self._edges(cell))
        return graph

    def find_path(self, start: Cell, goal: Cell) -> Route:
        """The cheapest route, cell by cell. It uses jump point search wherever that applies."""
        start, goal = self._node(start, "start"), self._node(goal, "goal")
        route = finish(self.search(start, goal, jumps=self._even and self.moves == 8))
        return Route(route.path and every_cell(route.path), route.cost, route.expanded)

    def search(
        self,
        start: Cell,
        goal: Any,
        heuristic: Heuristic | None = None,
        *,
        jumps: bool = False,
        **options: Any,
    ) -> Search:
        """A Search of this grid. With `jumps`, its nodes are only the cells where it may turn."""
        if not jumps:
            return Search(self, start, goal, heuristic, **options)
        if not self._even or self.moves != 8:
            raise ValueError(
                "Jump point search needs moves=8, and open cells that all cost the same (above 0)."
            )
        space = JumpPoints(self, self._node(start, "start"), self._node(goal, "goal"))
        search = Search(space, start, goal, heuristic, **options)
        space.best = search._best
        return search

    def _edges(self, cell: Cell) -> list[tuple[Cell, Edge]]:
        (x, y), costs = cell, self._costs
        steps = self._steps[self._exits[y][x]]
        if self._even:
            return [((x + dx, y + dy), edge) for dx, dy, edge in steps]
        return [
            ((x + dx, y + dy), {"weight": edge["weight"] * costs[y + dy][x + dx]})
            for dx, dy, edge in steps
        ]

    def _heuristic(self, goal: Cell) -> Heuristic:
        """The cost if there were no walls and every cell were as cheap as the cheapest."""
        distance, cheapest = octile if self.moves == 8 else manhattan, self._cheapest
        return lambda cell: cheapest * distance(cell, goal)

    def _jumps_from(self, cell: Cell) -> Jumps:
        if (kind := self._kind(*cell)) not in self._jumps:
            self._jumps[kind] = Jumps(self._kinds == kind, self._cheapest)
        return self._jumps[kind]

    def _kind(self, x: int, y: int) -> int:
        inside = 0 <= x < self._width and 0 <= y < self._height
        return int(self._kinds[y, x]) if inside else WALL

    def _node(self, cell: Cell, role: str) -> Cell:
        if not self.is_open(cell := self._inside(cell, role)):
            raise ValueError(f"The {role}, {cell}, is blocked by a wall.")
        return cell

    def _standard(self, cell: Cell) -> Cell:
        return as_cell(cell)

    def _inside(self, cell: Cell, role: str) -> Cell:
        x, y = as_cell(cell, role)
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise ValueError(
                f"The {role}, {x, y}, is outside the grid, where x runs from 0 to "
                f"{self.width - 1} and y from 0 to {self.height - 1}."
            )
        return x, y

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return self.moves == other.moves and all(map(np.array_equal, self._terrain, other._terrain))

    def __hash__(self) -> int:
        return hash((self.moves, *self._exits))

    def __reduce__(self) -> tuple[Callable[[], Grid], tuple[()]]:
        return partial(Grid, self._terrain, moves=self.moves), ()

    def __repr__(self) -> str:
        size = f"{self.width} × {self.height}"
        return f"Grid({size}, {np.count_nonzero(self._kinds):,} open, {self.moves} moves)"


class JumpPoints(Space):
    """A grid as one jump point search sees it: where a cell leads depends on its parent."""

    def __init__(self, grid: Grid, start: Cell, goal: Cell) -> None:
        self.grid, self.goal, self.jumps = grid, goal, grid._jumps_from(start)
        self.best: dict[Cell, Entry] = {}

    def _edges(self, cell: Cell) -> Iterator[tuple[Cell, Edge]]:
        parent = self.best[cell][PARENT] or cell
        for point, cost in self.jumps.neighbours(cell, parent, self.goal):
            yield point, {"weight": cost}

    def _node(self, cell: Cell, role: str) -> Cell:
        return self.grid._node(cell, role)

    def _standard(self, cell: Cell) -> Cell:
        return as_cell(cell)

    def _heuristic(self, goal: Cell) -> Heuristic:
        return self.grid._heuristic(goal)


def exits(kinds: NDArray[np.uint8], moves: int) -> NDArray[np.uint8]:
    """A byte for each cell, with a bit set for each heading in which a step can be taken."""
    land, sea = kinds == LAND, kinds == SEA
    allowed = [can_step(land, *heading) | can_step(sea, *heading) for heading in HEADINGS[:moves]]
    return np.packbits(allowed, axis=0, bitorder="little")[0, :, :]


@lru_cache(maxsize=16)
def steps_by_exits(cost: float) -> list[list[tuple[int, int, Edge]]]:
    """For each byte of exits, the steps that it allows, over ground of this cost."""
    steps = [(dx, dy, {"weight": cost * DIAGONAL if dx and dy else cost}) for dx, dy in HEADINGS]
    return [[step for bit, step in enumerate(steps) if byte >> bit & 1] for byte in range(256)]


def as_cell(cell: Any, role: str = "cell") -> Cell:
    """A tuple of two Python ints, from any pair of whole numbers."""
    try:
        x, y = cell
        return index(x), index(y)
    except (TypeError, ValueError):
        raise ValueError(
            f"The {role} must be (x, y), a pair of integers, not {show(cell)}."
        ) from None
