"""The MOBA's rules, and that they make a real game."""

import hashlib
import json
import pickle
import subprocess
import sys
from collections import Counter
from functools import cache
from statistics import mean, median

import pytest
from scipy.stats import binomtest

from gameai import behaviour, machines
from gameai.batch import run_tasks
from gameai.fuzzy import FuzzyMachine, Variable
from gameai.trees import Branch, Flag
from gameai.worlds import wake
from gameai.worlds.moba import ACTIONS, IllegalAction, Match, play_match
from gameai.worlds.moba.arena import ARENA
from gameai.worlds.moba.opponents import charger, idle, novice, random, regular, veteran


def pairs(brain, opponent, seeds):
    """Matches from both sides, each with the side that `brain` had."""
    tasks = [(seed, side) for seed in seeds for side in (0, 1)]

    def play(task):
        seed, side = task
        return play_match(*((opponent, brain) if side else (brain, opponent)), seed), side

    return list(run_tasks(play, tasks))


@cache
def mirror_matches():
    return list(run_tasks(lambda seed: play_match(veteran, veteran, seed), range(40)))


def staged(classes=("knight", "archer"), at=(-3, 3)):
    """A match whose heroes start at these places in the lane."""
    match = Match(0, classes)
    for hero, x in zip(match._field.heroes, at, strict=True):
        hero.at = (float(x), 0.0)
    return match


def steps(match, ticks, *actions):
    return [event for _ in range(ticks) for event in match.step(*actions)]


def test_a_pickled_match_plays_on_alike_on_any_python():
    match = Match(0)
    steps(match, 50, "farm", "farm")
    pickled = pickle.dumps(match)
    assert b"itertools" not in pickled  # they cannot be pickled from Python 3.14 on
    assert steps(pickle.loads(pickled), 100, "farm", "farm") == steps(match, 100, "farm", "farm")


def test_mirror_matches_come_out_even():
    wins = Counter(match.winner for match in mirror_matches())
    assert binomtest(wins[0], wins[0] + wins[1]).pvalue > 0.05


@pytest.mark.parametrize("kind", ["knight", "archer"])
@pytest.mark.parametrize("brain", [veteran, charger, random], ids=["veteran", "charger", "random"])
def test_without_luck_the_sides_see_exactly_the_same(brain, kind):
    match, characters = Match(0, (kind, kind), ticks=700), [wake(brain, 1, 0) for _ in "ab"]
    match._field.dice.random = lambda: 0.2
    while not match.over:
        seen = match.observe(0)
        assert seen == match.observe(1)
        actions = [character(seen) for character in characters]
        # Hit by both at once, the ogre would toss a coin.
        match.step(*(action.replace("raid", "hunt") for action in actions))
    assert match.winner is None and match.summary.startswith("a draw")


def test_a_typical_match_is_long_and_eventful_and_ends_with_a_fallen_core():
    matches = mirror_matches()
    assert mean("felled the core" in match.summary for match in matches) > 0.75
    assert median(match.tick for match in matches) >= 1000
    for kind in "level", "respawn", "kill", "ability", "neutral", "tower":
        assert median(sum(event.kind == kind for event in m.events) for m in matches) >= 2


@pytest.mark.parametrize(
    ("better", "worse", "seeds"),
    [
        (regular, idle, 4),
        (regular, random, 4),
        (regular, charger, 8),
        (regular, novice, 12),
        (veteran, regular, 12),
    ],
    ids=["idle", "random", "charger", "novice", "regular"],
)
def test_better_judgement_wins_clearly(better, worse, seeds):
    wins = sum(match.winner == side for match, side in pairs(better, worse, range(seeds)))
    assert binomtest(wins, 2 * seeds, alternative="greater").pvalue < 0.02


def test_the_statistics_agree_with_the_events_and_towers_fall_before_the_core():
    for match in mirror_matches():
        for side in 0, 1:
            kinds = [event.kind for event in match.events if event.side == side]
            fallen = [kind for kind in kinds if kind in ("tower", "core")]
            assert fallen == ["tower", "tower", "core"][: len(fallen)]
            counted = [kinds.count(kind) for kind in ("kill", "death", "level", "neutral")]
            kills, deaths, objectives, level, neutrals = match.stats(side)
            assert [kills, deaths, level - 1, neutrals] == counted and objectives == len(fallen)
            assert kills <= match.stats(1 - side).deaths


def test_a_match_replays_from_its_seed_and_actions():
    played, again = play_match(veteran, random, 6), Match(6)
    for actions in zip(*json.loads(json.dumps(played.actions)), strict=True):
        again.step(*actions)
    assert (again.units, again.events, again.over) == (played.units, played.events, True)


def test_a_match_is_the_same_on_every_machine():
    match = play_match(regular, charger, 2, ticks=600)
    record = json.dumps([match.units, match.events]).encode()
    assert hashlib.sha256(record).hexdigest()[:12] == "2ed47fe5ce56"


@pytest.mark.parametrize("seed", [2, 3])
def test_nobody_enters_a_wall_and_observations_stay_plain(seed):
    match, characters = Match(seed, ticks=500), [wake(random, seed, side) for side in (0, 1)]
    types, off_lane = {key: type(value) for key, value in match.observe(0).items()}, 0
    while not match.over:
        seen = [match.observe(0), match.observe(1)]
        assert {key: type(value) for key, value in seen[1].items()} == types
        errand = "raid" if match.tick < 130 else "hunt" if match.tick < 260 else None
        match.step(errand or characters[0](seen[0]), characters[1](seen[1]))
        off_lane += not seen[0]["in_lane"]
        for unit in match.units:
            assert 0 <= unit.health <= unit.max_health
            x, y = unit.position
            if abs(y) > 5:
                assert not any(a < x < c and b < y < d for a, b, c, d in ARENA.walls)
    assert off_lane > 20 and set(types.values()) == {int, float, bool, str}
    assert json.loads(json.dumps(seen, allow_nan=False)) == seen


def test_a_leap_lands_on_the_enemy_and_stuns():
    match = staged()
    assert match.observe(0)["special_would_hit"]
    [event] = match.step("special", "wait")
    assert str(event) == "Side 0 uses leap" and not match.observe(0)["special_ready"]
    steps(match, 4, "special", "retreat")
    knight, archer = match.units[:2]
    assert knight.position == archer.position == (3, 0) and archer.health < archer.max_health
    match.step("wait", "retreat")
    assert match.units[1].position == (4, 0)


def test_a_volley_slows_and_an_ability_out_of_reach_is_wasted():
    match = staged()
    match.step("wait", "special")
    match.step("retreat", "wait")
    assert match.units[0].position[0] == pytest.approx(-3.55)
    match = staged(at=(-5, 5))
    match.step("special", "special")
    assert match.observe(0)["health"] == 100 and not match.observe(1)["special_ready"]


@pytest.mark.parametrize(("other", "home"), [("wait", True), ("attack", False)])
def test_a_recall_is_broken_by_a_blow(other, home):
    match = staged()
    steps(match, 12, "recall", other)
    assert match.observe(0)["at_home"] == home


def test_a_tower_shoots_creeps_first_unless_its_hero_is_hit():
    match = staged(("archer", "archer"), at=(12, 17))
    match._field.creeps[0].append(match._field.new("brute", 0, (14.0, 0.0)))

    def tower():
        return next(unit for unit in match.units if unit.position == (16, 0))

    match.step("wait", "wait")
    assert tower().state == "shoot creep" and match.observe(0)["under_tower"]
    steps(match, 3, "attack", "wait")
    assert (tower().state, tower().target) == ("shoot hero", 0) and match.observe(0)["tower_on_me"]


def test_creeps_march_fight_and_besiege():
    match, states = Match(0), set()
    while not match.over and len(states) < 3:
        match.step("wait", "wait")
        states |= {unit.state for unit in match.units if unit.kind == "creep"}
    assert states == {"march", "fight", "siege"}


def test_a_dead_hero_cannot_act_and_comes_back_at_home():
    match = staged()
    match._field.heroes[0].health = 1
    assert [event.kind for event in match.step("wait", "attack")] == ["death", "kill"]
    assert match.units[0].state == "dead" and not match.observe(1)["enemy_alive"]
    assert [event.kind for event in steps(match, 58, "special", "wait")][-1] == "respawn"
    seen = match.observe(0)
    assert seen["at_home"] and seen["health"] == 100 and seen["special_ready"]


def test_slaying_the_ogre_brings_brutes():
    match = Match(0)
    match._field.ogre.health = 1
    match._field.ogre.hit_by_hero[0] = 999  # so that it does not heal
    events = steps(match, 125, "raid", "wait")
    assert "Side 0 slays the ogre" in map(str, events) and match.stats(0).level == 2
    assert [unit.side for unit in match.units if unit.kind == "brute"] == [0, 0]


def test_at_the_tick_limit_the_healthier_structures_win():
    assert play_match(idle, idle, 0, ticks=5).summary == "a draw after 5 ticks"
    match = play_match(idle, lambda me: "push", 0, ticks=80)
    assert match.summary == "side 1 won on points after 80 ticks"
    with pytest.raises(RuntimeError, match="is over"):
        match.step("wait", "wait")


@pytest.mark.parametrize(
    "brain",
    [
        lambda me: "farm",
        Branch(Flag("alive"), yes="farm", no="wait"),
        machines.Machine([machines.State("Farm", tick=machines.Do("farm"))], []),
        behaviour.RandomSelector(behaviour.Do("farm")),
        FuzzyMachine([Variable("alive", 0, 1)], ["wait", "farm"], "if alive then farm"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_every_kind_of_brain_can_play(brain):
    assert play_match(brain, lambda me: None, 0, ticks=2).actions == (["farm"] * 2, ["wait"] * 2)


@pytest.mark.parametrize(
    "action", ["atack", 3, ["farm"], b"farm", "x" * 10_000], ids=lambda value: type(value).__name__
)
def test_an_illegal_action_names_its_side_and_changes_nothing(action):
    match = Match(0)
    with pytest.raises(IllegalAction, match="Side 1's hero cannot") as caught:
        match.step("farm", action)
    assert pickle.loads(pickle.dumps(caught.value)).side == 1 and len(str(caught.value)) < 300
    assert (match.tick, match.actions, match.units) == (0, ([], []), Match(0).units)
    assert len(ACTIONS) == 10


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Match(0).step("atack", None), "Did you mean 'attack'"),
        (lambda: Match(None), "whole number"),
        (lambda: Match(0, "knight"), "for each side"),
        (lambda: Match(0, ("knight", "archr")), "Did you mean 'archer'"),
        (lambda: Match(0, ticks=0), "1 or more"),
        (lambda: Match(0).observe(2), "sides are 0"),
        (lambda: play_match(..., idle, 0), "Fill it in"),
        (lambda: play_match(idle, FuzzyMachine, 0), "is a class"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()


def test_the_game_loads_nothing_that_draws():
    code = "import sys, gameai.worlds.moba.opponents; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"gameai.show", "gameai.course", "matplotlib", "IPython"} & set(loaded)
