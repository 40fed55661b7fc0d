"""One duel, turn by turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gameai._words import count
from gameai.learning.engine import Contestant, choose
from gameai.worlds.duel.rules import (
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


class Outcome(NamedTuple):
    """How a duel ended, for the first fighter and for the second."""

    health: tuple[int, int]
    points: tuple[int, int]


class Duel:
    """Two contestants, and the dice for one duel from `roll_dice`."""

    def __init__(self, first: Contestant, second: Contestant, dice: Sequence[Sequence[float]]):
        self.first, self.second, self.dice = Fighter(first), Fighter(second), dice

    def _turns(self) -> Iterator[tuple[Fighter, Fighter, float, float]]:
        """Whose turn it is, his foe, and his two rolls, until one falls or time runs out."""
        start = 1 if self.dice[0][0] < 0.5 else 2
        for turn in range(start, TURNS + 1):
            me, foe = (self.first, self.second) if turn % 2 else (self.second, self.first)
            if me.health == 0:
                return
            yield me, foe, float(self.dice[turn][0]), float(self.dice[turn][1])

    def choices(self) -> Iterator[tuple[Fighter, str | None]]:
        """Each turn's fighter, and the ability that he has chosen and is about to use."""
        for me, foe, choice, luck in self._turns():
            ability = choose(scores(me, foe), choice)
            yield me, ability
            act(me, foe, ability, luck)

    def fight(self) -> Outcome:
        for _ in self.choices():
            pass
        a, b = self.first, self.second
        return Outcome((a.health, b.health), (points(a, b), points(b, a)))

    @property
    def summary(self) -> str:
        standing = [fighter for fighter in (self.first, self.second) if fighter.health]
        turns = count(self.first.turns + self.second.turns, "turn")
        if len(standing) == 2:
            return f"a draw after {turns}"
        return f"{standing[0].name} wins after {turns}, with {standing[0].health} health"


def each_duel(first: Contestant, second: Contestant, duels: int, seed: int) -> Iterator[Duel]:
    """The duels that `play` fights all at once, one by one and not yet begun."""
    return (Duel(first, second, dice.tolist()) for dice in roll_dice(duels, seed))


def act(me: Fighter, foe: Fighter, ability: str | None, luck: float) -> None:
    """Take one turn. With no ability, he stands still."""
    before = foe.health
    if ability == "melee" and distance(me, foe) > 1:
        me.room += min(STRIDE, distance(me, foe) - 1)
    elif ability in ("melee", "ranged", "spell"):
        damage = 1 + int(luck * me.power[ability]) - protection(foe, ability)
        foe.health = max(0, foe.health - max(0, damage))
        me.mana -= SPELL_COST if ability == "spell" else 0
    elif ability == "change weapon":
        me.shooting = not me.shooting
    elif ability == "heal":
        me.health, me.potions = min(HEALTH, me.health + me.power["potion"]), me.potions - 1
    elif ability == "flee":
        me.room = max(0, me.room - RETREAT)
    if ability:
        me.effects[ability] = before - foe.health
    me.turns += 1
