"""A thief's path among the sentries' lanterns."""

from collections.abc import Sequence

from gameai.show import Character, Dot, Line, Scene, Style
from gameai.show.scenes.grids import grid_panel
from gameai.show.style import FOE, FRIEND
from gameai.worlds.grids import Cell
from gameai.worlds.heist import Heist

__all__ = ["heist_scene"]

LIT = Style("orange", fill=0.5, width=0, mark="*")


def heist_scene(heist: Heist, path: Sequence[Cell] | None) -> Scene:
    """The path as far as it is sound. With no path, the thief stays where he is for one round."""
    panel = grid_panel(heist.grid, width=min(510, 40 * heist.grid.width))
    legend = {FRIEND: "the thief", FOE: "the goal", LIT: "lit"}
    scene = Scene("The heist", panel, legend=legend, rate=3)
    cells = [(x, y) for x, y in path] if path else [heist.start] * len(heist.watched)
    last, trouble = heist.trouble(cells) or (len(cells) - 1, "arrives")
    panel.add(Dot(heist.goal, FOE, size=6))
    for tick, cell in enumerate(cells[: last + 1]):
        panel.paint(heist.grid.cells())
        panel.paint(heist.watched[tick % len(heist.watched)], LIT)
        panel.draw("thief", Line(cells[: tick + 1], Style("blue", width=2)), Character(cell))
        scene.step(f"Tick {tick}: he is at {cell}." + f" He {trouble}." * (tick == last))
    scene.result = f"he {trouble} on tick {last}" if path else "no path"
    return scene
