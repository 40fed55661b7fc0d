"""A thief crosses a level while sentries walk their beats, for sheet 06."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from gameai.search import Grid
from gameai.worlds.grids import Cell, random_trips, rubble

__all__ = ["Heist", "heist"]

PERIOD = 12


class Heist(NamedTuple):
    """`watched[tick % len(watched)]` holds the cells that are lit by a lantern on that tick."""

    grid: Grid
    start: Cell
    goal: Cell
    watched: Sequence[frozenset[Cell]]

    def trouble(self, path: Sequence[Cell]) -> tuple[int, str] | None:
        """The first tick on which a path goes wrong, and how: "jumps", "is seen" or "stops"."""
        for tick, cell in enumerate(path):
            moves = [path[tick - 1], *dict(self.grid.neighbours(path[tick - 1]))]
            if cell not in (moves if tick else [self.start]):
                return tick, "jumps"
            if cell in self.watched[tick % len(self.watched)]:
                return tick, "is seen"
        return None if path and path[-1] == self.goal else (max(0, len(path) - 1), "stops")


def heist(seed: int) -> Heist:
    """Seven sentries pace to and fro. Each lights his own cell and those beside it."""
    dice, ground = Random(seed), rubble(seed, 17, 11, share=0.2)
    grid = Grid([[ground.cost((x, y)) for x in range(17)] for y in range(11)], moves=4)
    _, start, goal = max(random_trips(grid, 30, seed), key=lambda t: abs(t.start[0] - t.goal[0]))
    watched: list[set[Cell]] = [set() for _ in range(PERIOD)]
    for _ in range(7):
        beat = [dice.choice(grid.cells())]
        while len(beat) <= PERIOD // 2:
            onwards = [cell for cell, _ in grid.neighbours(beat[-1]) if cell not in beat]
            beat.append(dice.choice(onwards or beat[-1:]))
        for lit, sentry in zip(watched, beat + beat[-2:0:-1], strict=True):
            lit |= {sentry, *dict(grid.neighbours(sentry))} - {start}
    return Heist(grid, start, goal, [frozenset(lit) for lit in watched])
