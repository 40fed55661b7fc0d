"""One step of the player against the same step with `interact` and matplotlib, in Chromium."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from jupyter_lab import open_lab

STEPS = 20
SET_UP = """
import matplotlib.pyplot as plt, networkx as nx
from ipywidgets import IntSlider, interact
from gameai.show import Player
from gameai.show.scenes.soldier import approach_scene
from gameai.trees import *
from gameai.worlds.soldier import route, sense
far = Branch(Angle("enemy", "facing", 45, 180), yes="move", no="attack")
tree = Branch(Flag("visible"), yes=Branch(Nearer("enemy", 10), yes="attack", no=far),
              no=Branch(Flag("audible"), yes="creep", no="nothing"))
walk = route((8, 23), (14, 4), (0, -5))
"""
# A lean version of the same two panels, with the layout done once beforehand.
INTERACT = """
graph = nx.DiGraph(tree.to_networkx())
places, labels = nx.bfs_layout(graph, tree, align="horizontal"), dict(graph.nodes(data="label"))
@interact(step=IntSlider(0, 0, len(walk) - 1))
def draw(step):
    why = tree.explain(sense(walk[step]))
    lit = {node for node, _, _ in why.steps}
    _, (field, diagram) = plt.subplots(1, 2, figsize=(8, 3.4))
    field.plot(*zip(*walk), "r--", *walk[step], "ro", 0, 0, "bo")
    field.add_patch(plt.Circle((0, 0), 14, fill=False))
    field.set(xlim=(-24, 24), ylim=(-16, 24), xticks=[], yticks=[], title=f"{step} {why.decision}")
    colours = ["orange" if node in lit else "white" for node in graph]
    nx.draw(graph, places, diagram, labels=labels, node_color=colours, arrows=False)
    plt.show()
"""
# From the key press until the new picture is in the page and a frame has been painted.
TIME_ONE_STEP = """async ([target, picture]) => {
  const look = () => [...document.querySelectorAll(picture)]
    .map((element) => element.src ?? element.innerHTML).join();
  const before = look(), start = performance.now();
  document.querySelector(target).dispatchEvent(
    new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true, cancelable: true }));
  do {
    if (performance.now() - start > 20000) throw new Error("the picture never changed");
    await new Promise(requestAnimationFrame);
  } while (!look() || look() === before);
  await new Promise((painted) => setTimeout(painted));
  return performance.now() - start;
}"""
WAYS = {
    "player": [".gameai-player", ".gameai-frame > svg"],
    "interact": [".noUi-handle", ".widget-output img"],
}


def run():
    with TemporaryDirectory() as scratch, open_lab(Path(scratch)) as lab:
        lab.page.set_viewport_size({"width": 1400, "height": 2200})
        lab.run_code(SET_UP, "Player(approach_scene(tree, walk))", INTERACT)
        lab.page.locator(WAYS["interact"][1]).wait_for()
        times = {name: [] for name in WAYS}
        for step in range(STEPS):
            for name, selectors in WAYS.items():
                lab.page.wait_for_timeout(300 + step)
                times[name].append(lab.page.evaluate(TIME_ONE_STEP, selectors))
    player, interact = (median(times[name]) for name in WAYS)
    print(f"A step: player {player:.0f} ms, interact {interact:.0f} ms", end=", ")
    print(f"{interact / player:.1f} times as long")
