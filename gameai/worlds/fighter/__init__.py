"""The game for lectures 12 and 13: two fighters, who choose their moves at the same time."""

from gameai.worlds.fighter.bout import MOVES, Bout, fight
from gameai.worlds.fighter.players import (
    CLASSIFIER,
    COUNTER_PICKER,
    HABITS,
    SCRIPTS,
    SPARRING_PARTNER,
    clumsy,
    spar,
)
from gameai.worlds.fighter.rivals import rival, training_logs
from gameai.worlds.fighter.tables import EIGHT_MOVES, TABLES

__all__ = [
    "CLASSIFIER",
    "COUNTER_PICKER",
    "EIGHT_MOVES",
    "HABITS",
    "MOVES",
    "SCRIPTS",
    "SPARRING_PARTNER",
    "TABLES",
    "Bout",
    "clumsy",
    "fight",
    "rival",
    "spar",
    "training_logs",
]
