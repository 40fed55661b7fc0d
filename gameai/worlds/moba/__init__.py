"""The game for lectures 10 and 11: two heroes fight along a lane to fell each other's core."""

from gameai.worlds.moba.emotions import (
    EMOTIONS,
    SWAY,
    EmotionalHero,
    EmotionalSelector,
    reordering_hero,
    thresholds,
)
from gameai.worlds.moba.experiment import HEROES, run_experiment
from gameai.worlds.moba.heroes import CALM, engagement, fuzzy_hero, hero_tree, plain_hero
from gameai.worlds.moba.match import IllegalAction, Match
from gameai.worlds.moba.opponents import charger, idle, novice, regular, veteran
from gameai.worlds.moba.orders import ACTIONS
from gameai.worlds.moba.paper import PAPER
from gameai.worlds.moba.playing import play_match
from gameai.worlds.moba.results import difference, summarise

__all__ = [
    "ACTIONS",
    "CALM",
    "EMOTIONS",
    "HEROES",
    "PAPER",
    "SWAY",
    "EmotionalHero",
    "EmotionalSelector",
    "IllegalAction",
    "Match",
    "charger",
    "difference",
    "engagement",
    "fuzzy_hero",
    "hero_tree",
    "idle",
    "novice",
    "plain_hero",
    "play_match",
    "regular",
    "reordering_hero",
    "run_experiment",
    "summarise",
    "thresholds",
    "veteran",
]
