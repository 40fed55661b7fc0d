"""10,000 duels, one at a time and as a numpy batch. Both times include rolling the dice."""

from functools import partial

from timing import seconds

from gameai.learning.engine import variants
from gameai.worlds.duel import KNIGHT, MENU, ORC, THIEF, WIZARD, play
from gameai.worlds.duel.plain import Duel
from gameai.worlds.duel.rules import roll_dice

DUELS = 10_000


def plain(first, second):
    return [Duel(first, second, dice.tolist()).fight() for dice in roll_dice(DUELS, 1)]


def run():
    [variant] = variants(ORC, MENU, 1, seed=1)
    for pair in [(ORC, KNIGHT), (ORC, WIZARD), (variant, THIEF)]:
        slow, fast = seconds(partial(plain, *pair), partial(play, *pair, DUELS, 1), rounds=3)
        print(
            f"{DUELS:,} duels, {pair[0].name} against {pair[1].name}: plain {slow:.2f} s, "
            f"batch {fast * 1000:.0f} ms, {slow / fast:.0f} times as fast"
        )
