"""`python -m gameai.worlds.moba` reruns the paper's experiment at full size."""

import csv
from collections.abc import Mapping
from contextlib import ExitStack
from importlib import import_module
from statistics import fmean
from typing import Any, TextIO

import click

from gameai.worlds.moba.experiment import HEROES, OPPONENTS, run_experiment
from gameai.worlds.moba.paper import PAPER
from gameai.worlds.moba.results import Row, difference, summarise

COMPARISONS = [
    ("emotion everywhere", "fuzzy machine"),  # the paper's
    *((hero, "plain tree") for hero in HEROES if hero != "plain tree"),
    ("emotion everywhere", "emotion in engagement"),
]


def _table(rows: Mapping[str, Mapping[str, object]]) -> str:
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
    return "\n\n".join(f"{title}\n\n{_table(values)}" for title, values in tables.items())


@click.command()
@click.option(
    "--seeds", default=100, type=click.IntRange(1), help="Each is played from both sides."
)
@click.option("--csv", "file", type=click.File("w", "utf-8", lazy=False), help="A row a match.")
@click.option("--dask", metavar="ADDRESS", help="A Dask scheduler to use, not the local cores.")
def main(seeds: int, file: TextIO | None, dask: str | None) -> None:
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
    main()
