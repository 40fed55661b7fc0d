"""How predictable a hero is: how often a watcher who has learnt its habits guesses its action."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple


class Situation(NamedTuple):
    """What can be taken in at a glance."""

    classes: tuple[str, str]
    health: int  # in thirds: 0, 1 or 2
    ahead: bool  # in health
    engaged: bool  # the heroes are within 10 m
    creeps_near: bool
    escorted: bool
    at_home: bool


Habits = Counter[tuple[Situation, str]]  # how often each action was taken in each situation


def glance(me: Mapping[str, Any]) -> Situation:
    return Situation(
        (me["class"], me["enemy_class"]),
        me["health"] // 34,
        me["health_lead"] > 0,
        me["enemy_distance"] < 10,
        me["enemies_near"] > 0,
        me["escort"] > 0,
        me["at_home"],
    )


def learn(watched: Iterable[Habits]) -> dict[Situation, str]:
    """The commonest action in each situation. A tie goes to the first in the alphabet."""
    seen: dict[Situation, Counter[str]] = defaultdict(Counter)
    for habits in watched:
        for (situation, action), times in habits.items():
            seen[situation][action] += times
    return {situation: max(sorted(n), key=n.__getitem__) for situation, n in seen.items()}


def score(guesses: Mapping[Situation, str], habits: Habits, engaged: bool = False) -> float | None:
    """The share of ticks guessed, or of `engaged` ticks. A new situation counts as a miss."""
    ticks = Counter[bool]()
    for (situation, action), times in habits.items():
        if situation.engaged or not engaged:
            ticks[guesses.get(situation) == action] += times
    return ticks[True] / ticks.total() if ticks else None
