"""Putting brains into a match."""

from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from typing import Any

from gameai.worlds.moba.match import TICK_LIMIT, Match

Character = Callable[[Mapping[str, Any]], str | None]


def wake(brain: Any, seed: int, side: int, *, record: bool = False) -> Any:
    """A fresh character to play this side of this match: a function from observation to action.

    A brain is such a function already, or has a `start` that gives one. That is handed a `seed`,
    which differs between the sides, and `record`, if it takes them.
    """
    if isinstance(brain, type):
        raise TypeError(f"Side {side}'s brain is a class. Make one with {brain.__name__}(...).")
    if hasattr(brain, "start"):
        offered, taken = {"seed": 2 * int(seed) + side, "record": record}, signature(brain.start)
        return brain.start(**{name: offered[name] for name in offered if name in taken.parameters})
    if not callable(brain):
        raise TypeError(f"A brain is a tree, a machine or a function, not {brain!r}. Fill it in.")
    return brain


def play_match(
    brain0: Any,
    brain1: Any,
    seed: int,
    classes: Sequence[str] | None = None,
    *,
    ticks: int = TICK_LIMIT,
) -> Match:
    """A whole match, with `brain0` on the left."""
    match = Match(seed, classes, ticks=ticks)
    left, right = wake(brain0, seed, 0), wake(brain1, seed, 1)
    while not match.over:
        match.step(left(match.observe(0)), right(match.observe(1)))
    return match
