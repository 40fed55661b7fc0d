"""Putting a script in charge of the village, and playing its game again."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from gameai._words import shorten, suggest
from gameai.rules.scripts import (
    COMPARED,
    Interpreter,
    Kind,
    Meaning,
    Script,
    Vocabulary,
    parse_script,
)
from gameai.worlds.village import tables
from gameai.worlds.village.economy import STEP, Village
from gameai.worlds.village.record import Order, Record, Words, take_stock
from gameai.worlds.village.tables import AGES, RESOURCES

MAX_MINUTES, MAX_COMMANDS = 120, 200  # no pass can give that many commands that do something
SHARES = {f"sn-{resource}-gatherer-percentage": resource for resource in RESOURCES}
SOLDIERS = dict.fromkeys(("militia", "militiaman-line"), "militiaman")
SPELLINGS = {"ri-wheelbarrow": "ri-wheel-barrow"}
RESOURCE = Kind("resource", {name: name for name in RESOURCES})
UNIT = Kind("unit", {name: name for name in tables.UNITS} | SOLDIERS)
BUILDING = Kind("building", {name: name for name in tables.BUILDINGS})
TECHNOLOGY = Kind("technology", {name: name for name in tables.TECHNOLOGIES} | SPELLINGS)
VERBS = {"train": UNIT, "build": BUILDING, "research": TECHNOLOGY}


def play_village(
    script: Script | str, seed: int = 0, minutes: float = 25, until_age: str | None = None
) -> Record:
    """Run a script on the map that `seed` draws, until the time is up or `until_age` is reached."""
    script = script if isinstance(script, Script) else parse_script(script)
    village, passes = Village(seed), []
    orders: list[Order] = []

    def order(verb: str, name: str) -> None:
        orders.append(obey(village, [verb, name])._replace(rule=player.current))

    player = Interpreter(script, vocabulary(village, order))
    for news in _steps(village, minutes, until_age):
        orders.clear()
        outcomes = player.run_pass(village.time)
        for name, resource in SHARES.items():
            if (share := player.number(name)) != village.shares[resource]:
                orders.append(obey(village, ["set-strategic-number", name, share]))
        entry = take_stock(village, news, orders)
        passes.append(entry._replace(outcomes=tuple(outcomes), chat=tuple(player.chat)))
    return Record(seed, script.rules, passes, village.ages)


def replay_village(
    commands: Sequence[Sequence[Words]],
    seed: int = 0,
    minutes: float = 25,
    until_age: str | None = None,
) -> Record:
    """Play a game again from its record's `commands`, with no script."""
    _check_commands(commands)
    village, passes, remaining = Village(seed), [], iter(commands)
    for news in _steps(village, minutes, until_age):
        orders = [obey(village, words) for words in next(remaining, [])]
        passes.append(take_stock(village, news, orders))
    return Record(seed, (), passes, village.ages)


def obey(village: Village, words: Words) -> Order:
    verb, name, *share = words
    if verb in VERBS:
        return Order(list(words), village.begin(VERBS[str(verb)].names[str(name)]))
    village.shares[SHARES[str(name)]] = int(share[0])
    return Order(list(words))


def vocabulary(village: Village, order: Callable[[str, str], None]) -> Vocabulary:
    """The facts that a script can ask of this village, and the actions that it can `order`."""
    have = village.have

    def total(name: str) -> int:
        return have[name] + village.under_way(name)

    def amount(resource: str) -> int:
        return int(village.stock[resource])

    def idle_farms() -> int:
        return have["farm"] - sum(source.name == "farm" for source, _ in village.crews())

    def no_wild_food() -> bool:
        wild = (s for s in village.sources if s.name in ("sheep", "berries"))
        return not any(source.left and source.found <= village.time for source in wild)

    facts = {
        "current-age": Meaning(
            lambda: AGES.index(village.age), COMPARED, lambda: f"it is the {village.age}"
        ),
        "population": Meaning(lambda: village.population, COMPARED),
        "civilian-population": Meaning(lambda: have["villager"], COMPARED),
        "military-population": Meaning(lambda: have["militiaman"], COMPARED),
        "housing-headroom": Meaning(lambda: village.cap - village.population, COMPARED),
        "population-headroom": Meaning(lambda: tables.MAX_POPULATION - village.cap, COMPARED),
        "idle-farm-count": Meaning(idle_farms, COMPARED),
        "sheep-and-forage-too-far": Meaning(no_wild_food),
        "resource-found": Meaning(village.found, (RESOURCE,)),
        "research-completed": Meaning(lambda name: have[name] > 0, (TECHNOLOGY,)),
    }
    for resource in RESOURCES:
        facts[f"{resource}-amount"] = Meaning(partial(amount, resource), COMPARED)
    for kind in (UNIT, BUILDING):
        facts[f"{kind.noun}-type-count"] = Meaning(lambda name: have[name], (kind, *COMPARED))
        facts[f"{kind.noun}-type-count-total"] = Meaning(total, (kind, *COMPARED))
    for verb, kind in VERBS.items():
        facts[f"can-{verb}"] = Meaning(lambda n: not village.obstacle(n), (kind,), village.obstacle)
    actions = {verb: Meaning(partial(order, verb), (kind,)) for verb, kind in VERBS.items()}
    ages = {age: number for number, age in enumerate([*AGES, "imperial-age"])}
    return Vocabulary(facts, actions, ages, dict.fromkeys(SHARES, 0))


def _steps(village: Village, minutes: float, until_age: str | None) -> Iterator[list[str]]:
    """Move the village on between passes, giving the news each time, until the game ends."""
    if not isinstance(minutes, int | float) or not 0 <= minutes <= MAX_MINUTES:
        raise ValueError(f"A game lasts from 0 to {MAX_MINUTES} minutes, not {minutes!r}.")
    if until_age is not None and until_age not in AGES:
        raise ValueError(f"There is no age called {until_age!r}. {suggest(until_age, AGES)}")
    yield []
    while village.time + STEP <= round(minutes * 60) and until_age not in village.ages:
        yield village.step()


def _check_commands(commands: Any) -> None:
    most = MAX_MINUTES * 60 // STEP + 1
    if not isinstance(commands, list | tuple) or len(commands) > most:
        raise ValueError(f"The commands must be a list of at most {most:,} passes.")
    for number, given in enumerate(commands):
        if not isinstance(given, list | tuple) or len(given) > MAX_COMMANDS:
            raise ValueError(f"Pass {number} must be a list of at most {MAX_COMMANDS} commands.")
        for words in given:
            if not _is_command(words):
                raise ValueError(
                    f"Pass {number} holds {shorten(repr(words), 60)}, which is not a command "
                    "that the village knows, such as ['train', 'villager']."
                )


def _is_command(words: Any) -> bool:
    match words:
        case [str(verb), str(name)]:
            return verb in VERBS and name in VERBS[verb].names
        case ["set-strategic-number", str(name), int(share)]:
            return name in SHARES and not isinstance(share, bool)
    return False
