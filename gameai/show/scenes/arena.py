"""The MOBA's map, and the units on it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from gameai.show import Board, Character, Circle, Dot, Line, Polygon, Style, Text
from gameai.show.shapes import Shape
from gameai.show.style import FOE, FRIEND
from gameai.worlds.floors import rectangle
from gameai.worlds.moba.arena import ARENA
from gameai.worlds.moba.events import Event
from gameai.worlds.moba.units import CLASSES, Unit

COLOURS = ("blue", "red")
NEUTRAL = Style("green", fill=0.8)
ROCK = Style("grey", fill=0.3, width=0)
MARKS = {"kill": "✗", "death": "✗", "tower": "♜", "core": "★"}
# In the past tense, a verb suits "you" as well as it does a name.
PAST = {
    "loses its hero": "died",
    "has its hero back": "came back",
    "makes": "made",
    "fells": "felled",
    "slays": "slew",
    "reaches": "reached",
    "uses": "used",
}


def legend(names: Sequence[str]) -> dict[Style, str]:
    return {
        FRIEND: f"{names[0]} (solid creeps)",
        FOE: f"{names[1]} (hollow creeps)",
        NEUTRAL: "neutral",
    }


def arena_board(width: float = 880) -> Board:
    board = Board(ARENA.bounds, width=width)
    runs = groupby(enumerate(ARENA.walls), key=lambda wall: (wall[1][1], wall[1][0] - 4 * wall[0]))
    for _, run in runs:  # tiles that are side by side, as one
        boxes = [box for _, box in run]
        board.add(Polygon(rectangle(*boxes[0][:2], *boxes[-1][2:]), ROCK))
    for place, colour in zip(ARENA.fountains, COLOURS, strict=True):
        board.add(Circle(place, 2, Style(colour, fill=0.15, width=0.5)))
    return board


def draw_units(board: Board, units: Sequence[Unit]) -> None:
    """Units that stand still have a slot each, so that they are sent only when they change."""
    places = {unit.id: unit.position for unit in units}
    for unit in units:
        if unit.kind in ("tower", "core", "goblin", "ogre"):
            board.draw(unit.id, *_fixture(unit))
    creeps = [unit for unit in units if unit.kind in ("creep", "brute")]
    board.draw("creeps", *map(_creep, creeps))
    for hero in (unit for unit in units if unit.kind in CLASSES):
        board.draw(hero.id, *_hero(hero, None if hero.target is None else places.get(hero.target)))


def mark(events: Sequence[Event]) -> str:
    return next((MARKS[event.kind] for event in reversed(events) if event.kind in MARKS), "")


def news(events: Sequence[Event], names: Sequence[str]) -> str:
    told = "; ".join(f"{names[event.side]} {_past(event.text)}" for event in events[-4:])
    return told and f"Just now: {told}."


def _past(text: str) -> str:
    verb = next((verb for verb in PAST if text.startswith(verb)), "")
    return PAST.get(verb, "") + text.removeprefix(verb)


def _fixture(unit: Unit) -> Iterator[Shape]:
    (x, y), share = unit.position, unit.health / unit.max_health
    if unit.side is None:
        if unit.health:
            yield Character((x, y), NEUTRAL, health=share, size=5 if unit.kind == "goblin" else 8)
            yield Text((x + 2.2, y), unit.kind, anchor="start", size=10)
        return
    colour = COLOURS[unit.side]
    yield Polygon(rectangle(x - 1.5, y - 1.5, x + 1.5, y + 1.5), Style(colour, dashed=not share))
    if share:
        fill = rectangle(x - 1.5, y - 1.5, x + 1.5, y - 1.5 + 3 * share)
        yield Polygon(fill, Style(colour, fill=0.6, width=0))
        yield Text((x, -7.8), unit.kind, size=10)
        yield Circle((x, y), unit.reach, Style(colour, width=0.4, dashed=True))


def _creep(unit: Unit) -> Shape:
    style = Style("red", width=1.5) if unit.side else Style("blue", fill=0.9)
    return Dot(unit.position, style, size=3 if unit.kind == "creep" else 5.5)


def _hero(hero: Unit, target: tuple[float, float] | None) -> Iterator[Shape]:
    if hero.health:
        colour, (x, y) = COLOURS[hero.side or 0], hero.position
        if target and abs(target[0] - x) + abs(target[1] - y) < 2 * hero.reach:
            yield Line([hero.position, target], Style(colour, width=1))
        yield Character((x, y), Style(colour, fill=0.9), health=hero.health / hero.max_health)
        yield Text((x, y + (-3.2 if hero.side else 4.6)), f"{hero.kind} {hero.level}", size=11)
