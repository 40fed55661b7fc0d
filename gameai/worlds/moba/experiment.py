"""The paper's experiment, rerun against scripts: `python -m gameai.worlds.moba.experiment`."""

import csv
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from itertools import product
from statistics import fmean
from typing import Any, TextIO

import click

from gameai.batch import run_tasks
from gameai.worlds.moba.emotions import EmotionalHero, reordering_hero
from gameai.worlds.moba.habits import Habits, glance
from gameai.worlds.moba.heroes import fuzzy_hero, plain_hero
from gameai.worlds.moba.opponents import novice, regular, veteran
from gameai.worlds.moba.paper import GAMES as PAPER
from gameai.worlds.moba.playing import play_match, wake
from gameai.worlds.moba.results import Row, difference, summarise

__all__ = ["HEROES", "OPPONENTS", "PAPER", "difference", "run_experiment", "summarise", "table"]

HEROES = {
    "fuzzy machine": fuzzy_hero,
    "plain tree": plain_hero,
    "emotion in engagement": EmotionalHero("engagement"),
    "emotion everywhere": EmotionalHero("everywhere"),
    "reordering selector": reordering_hero,
}
OPPONENTS = {"novice": novice, "regular": regular, "veteran": veteran}
COMPARISONS = [
    ("emotion everywhere", "fuzzy machine"),  # the paper's
    *((hero, "plain tree") for hero in HEROES if hero != "plain tree"),
    ("emotion everywhere", "emotion in engagement"),
]


def run_experiment(
    heroes: Mapping[str, Any] = HEROES,
    opponents: Mapping[str, Any] = OPPONENTS,
    seeds: Iterable[int] = range(100),
    *,
    executor: Executor | None = None,
    progress: bool = False,
) -> list[Row]:
    """A row for each hero, against each opponent, on each seed, from each side."""
    if not (isinstance(heroes, Mapping) and isinstance(opponents, Mapping)):
        raise TypeError("Give the heroes and the opponents by name, as in {'mine': my_hero}.")
    if not isinstance(seeds, Iterable):
        raise TypeError(f"Give the seeds themselves, as in range({seeds!r}).")
    tasks = list(product(heroes.items(), opponents.items(), seeds, (0, 1)))
    return list(run_tasks(_play, tasks, executor=executor, progress=progress))


def _play(task: tuple[tuple[str, Any], tuple[str, Any], int, int]) -> Row:
    (name, hero), (their_name, opponent), seed, side = task
    habits = Habits()
    watched = partial(_watch, wake(hero, seed, side), habits)
    match = play_match(opponent, watched, seed) if side else play_match(watched, opponent, seed)
    kills, deaths, objectives, *_ = match.stats(side)
    won = match.winner == side
    return Row(name, their_name, seed, side, kills, deaths, objectives, won, match.tick, habits)


def _watch(character: Any, habits: Habits, me: dict[str, Any]) -> Any:
    alive, situation, action = me["alive"], glance(me), character(me)
    if alive:
        habits[situation, str(action or "wait")] += 1
    return action


def table(rows: Mapping[str, Mapping[str, object]]) -> str:
    """Named rows of named values, such as a summary, as a Markdown table."""
    columns = list(next(iter(rows.values()), ()))
    lines = [
        ["", *columns],
        *([name, *(str(row[c]) for c in columns)] for name, row in rows.items()),
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def _report(rows: list[Row]) -> str:
    against = {name: summarise(row for row in rows if row.opponent == name) for name in OPPONENTS}
    paper = {
        hero: {m: f"{fmean(getattr(g, m) for g in games):.2f}" for m in games[0]._fields}
        for hero, games in PAPER.items()
    }
    tables: dict[str, Mapping[str, Mapping[str, object]]] = {
        "An average match, with 95% intervals": summarise(rows),
        "Wins against each opponent": {
            hero: {name: against[name][hero]["wins"] for name in OPPONENTS} for hero in HEROES
        },
        "Differences": {f"{a} less {b}": difference(rows, a, b) for a, b in COMPARISONS},
        "An average game in the paper, of three against a person": paper,
    }
    return "\n\n".join(f"{title}\n\n{table(values)}" for title, values in tables.items())


@click.command()
@click.option(
    "--seeds", default=100, type=click.IntRange(1), help="Each is played from both sides."
)
@click.option("--csv", "file", type=click.File("w", "utf-8", lazy=False), help="A row a match.")
@click.option("--dask", metavar="ADDRESS", help="A Dask scheduler to use, not the local cores.")
def _main(seeds: int, file: TextIO | None, dask: str | None) -> None:
    """Play every hero against every baseline, and print the results beside the paper's."""
    with ExitStack() as stack:
        executor = stack.enter_context(_client(dask)).get_executor() if dask else None
        rows = run_experiment(seeds=range(seeds), executor=executor, progress=True)
    click.echo(_report(rows))
    if file:
        csv.writer(file, lineterminator="\n").writerows(row[:-1] for row in [Row._fields, *rows])


def _client(address: str) -> Any:
    try:
        return import_module("distributed").Client(address)
    except ImportError:
        raise click.ClickException("--dask needs a package: pip install distributed") from None
    except (OSError, ValueError) as error:
        raise click.ClickException(f"No Dask scheduler answers at {address}: {error}") from None


if __name__ == "__main__":
    _main()
