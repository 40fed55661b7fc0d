"""Scripted heroes: three hopeless ones, and three baselines of rising strength."""

from collections.abc import Mapping
from typing import Any

from gameai.trees import Branch, Chance
from gameai.worlds.moba.orders import ACTIONS

Observation = Mapping[str, Any]


def idle(me: Observation) -> str:
    """Never leaves home."""
    return "wait"


random = Branch(Chance(dict.fromkeys(ACTIONS, 1), hold=15), {action: action for action in ACTIONS})


def charger(me: Observation) -> str:
    """Goes for the enemy hero or the next structure, and never turns back."""
    if me["special_would_hit"]:
        return "special"
    return "attack" if me["enemy_distance"] < 10 else "push"


def novice(me: Observation) -> str:
    """Farms, pushes behind its creeps, hits back, and walks home when hurt."""
    if me["health"] < (90 if me["at_home"] else 35):
        return "retreat"
    if me["enemy_hit_me"] and not me["enemy_sheltered"]:
        return "attack"
    return "push" if me["escort"] else "farm"


def regular(me: Observation) -> str:
    """Also recalls, uses its ability, and steps out of a tower's fire."""
    if me["health"] < (90 if me["at_home"] else 35):
        return _go_home(me)
    if me["tower_on_me"]:
        return "retreat"
    if me["special_would_hit"] and not me["enemy_sheltered"]:
        return "special"
    if me["enemy_hit_me"] and not me["enemy_sheltered"]:
        return "attack"
    return "push" if me["escort"] else "farm"


def veteran(me: Observation) -> str:
    """Also picks its fights, and goes after neutrals when the lane is quiet."""
    edge = me["health_lead"] + 12 * me["level_lead"] + 6 * me["creep_lead"]
    near = me["enemy_distance"] < 9 and not me["enemy_sheltered"]
    if near and me["enemy_health"] < 25 and edge > 0:
        return "special" if me["special_would_hit"] else "attack"
    if me["health"] < (90 if me["at_home"] else 35):
        return _go_home(me)
    if me["tower_on_me"]:
        return "retreat"
    if near and (edge > 10 or me["enemy_hit_me"]):
        return "special" if me["special_would_hit"] else "attack"
    if me["escort"]:
        return "push"
    if me["goblin_distance"] < 18 and not (me["enemies_near"] or me["besiegers"]):
        return "hunt"
    return "farm"


def _go_home(me: Observation) -> str:
    safe = me["enemy_distance"] > 14 and not (me["enemies_near"] or me["hurt"] or me["under_tower"])
    return "recall" if safe else "retreat"
