"""From a row for each match to estimates with 95% intervals."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import nan
from statistics import fmean
from typing import NamedTuple

from gameai._statistics import mean_interval, rate_interval
from gameai._words import suggest
from gameai.worlds.moba.habits import Habits, learn, score

MEASURES = ("kills", "deaths", "objectives", "wins", "predictability", "in_fights")


class Row(NamedTuple):
    """One match, as it went for the hero. A draw is not a win."""

    hero: str
    opponent: str
    seed: int
    side: int
    kills: int
    deaths: int
    objectives: int
    won: bool
    ticks: int
    habits: Habits


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:.2f} ({self.low:.2f} to {self.high:.2f})"


def summarise(rows: Iterable[Row]) -> dict[str, dict[str, Estimate]]:
    """For each hero, each of the `MEASURES` in an average match."""
    summary = {}
    for hero, own in _by_hero(rows).items():
        summary[hero] = {name: _mean([*seeds.values()]) for name, seeds in _by_seed(own).items()}
        wins = sum(row.won for row in own)
        summary[hero]["wins"] = Estimate(wins / len(own), *rate_interval(wins, len(own)))
    return summary


def difference(rows: Iterable[Row], hero: str, other: str) -> dict[str, Estimate]:
    """Each measure for `hero` less that for `other`, compared seed by seed."""
    heroes = _by_hero(rows)
    for name in hero, other:
        if name not in heroes:
            raise ValueError(f"There are no rows for {name!r}. {suggest(name, heroes)}")
    a, b = _by_seed(heroes[hero]), _by_seed(heroes[other])
    return {m: _mean([a[m][seed] - b[m][seed] for seed in a[m] if seed in b[m]]) for m in MEASURES}


def _by_hero(rows: Iterable[Row]) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.hero].append(row)
    return groups


def _by_seed(rows: list[Row]) -> dict[str, dict[int, float]]:
    """Each measure's mean for each seed. Matches with one seed share luck, so they count as one.

    Habits learnt from the first half of the seeds are tried on the second, and the other way round.
    """
    seeds = sorted({row.seed for row in rows})
    early = set(seeds[: len(seeds) // 2])
    learnt = [learn(r.habits for r in rows if (r.seed in early) != half) for half in (False, True)]
    values: dict[str, dict[int, list[float]]] = {name: defaultdict(list) for name in MEASURES}
    for row in rows:
        guessed = (score(learnt[row.seed in early], row.habits, only) for only in (False, True))
        measured = (row.kills, row.deaths, row.objectives, row.won, *guessed)
        for name, value in zip(MEASURES, measured, strict=True):
            if value is not None:
                values[name][row.seed].append(value)
    return {name: {seed: fmean(v) for seed, v in values[name].items()} for name in MEASURES}


def _mean(values: Sequence[float]) -> Estimate:
    return Estimate(fmean(values) if values else nan, *mean_interval(values))
