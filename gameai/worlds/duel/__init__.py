"""The game for lecture 13: two fighters in a corridor, with weapons, spells and potions."""

from gameai.worlds.duel.batch import play
from gameai.worlds.duel.cast import BUILDS, HUNTERS_KIT, KNIGHT, OGRE, ORC, SNIPER, THIEF, WIZARD
from gameai.worlds.duel.plain import each_duel
from gameai.worlds.duel.rules import MENU, Item

__all__ = [
    "BUILDS",
    "HUNTERS_KIT",
    "KNIGHT",
    "MENU",
    "OGRE",
    "ORC",
    "SNIPER",
    "THIEF",
    "WIZARD",
    "Item",
    "each_duel",
    "play",
]
