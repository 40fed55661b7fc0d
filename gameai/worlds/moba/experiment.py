"""The paper's experiment, rerun against scripts."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from functools import partial
from itertools import product
from typing import Any

from gameai.batch import run_tasks
from gameai.worlds import wake
from gameai.worlds.moba.emotions import EmotionalHero, reordering_hero
from gameai.worlds.moba.habits import Habits, glance
from gameai.worlds.moba.heroes import fuzzy_hero, plain_hero
from gameai.worlds.moba.opponents import novice, regular, veteran
from gameai.worlds.moba.playing import play_match
from gameai.worlds.moba.results import Row

HEROES = {
    "fuzzy machine": fuzzy_hero,
    "plain tree": plain_hero,
    "emotion in engagement": EmotionalHero("engagement"),
    "emotion everywhere": EmotionalHero("everywhere"),
    "reordering selector": reordering_hero,
}
OPPONENTS = {"novice": novice, "regular": regular, "veteran": veteran}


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
