"""One match, a tick at a time."""

from collections.abc import Sequence
from itertools import chain
from numbers import Integral
from typing import Any, NamedTuple

from gameai._words import count, shorten, suggest
from gameai.worlds.moba.combat import resolve
from gameai.worlds.moba.events import Event
from gameai.worlds.moba.field import Field
from gameai.worlds.moba.minions import direct_minions
from gameai.worlds.moba.orders import ACTIONS, direct_hero
from gameai.worlds.moba.senses import observe
from gameai.worlds.moba.units import CLASSES, Unit
from gameai.worlds.moba.upkeep import keep_up

TICK_LIMIT = 3000
PAIRINGS = (("knight", "knight"), ("archer", "archer"), ("knight", "archer"), ("archer", "knight"))


class IllegalAction(ValueError):
    """A hero chose something that is not an action. `side` says which hero."""

    side: int


class Stats(NamedTuple):
    kills: int
    deaths: int  # by any hand, so there may be more than the enemy has kills
    objectives: int  # enemy towers and core destroyed
    level: int
    neutrals: int


class Match:
    """Call `observe` for each side, then `step` with both actions, until the match is `over`.

    Without `classes`, seeds take the four pairings of knight and archer in turn.
    """

    def __init__(
        self, seed: int, classes: Sequence[str] | None = None, *, ticks: int = TICK_LIMIT
    ) -> None:
        if not isinstance(seed, int | Integral):
            raise TypeError(f"A seed is a whole number, not {seed!r}.")
        if not isinstance(ticks, int | Integral) or ticks < 1:
            raise ValueError(f"ticks must be a whole number, 1 or more, but is {ticks!r}.")
        self.seed, self.ticks = int(seed), ticks
        self.classes = PAIRINGS[self.seed % 4] if classes is None else _checked(classes)
        self.actions: tuple[list[str], list[str]] = ([], [])
        self.events: list[Event] = []
        self._field = Field(self.seed, self.classes)

    @property
    def tick(self) -> int:
        """How many ticks have been played."""
        return self._field.tick

    @property
    def units(self) -> tuple[Unit, ...]:
        """The two heroes, then structures, neutrals and creeps. Only dead creeps are left out."""
        field = self._field
        bodies = chain(field.heroes, *field.structures, field.neutrals, *field.creeps)
        return tuple(body.view() for body in bodies)

    @property
    def over(self) -> bool:
        return self.tick >= self.ticks or self._core_fell()

    @property
    def winner(self) -> int | None:
        """The side whose core stands or, at the tick limit, has more health in its structures.

        It is None for a draw, and until the match is over.
        """
        rows = self._field.structures
        left, right = (sum(structure.health for structure in row) for row in rows)
        return None if not self.over or left == right else int(right > left)

    @property
    def summary(self) -> str:
        time = count(self.tick, "tick")
        if self.winner is None:
            return f"{'a draw' if self.over else 'still playing'} after {time}"
        how = "felled the core" if self._core_fell() else "won on points"
        return f"side {self.winner} {how} after {time}"

    def stats(self, side: int) -> Stats:
        hero = self._field.heroes[_a_side(side)]
        fallen = sum(not structure.health for structure in self._field.structures[1 - side])
        return Stats(hero.kills, hero.deaths, fallen, hero.level, hero.neutrals)

    def observe(self, side: int) -> dict[str, Any]:
        """What this side's hero knows, in a new dict of plain values."""
        return observe(self._field, _a_side(side))

    def step(self, left: str | None, right: str | None) -> list[Event]:
        """Play a tick, and give its events. None is "wait". An illegal action changes nothing."""
        if self.over:
            raise RuntimeError(f"The match is over: {self.summary}. Start a new Match.")
        field, chosen = self._field, (_legal(left, 0), _legal(right, 1))
        for hero, action, so_far in zip(field.heroes, chosen, self.actions, strict=True):
            so_far.append(action)
            direct_hero(field, hero, action if hero.health else "wait")
        direct_minions(field)
        events = [*resolve(field), *keep_up(field)]
        field.tick += 1
        self.events += events
        return events

    def _core_fell(self) -> bool:
        left, right = self._field.structures
        return not (left[-1].health and right[-1].health)

    def __repr__(self) -> str:
        return f"Match({' against '.join(self.classes)}, seed {self.seed}: {self.summary})"


def _legal(action: object, side: int) -> str:
    if action is None:
        return "wait"
    if isinstance(action, str) and action in ACTIONS:
        return str(action)
    advice = suggest(action[:60] if isinstance(action, str) else "", ACTIONS)
    error = IllegalAction(f"Side {side}'s hero cannot {shorten(repr(action), 60)}. {advice}")
    error.side = side
    raise error


def _a_side(side: int) -> int:
    if side not in (0, 1):
        raise ValueError(f"The sides are 0 (left) and 1 (right), not {side!r}.")
    return side


def _checked(classes: Sequence[str]) -> tuple[str, ...]:
    if isinstance(classes, str) or len(classes) != 2:
        raise ValueError(f"Give a class for each side, as in ('knight', 'archer'): {classes!r}.")
    for name in classes:
        if name not in CLASSES:
            raise ValueError(f"There is no hero class {name!r}. {suggest(name, CLASSES)}")
    return tuple(classes)
