"""Small seeded games with no graphics, and the way in which every one of them takes a brain."""

from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from typing import Any

__all__ = ["recorded", "wake"]

Observation = Mapping[str, Any]
Think = Callable[[Observation], Any]  # from an observation to an action


def wake(brain: Any, seed: int, side: int | None = None, *, record: bool = False) -> Think:
    """A fresh character with this brain, as a function from an observation to an action.

    A brain is such a function already, or has a `start` that gives one. That is handed `seed`
    and `record`, if it takes them. In a game for two, each `side` (0 or 1) gets dice of its own.
    """
    if isinstance(brain, type):
        raise TypeError(f"This brain is a class. Make one with {brain.__name__}(...).")
    if hasattr(brain, "start"):
        offered = {"seed": seed if side is None else 2 * int(seed) + side, "record": record}
        taken = signature(brain.start).parameters
        brain = brain.start(**{name: offered[name] for name in offered if name in taken})
    if not callable(brain):
        raise TypeError(f"A brain is a tree, a machine or a function, not {brain!r}. Fill it in.")
    character: Think = brain
    return character


def recorded(actions: Sequence[str]) -> Think:
    """A brain that repeats the actions of an earlier game, in any world that reports its tick."""
    return lambda observation: actions[observation["tick"]]
