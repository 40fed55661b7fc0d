"""Every world takes every kind of brain, and its scene shows the same game."""

import pytest

from gameai import behaviour, machines
from gameai.fuzzy import FuzzyMachine, Variable
from gameai.learning import CounterPicker
from gameai.show.scenes.bridge import raid_scene
from gameai.show.scenes.fighter import bout_scene
from gameai.show.scenes.guard import watch_scene
from gameai.trees import Branch, Chance, Leaf
from gameai.worlds import wake
from gameai.worlds.bridge import raid
from gameai.worlds.fighter import fight
from gameai.worlds.guard import Rules, keep_watch
from gameai.worlds.moba import idle, play_match

SHORT = Rules(ticks=8)
KINDS = {  # each makes a brain that always takes this action, given a number that it can sense
    "function": lambda action, sense: lambda seen: action,
    "decision tree": lambda action, sense: Leaf(action),
    "machine": lambda action, sense: machines.Machine(
        [machines.State("Only", tick=machines.Do(action))], []
    ),
    "behaviour tree": lambda action, sense: behaviour.Do(action),
    "fuzzy machine": lambda action, sense: FuzzyMachine(
        [Variable(sense, 0, 1)], {"only": action}, f"if {sense} then only"
    ),
    "counter-picker": lambda action, sense: CounterPicker({}, action, watch=sense),
}


@pytest.mark.parametrize("always", KINDS.values(), ids=KINDS)
def test_every_world_takes_it(always):
    watch = keep_watch(guard := always("look", "health"), 1, SHORT)
    assert watch.over and watch.actions == ["look"] * 8
    assert watch_scene(guard, 1, SHORT).result == watch.summary

    played = raid(ranger := always("advance", "hearts"), 1)
    assert {turn.action for turn in played.turns} == {"advance"}
    assert raid_scene(ranger, 1).result == played.summary

    bout = fight(boxer := always("jab", "health"), boxer, 1, turns=3)
    assert bout.summary == "health 97 to 97 after 3 turns"
    assert bout_scene(boxer, boxer, 1, turns=3).result == bout.summary

    assert play_match(always("farm", "health"), idle, 1, ticks=3).actions[0] == ["farm"] * 3


def test_a_character_has_dice_for_its_seed_and_side():
    coin = Branch(Chance({"a": 1, "b": 1}), a="a", b="b")

    def tosses(*where):
        character = wake(coin, *where)
        return [character({}) for _ in range(30)]

    assert tosses(3, 0) == tosses(3, 0) != tosses(3, 1) != tosses(4, 1)
    assert tosses(3) == tosses(3) != tosses(4)


def test_the_wrong_do_is_named():
    with pytest.raises(TypeError, match=r"Import Do from gameai\.machines"):
        machines.State("Fight", tick=behaviour.Do("attack"))
    with pytest.raises(TypeError, match=r"Import Do from gameai\.behaviour"):
        behaviour.Invert(machines.Do("attack"))
