"""A match in the MOBA: replayed beside a hero's brain, or played by hand."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle
from textwrap import fill
from typing import Any, NamedTuple

from gameai.behaviour import Node
from gameai.behaviour.node import Visit
from gameai.show import Bar, Chart, Diagram, Line, Scene, Style, Table
from gameai.show.panel import Panel
from gameai.show.scenes import behaviour
from gameai.show.scenes.arena import arena_board, draw_units, legend, mark, news
from gameai.show.style import ACTIVE
from gameai.worlds import recorded, wake
from gameai.worlds.moba import ACTIONS, Match
from gameai.worlds.moba.events import Event
from gameai.worlds.moba.units import Unit

__all__ = ["hero_scene", "match_scene", "replay_scene"]

CURVES = (
    Style("purple", width=1.5),
    Style("orange", width=1.5, dashed=True),
    Style("green", width=0.8),
)
KEYS = dict(zip("fpasdrchow", ACTIONS, strict=True))
TICKS_A_KEY, RECENT = 6, 250
SMALL_TREE, LETTERS_A_LINE = 15, 11


class _Frame(NamedTuple):
    tick: int
    units: tuple[Unit, ...]
    events: list[Event]  # since the frame before
    caption: str
    degrees: Mapping[str, float]  # of a fuzzy machine's states
    trace: Sequence[Visit]


def _state(match: Match, side: int, name: str) -> str:
    me, doing = match.observe(side), match.actions[side][-1:] or ["wait"]
    return f"{name}: {me['health']}% health, {doing[0]}" if me["alive"] else f"{name}: dead"


def _frames(
    match: Match, brains: Sequence[Any], names: Sequence[str], every: int, side: int
) -> Iterator[_Frame]:
    watched, seen = brains[side], 0
    while not match.over:
        match.step(*(brain(match.observe(n)) for n, brain in enumerate(brains)))
        if match.tick % every == 0 or match.over:
            events, seen = match.events[seen:], len(match.events)
            heroes = "; ".join(_state(match, n, name) for n, name in enumerate(names))
            caption = f"Tick {match.tick}. {heroes}.\n{news(events, names)}".strip()
            degrees = getattr(watched, "emotions", None) or getattr(watched, "memberships", {})
            trace = list(getattr(watched, "trace", ()))
            yield _Frame(match.tick, match.units, events, caption, dict(degrees), trace)


def _outcome(match: Match, names: Sequence[str]) -> str:
    kills = ", ".join(f"{name} {match.stats(side).kills}" for side, name in enumerate(names))
    summary = match.summary.replace(f"side {match.winner}", names[match.winner or 0])
    return f"{summary}; kills: {kills}"


def _degree_panels(frames: list[_Frame]) -> tuple[list[Panel], Callable[[_Frame], None]]:
    """The memberships over the last few hundred ticks, and as they stand."""
    chart = Chart(("ticks from now", -RECENT, 0), ("membership", 0, 1), size=(640, 150))
    table = Table(["state", "now"], width=220)

    def show(frame: _Frame) -> None:
        recent = [old for old in frames if 0 <= frame.tick - old.tick <= RECENT]
        for name, style in zip(frame.degrees, cycle(CURVES)):
            chart.draw(name, Line([(f.tick - frame.tick, f.degrees[name]) for f in recent], style))
        degrees = list(frame.degrees.values())
        rows = ([name, Bar(degree, f"{degree:.2f}")] for name, degree in frame.degrees.items())
        table.fill(rows, {degrees.index(max(degrees)): ACTIVE})

    return [chart, table], show


def _tree_panel(tree: Node) -> Diagram:
    """A large tree lies on its side, with its labels wrapped so that it need hardly be shrunk."""
    if tree.size <= SMALL_TREE:
        return behaviour.tree_diagram(tree)
    graph = tree.to_networkx()
    for _, data in graph.nodes(data=True):
        lines = data["label"].replace("? ", "?\N{NO-BREAK SPACE}").splitlines()
        data["label"] = "\n".join(fill(s, LETTERS_A_LINE, break_long_words=False) for s in lines)
        data["room"] = f"✓ {data['label']}"
    return Diagram(graph, across=True)


def match_scene(
    brain: Any, opponent: Any, seed: int, *, side: int = 0, every: int = 5, still_at: int = -1
) -> Scene:
    """A step for each few ticks, with the hero's tree or memberships if it has any.

    `still_at` is the tick that a still shows.
    """
    names, order = ["hero", "opponent"], -1 if side else 1
    brains = [wake(brain, seed, side, record=True), wake(opponent, seed, 1 - side)][::order]
    match, tree = Match(seed), getattr(brain, "tree", brain)
    scene = _scene(match, brains, names[::order], every, side, tree)
    scene.still_at = min(still_at // every - 1, len(scene.steps) - 1) if still_at > 0 else -1
    return scene


def replay_scene(
    match: Match, names: Sequence[str] = ("left", "right"), *, every: int = 5
) -> Scene:
    """A match that has been played, or as much of it as has been."""
    again = Match(match.seed, match.classes, ticks=max(1, match.tick))
    brains = [recorded(actions or ["wait"]) for actions in match.actions]
    scene = _scene(again, brains, names, every)
    scene.result = _outcome(match, names)
    return scene


def _scene(
    match: Match,
    brains: Sequence[Any],
    names: Sequence[str],
    every: int,
    side: int = 0,
    tree: object = None,
) -> Scene:
    frames, board = list(_frames(match, brains, names, every, side)), arena_board()
    panels, show = _degree_panels(frames) if frames[0].degrees else ([], lambda frame: None)
    meanings = legend(names) | dict(zip(CURVES, frames[0].degrees, strict=False))
    if isinstance(tree, Node):
        panels.append(diagram := _tree_panel(tree))
        meanings |= behaviour.LEGEND
    scene = Scene(f"Match {match.seed}", board, *panels, legend=meanings, rate=8)
    for frame in frames:
        draw_units(board, frame.units)
        show(frame)
        if isinstance(tree, Node):
            behaviour.light_statuses(diagram, tree, frame.trace)
        scene.step(frame.caption, mark(frame.events))
    scene.result = _outcome(match, names)
    return scene


def hero_scene(opponent: Any, kind: str = "knight", seed: int = 0) -> Scene:
    """You are the hero on the left. Each key chooses your action for the next few ticks."""
    match, board, names = Match(seed, (kind, "knight")), arena_board(), ("you", "opponent")
    rival = wake(opponent, seed, 1)
    scene = Scene("Take the controls", board, legend=legend(names))

    def play(action: str) -> None:
        events: list[Event] = []
        until = match.tick + TICKS_A_KEY
        while not match.over and (match.tick < until or not match.observe(0)["alive"]):
            events += match.step(action, rival(match.observe(1)))
        show(news(events, names), mark(events))

    def show(words: str, flag: str = "") -> None:
        draw_units(board, match.units)
        heroes = "; ".join(_state(match, n, name) for n, name in enumerate(names))
        special = "ready" if match.observe(0)["special_ready"] else "recharging"
        scene.result = _outcome(match, names)
        state = f"Tick {match.tick}. {heroes}. Your special is {special}."
        scene.step(f"{f'It is over: {scene.result}.' if match.over else state}\n{words}", flag)

    for key, action in KEYS.items():
        scene.on_key(key, action, partial(play, action))
    show("Click on the map, and hold down F to walk up the lane and farm.")
    return scene
