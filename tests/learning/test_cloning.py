"""Learning machines from the logs of scripted players, judged on other bouts."""

import subprocess
import sys
from collections import Counter
from itertools import pairwise, product
from random import Random

import pytest

from gameai.learning import Entry, fidelity, learn_machine, learn_triggers, overlap, steady
from gameai.machines import load_machine, save_machine
from gameai.worlds.fighter.bout import MOVES, fight
from gameai.worlds.fighter.players import (
    CLASSIFIER,
    HABITS,
    SCRIPTS,
    SPARRING_PARTNER,
    clumsy,
    spar,
)

classify = CLASSIFIER.classify
HELD_OUT = range(1000, 1020)
PAPER = ["Table III", "Table V", "Table VI"]
each_learner = pytest.mark.parametrize("learn", [learn_machine, learn_triggers])


@pytest.mark.parametrize("name", PAPER)
@pytest.mark.parametrize(("bouts", "one_hit"), [(1, "haymaker"), (5, "sidekick")])
def test_the_papers_strategies_are_recovered(name, bouts, one_hit):
    player = SCRIPTS[name]
    for first in range(0, 50, 5):
        clone = learn_machine(spar(player, range(first, first + bouts)), classify)
        assert list(clone.paths) == list(player.paths)
        for ours, theirs in zip(clone.transitions, player.transitions, strict=True):
            assert abs(ours.when.threshold - theirs.when.threshold) <= MOVES[one_hit].damage


@each_learner
def test_a_saved_clone_fights_the_same_bout(learn, tmp_path):
    clone = learn(spar(SCRIPTS["Table V"], range(10)), classify, favourites=True)
    save_machine(clone, tmp_path / "clone.json")
    assert spar(load_machine(tmp_path / "clone.json"), [1]) == spar(clone, [1])


def test_steady_finds_the_cheapest_story():
    dice = Random(0)
    for _ in range(100):
        labels, price = dice.choices("abc", k=dice.randint(0, 6)), dice.choice([0, 0.5, 1, 2.5])

        def cost(story, labels=labels, price=price):
            slips = sum(a != b for a, b in zip(story, labels, strict=True))
            return slips + price * sum(a != b for a, b in pairwise(story))

        assert cost(steady(labels, price)) == min(map(cost, product("abc", repeat=len(labels))))


@pytest.mark.parametrize("name", PAPER)
@pytest.mark.parametrize("slips", [0.1, 0.3])
def test_a_switch_cost_sees_through_slips(name, slips):
    player = SCRIPTS[name]
    logs, fresh = spar(clumsy(player, slips), range(5)), spar(player, HELD_OUT)
    plain, steadied = (learn_machine(logs, classify, switch_cost=cost) for cost in (0, 4.5))
    assert list(steadied.paths) == list(player.paths)
    assert fidelity(plain, player, fresh) < fidelity(steadied, player, fresh) > 0.95


@pytest.mark.parametrize(
    ("name", "signal"),
    [
        ("Table III", "health"),
        ("Pacer", "stamina"),
        ("Ranger", "distance"),
        ("Poacher", "enemy_move"),
    ],
)
def test_the_trigger_is_found(name, signal):
    player = SCRIPTS[name]
    logs, fresh = spar(player, range(10)), spar(player, HELD_OUT)
    clone = learn_triggers(logs, classify)
    assert [signal in way.trigger for way in clone.transitions] == [True, True]
    assert fidelity(clone, player, fresh) > 0.98
    assert signal == "health" or fidelity(learn_machine(logs, classify), player, fresh) < 0.85


def test_triggers_can_be_limited_to_some_signals():
    clone = learn_triggers(spar(SCRIPTS["Table V"], range(10)), classify, signals=["health"])
    assert fidelity(clone, SCRIPTS["Table V"], spar(SCRIPTS["Table V"], HELD_OUT)) > 0.97


@each_learner
@pytest.mark.parametrize("seed", range(5))
def test_a_clone_of_random_play_can_always_fight(learn, seed):
    clone = learn(spar(lambda seen: dict.fromkeys(MOVES, 1), range(seed, seed + 3)), classify)
    assert fight(clone, SPARRING_PARTNER, seed).over


def test_favourites_and_slips_keep_their_rates():
    player = clumsy(SCRIPTS["Table III"], 0.1)
    logs, fresh = spar(player, range(30)), spar(player, range(1000, 1100))
    clone = learn_machine(logs, classify, switch_cost=4.5, favourites=True)
    assert overlap(learn_machine(logs, classify), fresh) < 0.6 < 0.93 < overlap(clone, fresh)

    def rates(logs):
        usual = {combination for habits in HABITS.values() for combination in habits}
        thrown = Counter(
            e.combination if e.combination in usual else "slip" for log in logs for e in log
        )
        return {kind: times / thrown.total() for kind, times in thrown.items()}

    assert rates(spar(clone, range(2000, 2100))) == pytest.approx(rates(fresh), abs=0.025)


@each_learner
@pytest.mark.parametrize("decisions", [1, 20])
def test_one_tactic_gives_one_state(learn, decisions):
    clone = learn([[], [Entry({"health": 100 - n}, "jab") for n in range(decisions)]], classify)
    assert list(clone.paths) == ["Outer"] and clone.start()({"health": 1}) == {"jab": 1}


JAB = Entry({"health": 100, "mood": "calm"}, "jab")
DITHER = [Entry({"health": -n}, ["jab", "block"][n % 2]) for n in range(1000)]


@each_learner
@pytest.mark.parametrize(
    ("logs", "told"),
    [
        ([], "empty"),
        ([[]], "empty"),
        ([JAB], r"write \[log\]"),
        ([[JAB._replace(combination="jib")]], "no move 'jib'"),
    ],
)
def test_bad_logs_are_explained(learn, logs, told):
    with pytest.raises((TypeError, ValueError), match=told):
        learn(logs, classify)


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        (lambda: learn_machine([[JAB]], classify, signal="helth"), "Did you mean 'health'"),
        (lambda: learn_machine([[JAB]], classify, signal="mood"), "needs numbers"),
        (lambda: learn_machine([[JAB]], CLASSIFIER), "such as bayes.classify"),
        (lambda: learn_machine([[JAB]], classify, switch_cost=-1), "from 0 up"),
        (lambda: learn_machine([DITHER], classify), "Raise switch_cost"),
        (lambda: learn_triggers([[JAB]], classify, signals="health"), "in a list"),
    ],
)
def test_mistakes_are_explained(mistake, told):
    with pytest.raises((TypeError, ValueError), match=told):
        mistake()


def test_the_technique_loads_no_game_and_no_drawing():
    code = "import sys, gameai.learning; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"gameai.worlds", "gameai.show", "matplotlib"} & set(loaded)
