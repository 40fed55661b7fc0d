"""Thousands of duels at once. Each number of the plain duel becomes an array, one item a duel."""

from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gameai.learning.engine import Contestant, Result
from gameai.worlds.duel.rules import (
    ABILITIES,
    HEALTH,
    RETREAT,
    SPELL_COST,
    STRIDE,
    TURNS,
    Fighter,
    distance,
    points,
    protection,
    roll_dice,
    scores,
)

Array = NDArray[Any]
STATE = ("shooting", "health", "mana", "potions", "room", "turns")
ATTACKS = ("melee", "ranged", "spell")
MOST_AT_ONCE = 20_000  # which keeps the dice within 13 MB


def play(first: Contestant, second: Contestant, duels: int, seed: int) -> Result:
    """A match of so many duels, as the first contestant saw it."""
    if not isinstance(duels, int) or duels < 1:
        raise ValueError(f"A match needs a whole number of duels, 1 or more, not {duels!r}.")
    dice, sums = np.random.default_rng(seed), np.zeros(4, int)
    for done in range(0, duels, MOST_AT_ONCE):
        health, scored = fight_all(first, second, roll_dice(min(MOST_AT_ONCE, duels - done), dice))
        sums += [np.sum(health[1] == 0), np.sum(health[0] == 0), *scored.sum(axis=1)]
    wins, losses, mine, theirs = sums.tolist()
    return Result(wins, losses, duels - wins - losses, mine, theirs)


def fight_all(first: Contestant, second: Contestant, dice: Array) -> tuple[Array, Array]:
    """The health and the points at the end: each has a row for a fighter, a column for a duel."""
    a, b = _many(first, len(dice)), _many(second, len(dice))
    health, scored = np.zeros((2, 2, len(dice)), int)
    going = np.arange(len(dice))  # the duels that are not over yet
    for turn in range(1, TURNS + 1):
        me, foe = (a, b) if turn % 2 else (b, a)
        choice, luck = dice[going, turn].T.astype(float)
        awake = dice[:, 0, 0] < 0.5 if turn == 1 else np.ones(len(going), bool)
        act_all(me, foe, choose_all(scores(me, foe), choice, awake), luck)
        me.turns += awake
        over = (foe.health == 0) | (turn == TURNS)
        if over.any():
            health[:, going[over]] = a.health[over], b.health[over]
            scored[:, going[over]] = points(a, b)[over], points(b, a)[over]
            left = np.flatnonzero(~over)
            going = going[left]
            _keep(a, left)
            _keep(b, left)
        if not len(going):
            break
    return health, scored


def choose_all(scores: dict[str, Array], roll: Array, undecided: Array) -> dict[str, Array]:
    """For each ability, an array that is True in the duels where it is chosen."""
    chosen = dict.fromkeys(ABILITIES, np.zeros(len(roll), bool))
    ends = list(accumulate(scores.values()))
    for ability, end in zip(scores, ends, strict=True):
        chosen[ability] = undecided & (roll * ends[-1] < end)
        undecided = undecided & ~chosen[ability]
    return chosen


def act_all(me: Fighter, foe: Fighter, chosen: dict[str, Array], luck: Array) -> None:
    """There is no `if` for a single duel. Every effect is multiplied by whether it happens."""
    gap = distance(me, foe) - 1
    for attack in filter(me.power.get, ATTACKS):
        lands = chosen[attack] & (gap == 0) if attack == "melee" else chosen[attack]
        damage = 1 + (luck * me.power[attack]).astype(np.int16) - protection(foe, attack)
        damage = lands * np.minimum(np.maximum(0, damage), foe.health)
        foe.health -= damage
        me.effects[attack] += chosen[attack] * (damage - me.effects[attack])
    me.room += chosen["melee"] * np.minimum(STRIDE, gap)
    me.room -= chosen["flee"] * np.minimum(RETREAT, me.room)
    me.mana -= chosen["spell"] * SPELL_COST
    me.shooting ^= chosen["change weapon"]
    me.health += chosen["heal"] * np.minimum(me.power["potion"], HEALTH - me.health)
    me.potions -= chosen["heal"]


def _many(contestant: Contestant, duels: int) -> Fighter:
    fighter = Fighter(contestant)
    for name in STATE:
        kind = bool if name == "shooting" else np.int16
        setattr(fighter, name, np.full(duels, getattr(fighter, name), kind))
    fighter.effects |= {attack: np.zeros(duels, np.int16) for attack in ATTACKS}
    return fighter


def _keep(fighter: Fighter, duels: Array) -> None:
    for name in STATE:
        setattr(fighter, name, getattr(fighter, name)[duels])
    fighter.effects |= {attack: fighter.effects[attack][duels] for attack in ATTACKS}
