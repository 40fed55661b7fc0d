"""The rules of the fighting game."""

from random import Random

import pytest

from gameai.trees import Below, Branch
from gameai.worlds.fighter.bout import MOVES, Bout, fight, strike
from gameai.worlds.fighter.players import (
    CLASSIFIER,
    COUNTER_PICKER,
    COUNTERS,
    HABITS,
    SCRIPTS,
    SPARRING_PARTNER,
    clumsy,
)
from gameai.worlds.fighter.rivals import rival, training_logs


@pytest.mark.parametrize(
    ("move", "reply", "distance", "result", "damage"),
    [
        ("jab", "jab", 4.1, "hit", 1),
        ("jab", "jab", 5, "hit", 1),
        ("jab", "jab", 4, "too close", 0),
        ("jab", "jab", 5.5, "too far", 0),
        ("jab", "evade back", 4.5, "evaded", 0),
        ("cross", "evade back", 4.5, "hit", 2),
        ("sidekick", "block", 4.5, "blocked", 0.5),
        ("sidekick", "low block", 4.5, "hit", 4),
        ("knee", "block", 4, "hit", 2),
        ("knee", "low block", 4, "blocked", 0.5),
        *[("haymaker", reply, 4.5, "hit", 10) for reply in ("block", "low block", "evade back")],
    ],
)
def test_a_blow(move, reply, distance, result, damage):
    assert strike(move, reply, distance) == (move, result, damage)


@pytest.mark.parametrize(
    ("start", "move", "end"),
    [
        (4, "push", 9),
        (4.5, "push", 4),
        (4, "jab", 4.5),
        (4.5, "back lunge", 10.5),
        (10, "forward lunge", 4),
        (4, "forward lunge", 1),
    ],
)
def test_footwork(start, move, end):
    bout = Bout()
    bout.distance = start
    bout.step(move, "block")
    assert bout.distance == end


def test_a_third_haymaker_is_too_tiring():
    bout = Bout()
    assert [bout.step("haymaker", "block")[0].result for _ in range(3)] == [
        "hit",
        "hit",
        "too tired",
    ]


def test_all_24_moves_treat_both_sides_alike_and_stay_in_bounds():
    dice = Random(0)
    assert len(MOVES) == 24
    for _ in range(30):
        bout, mirror = Bout(), Bout()
        while not bout.over:
            left, right = dice.choices(list(MOVES), k=2)
            assert bout.step(left, right) == mirror.step(right, left)[::-1]
            assert (seen := bout.observe(0)) == mirror.observe(1)
            assert (
                0 <= seen["stamina"] <= 100
                and seen["health"] >= 0
                and 1 <= seen["distance"] <= 10.5
            )


def test_a_combination_is_one_decision_and_equal_health_is_a_draw():
    bout = fight(lambda seen: "jab+cross", lambda seen: "jab + cross", 0, turns=4)
    assert [(e.signals["health"], e.combination) for e in bout.logs[0]] == [
        (100, "jab + cross"),
        (97, "jab + cross"),
    ]
    assert bout.over and bout.winner is None


def test_a_seed_fixes_the_bout():
    a, b, c = (fight(SCRIPTS["Pacer"], SPARRING_PARTNER, seed).logs for seed in (1, 1, 2))
    assert a == b != c


def test_a_tree_can_fight():
    tree = Branch(Below("stamina", 50), yes="block", no="haymaker")
    assert fight(tree, lambda seen: "block", 0).winner == 0


def test_the_counter_picker_stops_a_repeated_attack():
    assert set(COUNTERS) == set(MOVES)
    assert fight(lambda seen: "cross", COUNTER_PICKER, 0, turns=30).fighters[1].health >= 96


def test_the_classifier_knows_the_scripts_habits():
    assert all(CLASSIFIER.classify(c) == tactic for tactic in HABITS for c in HABITS[tactic])


def test_training_logs_show_all_of_a_rivals_routines():
    for seed in range(20):
        shown = {entry.combination for log in training_logs(rival(seed)) for entry in log}
        assert shown == {state.tick[0].action for state in rival(seed).states}


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        (lambda: fight(lambda seen: "jab + kros", COUNTER_PICKER, 0), "no move 'kros'"),
        (lambda: fight(lambda seen: None, COUNTER_PICKER, 0), "must give a move"),
        (lambda: Bout().step("Jab", "jab"), "Did you mean 'jab'"),
        (lambda: clumsy(SCRIPTS["Pacer"], 10), "from 0 to 1"),
        (lambda: clumsy(rival(1), 0.1), "needs a repertoire"),
    ],
)
def test_mistakes_are_explained(mistake, told):
    with pytest.raises((TypeError, ValueError), match=told):
        mistake()
