"""The guard's night, beside his brain: as a replay, or as a game in which you are the intruder."""

from functools import partial
from typing import Any

from gameai.show import Character, Circle, GridBoard, Line, Scene, Style, Text
from gameai.show.scenes.minds import mind
from gameai.show.style import FOE, FRIEND, PENDING, WALL
from gameai.worlds.guard import castle
from gameai.worlds.guard.watch import HEALTH, QUIET, Intruder, Rules, Watch

__all__ = ["intruder_scene", "watch_scene"]

SEEN = Style("blue", fill=0.13, width=0)
NOISE = Style("purple", width=2, dashed=True)
DOORS = {
    "open": Style("green", fill=0.2, width=0),
    "shut": Style("orange", fill=0.6, width=0, mark="S"),
    "locked": Style("red", fill=0.6, width=0, mark="L"),
}
LEGEND = {FRIEND: "the guard", FOE: "an intruder", SEEN: "in sight", NOISE: "a noise"}
KEYS = {f"Arrow{move.title()}": move for move in castle.MOVES} | {
    " ": "wait",
    "n": "shout",
    "s": "swap",
}
LABELS = {"wait": "Stand and fight", "shout": "Make a noise", "swap": "Change size"}


class _Night:
    """A watch being played out, with a step of the scene for each tick."""

    def __init__(self, brain: Any, watch: Watch, title: str, seed: int) -> None:
        self.watch, self.mind = watch, mind(brain, seed)
        self.grid = grid = GridBoard(
            len(castle.LEVEL[0]), len(castle.LEVEL), "The castle", width=399
        )
        doors = {DOORS[door]: f"{door} door" for door in sorted({"open", *watch.rules.doors})}
        legend = {**LEGEND, **doors, **self.mind.legend}
        self.scene = Scene(title, grid, *self.mind.panels, legend=legend, rate=4)
        self.action: Any = None
        grid.paint(castle.WALLS, WALL)
        grid.add(Line([*castle.POSTS, castle.POSTS[0]], PENDING))
        for number, (x, y) in enumerate(castle.POSTS, 1):
            grid.add(Text((x + 0.4, y - 0.45), str(number), size=10))
        places = {castle.BED: "bed", castle.BELL: "bell", castle.FOOD: "food", castle.GATE: "gate"}
        grid.add(*(Text(cell, name, size=9) for cell, name in places.items()))

    def play(self, move: str | None = None) -> None:
        """Carry out the action that he has chosen, and show him choosing the next."""
        if self.watch.outcome:
            return self.scene.step("The night is over. Press Start again for another.")
        return self.show(self.watch.step(self.action, move))

    def show(self, news: list[str]) -> None:
        watch, before = self.watch, self.action
        seen = watch.observe()
        if watch.outcome:
            thought, mark = f"The night is over: he {watch.outcome}.", "■"
        else:
            self.action, why = self.mind.think(watch.observe())
            thought = f"{why} Action: {self.action or 'none'}.".strip()
            mark = "•" if self.action != before and watch.actions else ""
        facts = ["tick", "health", "enemy", *["hunger"] * bool(watch.rules.appetite)]
        facts += ["door"] * (tuple(watch.rules.doors) != ("open",))
        senses = ", ".join(f"{name} {seen[name]}" for name in facts)
        news = [*news, *["He hears a noise."] * seen["heard"]]
        self._draw(seen["heard"] or self.action == "investigate")
        self.scene.step(f"{thought}\n{senses.capitalize()}. {' '.join(news)}".strip(), mark)
        self.scene.result = watch.summary

    def _draw(self, noise: bool) -> None:
        watch, grid = self.watch, self.grid
        grid.paint(castle.YARD)
        grid.paint(watch.view, SEEN)
        grid.paint([castle.DOOR], DOORS[watch.door])
        grid.draw("noise", *([Circle(watch.noise, 0.7, NOISE)] if noise and watch.noise else []))
        grid.draw("intruder")
        if foe := watch.intruder:
            size, health = 11 if foe.size == "big" else 6, foe.health / HEALTH[foe.size]
            grid.draw("intruder", Character(foe.at, FOE, health=health, size=size))
        grid.draw("guard", Character(watch.at, FRIEND, self.action or "", None, watch.health / 100))


def watch_scene(brain: Any, seed: int, rules: Rules = QUIET, *, still_at: int = -1) -> Scene:
    """The same night as `keep_watch(brain, seed, rules)`, beside his brain."""
    night = _Night(brain, Watch(seed, rules), f"Night {seed}", seed)
    night.show([])
    while not night.watch.over:
        night.play()
    night.scene.still_at = min(still_at, len(night.scene.steps) - 1)
    return night.scene


def intruder_scene(brain: Any, rules: Rules = QUIET) -> Scene:
    """A game. Each key moves the intruder, and a click puts him down anywhere in the yard."""
    watch = Watch(0, rules._replace(ticks=5_000, intruders=("small",), see_off=0, lamps=0))
    night = _Night(brain, watch, "You are the intruder", seed=0)

    def play(move: str) -> None:
        watch.intruder = watch.intruder or Intruder("small", HEALTH["small"])
        night.play(move)

    def put(cell: castle.Cell) -> None:
        if cell not in castle.YARD:
            return night.scene.step("An intruder can stand only in the yard.")
        watch.intruder = watch.intruder or Intruder("small", HEALTH["small"])
        watch.intruder.at = cell
        return night.play("wait")

    for key, move in KEYS.items():
        night.scene.on_key(key, LABELS.get(move, move.title()), partial(play, move))
    night.grid.on_click = put
    watch.intruder = Intruder("small", HEALTH["small"])
    night.show(["Click in the yard, then use the arrow keys."])
    return night.scene
