"""What is kept of a game in the village: one entry for each pass."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from gameai._words import count
from gameai.rules.scripts import Outcome, ScriptRule
from gameai.worlds.village.economy import STEP, Job, Village
from gameai.worlds.village.tables import BUILDINGS, CENTRE, RESOURCES, TECHNOLOGIES, UNITS

Words = list[str | int]  # a command as plain data, such as ["train", "villager"]


class Order(NamedTuple):
    """A command given to the village, and why it did nothing, if so."""

    words: Words
    refusal: str = ""
    rule: int | None = None  # the position of the rule that trained, built or researched

    def __str__(self) -> str:
        command = f"({' '.join(map(str, self.words))})"
        return f"{command} did nothing: {self.refusal}" if self.refusal else command


class Pass(NamedTuple):
    """The village just after one pass of the script, and what happened on that pass."""

    time: int
    age: str
    stock: dict[str, int]
    population: int
    cap: int
    gatherers: dict[str, int]
    builders: int
    idle: int  # villagers who have nowhere to gather
    centre_idle: bool
    units: dict[str, int]
    buildings: dict[str, int]
    researched: tuple[str, ...]
    construction: tuple[Job, ...]
    training: tuple[Job, ...]
    research: tuple[Job, ...]
    sources: dict[str, int]  # what is left in each that has been found
    news: tuple[str, ...]  # since the pass before
    orders: tuple[Order, ...]
    outcomes: tuple[Outcome, ...] = ()  # one for each rule
    chat: tuple[str, ...] = ()

    @property
    def fired(self) -> list[int]:
        """The positions of the rules that fired."""
        return [n for n, outcome in enumerate(self.outcomes) if outcome.status == "fired"]


@dataclass(frozen=True)
class Record:
    """A whole game."""

    seed: int
    rules: tuple[ScriptRule, ...]
    passes: list[Pass]
    ages: dict[str, int]  # the second at which each was reached

    @property
    def commands(self) -> list[list[Words]]:
        """For each pass, the commands that changed the village. `replay_village` takes these."""
        return [[list(o.words) for o in p.orders if not o.refusal] for p in self.passes]

    @property
    def centre_idle_time(self) -> int:
        """The seconds for which a town centre had nothing to do."""
        return STEP * sum(moment.centre_idle for moment in self.passes[:-1])

    @property
    def summary(self) -> str:
        last = self.passes[-1]
        ages = [f"{age} at {clock(time)}" for age, time in self.ages.items() if time]
        villagers = count(last.units["villager"], "villager")
        return f"{', '.join(ages) or 'still in the dark-age'}; {villagers} at {clock(last.time)}"

    def __repr__(self) -> str:
        return f"Record({self.summary})"


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def take_stock(village: Village, news: Iterable[str], orders: Iterable[Order]) -> Pass:
    have, free = village.have, village.free("")
    gatherers = dict.fromkeys(RESOURCES, 0)
    for source, size in village.crews():
        gatherers[source.resource] += size
    sources: dict[str, int] = {}
    for source in village.sources:
        if source.found <= village.time:
            sources[source.name] = sources.get(source.name, 0) + round(source.left)
    return Pass(
        time=village.time,
        age=village.age,
        stock={resource: int(amount) for resource, amount in village.stock.items()},
        population=village.population,
        cap=village.cap,
        gatherers=gatherers,
        builders=have["villager"] - free,
        idle=free - sum(gatherers.values()),
        centre_idle=village.free(CENTRE) > 0,
        units={name: have.get(name, 0) for name in UNITS},
        buildings={name: have.get(name, 0) for name in BUILDINGS},
        researched=tuple(name for name in have if name in TECHNOLOGIES),
        construction=tuple(job for job in village.jobs if job.name in BUILDINGS),
        training=tuple(job for job in village.jobs if job.name in UNITS),
        research=tuple(job for job in village.jobs if job.name in TECHNOLOGIES),
        sources=sources,
        news=tuple(news),
        orders=tuple(orders),
    )
