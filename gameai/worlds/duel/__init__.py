"""The game for lecture 13: two fighters in a corridor, with weapons, spells and potions."""

from gameai.worlds.duel.batch import play
from gameai.worlds.duel.cast import BUILDS, KNIGHT, ORC, THIEF, WIZARD
from gameai.worlds.duel.rules import MENU, Item

__all__ = ["BUILDS", "KNIGHT", "MENU", "ORC", "THIEF", "WIZARD", "Item", "play"]
