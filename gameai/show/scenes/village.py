"""A game in the village: who is doing what, the stocks, and the rules on each pass."""

from collections.abc import Iterator
from itertools import pairwise

from gameai._words import shorten
from gameai.show import Board, Chart, Dot, Line, Polygon, Scene, Style, Table, Text
from gameai.show.shapes import Shape
from gameai.show.style import CHOSEN, FRIEND, PENDING
from gameai.worlds.floors import rectangle
from gameai.worlds.village import Pass, Record, clock

__all__ = ["village_scene"]

CURVES = {
    "food": Style("red", width=2),
    "wood": Style("green", width=2, dashed=True),
    "gold": Style("orange", width=1),
}
BUILT, DISABLED = Style("grey", fill=0.3), Style("grey", mark="✗")
SHORT = {"town-center": "centre", "lumber-camp": "lumber", "mining-camp": "mining"}
SHORT |= {"blacksmith": "smith", "barracks": "barrack"}


def village_scene(record: Record) -> Scene:
    """A step for each pass. The marks on the slider are chat, news and new ages."""
    top = max(100, *(p.stock[resource] for p in record.passes for resource in CURVES))
    minutes = max(1, record.passes[-1].time / 60)
    board = Board((0, 0, 44, 25), "The village", 430)
    chart = Chart(("minutes", 0, minutes), ("in stock", 0, top * 1.05), "Resources", (420, 244))
    table = Table(["rule", "on this pass"], "The script", 870)
    legend = {FRIEND: "a villager", PENDING: "being built"}
    legend |= {style: f"{name} in stock" for name, style in CURVES.items()}
    panels = [board, chart, *[table] * bool(record.rules)]
    scene = Scene(f"Map {record.seed}", *panels, legend=legend, rate=10)
    for resource, style in CURVES.items():
        chart.add(Line([(p.time / 60, p.stock[resource]) for p in record.passes], style))
    for before, now in pairwise([record.passes[0], *record.passes]):
        board.draw("people", *_people(now))
        board.draw("buildings", *_buildings(now))
        chart.draw("now", Line([(now.time / 60, 0), (now.time / 60, top * 1.05)]))
        looks = {"fired": CHOSEN, "disabled": DISABLED}
        rows = [
            [
                rule.label,
                f"{shorten(str(o.fact), 55)} fails: {o.why}".strip(": ") if o.fact else o.status,
            ]
            for rule, o in zip(record.rules, now.outcomes, strict=True)
        ]
        table.fill(rows, {n: looks[o.status] for n, o in enumerate(now.outcomes) if not o.fact})
        scene.step(_caption(now), "▲" if now.age != before.age else "•" * bool(now.chat))
    scene.result = record.summary
    return scene


def _caption(now: Pass) -> str:
    stock = ", ".join(f"{now.stock[resource]} {resource}" for resource in CURVES)
    state = f"{clock(now.time)}, {now.age}. Population {now.population} of {now.cap}; {stock}."
    events = [*now.news, *(f"“{words}”" for words in now.chat), *map(str, now.orders)]
    return f"{state}\n{' '.join(events)}".strip()


def _people(now: Pass) -> Iterator[Shape]:
    jobs = {**now.gatherers, "building": now.builders, "idle": now.idle}
    for row, (job, number) in enumerate(jobs.items()):
        y = 23.7 - 1.7 * row
        yield Text((6.5, y), job, anchor="end", size=11)
        yield from (Dot((8 + 1.05 * n, y), FRIEND) for n in range(min(number, 34)))
    busy = ", ".join(job.name for job in (*now.training, *now.research)) or "nothing"
    yield Text((0.8, 13), f"Training or researching: {busy}", anchor="start", size=11)


def _buildings(now: Pass) -> Iterator[Shape]:
    plots = [(name, BUILT) for name, number in now.buildings.items() for _ in range(number)]
    plots += [(job.name, PENDING) for job in now.construction]
    for number, (name, style) in enumerate(plots[:40]):
        x, y = 0.6 + 5.4 * (number % 8), 9.4 - 2.25 * (number // 8)
        yield Polygon(rectangle(x, y, x + 5, y + 1.9), style)
        yield Text((x + 2.5, y + 0.95), SHORT.get(name, name), size=10)
