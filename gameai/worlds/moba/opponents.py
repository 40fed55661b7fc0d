"""Scripted heroes: three hopeless ones, and three baselines of rising strength."""

from gameai.trees import Branch, Chance
from gameai.worlds import Observation
from gameai.worlds.moba.orders import ACTIONS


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
    """Also picks its fights, volleys at creeps, hunts goblins, and late on raids the ogre."""
    edge = me["health_lead"] + 12 * me["level_lead"] + 6 * me["creep_lead"]
    near = me["enemy_distance"] < 9 and not me["enemy_sheltered"]
    if near and me["enemy_health"] < 25 and edge > 0:
        return _fight(me)
    if me["tower_on_me"]:
        return "retreat"
    unopposed = me["escort"] and me["enemy_distance"] > 25
    if me["health"] < (90 if me["at_home"] else 12 if unopposed else 35):
        return _go_home(me)
    if near and (edge > 20 or me["enemy_hit_me"]):
        return _fight(me)
    volley = me["class"] == "archer" and me["special_ready"]
    if volley and me["enemies_near"] >= 3 and me["enemy_distance"] > 25:
        return "special"
    if me["escort"]:
        return "push"
    fit = me["level"] >= 7 and me["health"] > 80 and not me["besiegers"]
    if me["ogre_distance"] < (35 if fit else 8):
        return "raid"
    quiet = not (me["enemies_near"] or me["besiegers"])
    return "hunt" if quiet and me["goblin_distance"] < 16 else "farm"


def _fight(me: Observation) -> str:
    """An archer backs away from a knight between shots."""
    if me["special_would_hit"]:
        return "special"
    chased = (me["class"], me["enemy_class"]) == ("archer", "knight") and me["enemy_distance"] < 5
    return "retreat" if chased and not me["blow_ready"] else "attack"


def _go_home(me: Observation) -> str:
    safe = me["enemy_distance"] > 14 and not (me["enemies_near"] or me["hurt"] or me["under_tower"])
    return "recall" if safe else "retreat"
