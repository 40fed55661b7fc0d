"""Putting brains into a match."""

from collections.abc import Sequence
from typing import Any

from gameai.worlds import wake
from gameai.worlds.moba.match import TICK_LIMIT, Match


def play_match(
    left: Any,
    right: Any,
    seed: int,
    classes: Sequence[str] | None = None,
    *,
    ticks: int = TICK_LIMIT,
) -> Match:
    """A whole match. It takes any brains that `wake` does."""
    match = Match(seed, classes, ticks=ticks)
    think_left, think_right = wake(left, seed, 0), wake(right, seed, 1)
    while not match.over:
        match.step(think_left(match.observe(0)), think_right(match.observe(1)))
    return match
