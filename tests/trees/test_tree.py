import math
import pickle
from collections import Counter
from itertools import groupby

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gameai.trees import (
    Angle,
    Ask,
    Bands,
    Below,
    Branch,
    Chance,
    Flag,
    Leaf,
    Memory,
    Nearer,
    OneOf,
    expected_tests,
)
from gameai.worlds.soldier import scattered, sense

SOLDIER = Branch(
    Flag("visible"),
    yes=Branch(
        Nearer("enemy", 10),
        yes="attack",
        no=Branch(Angle("enemy", "facing", 45, 180), yes="move", no="attack"),
    ),
    no=Branch(Flag("audible"), yes="creep", no="nothing"),
)
HEALTH = Bands("x", [30, 70], ["low", "medium", "high"])


def coin(hold):
    return Branch(Chance({"a": 1, "b": 1}, hold), a="left", b="right")


def test_the_soldier_agrees_with_his_orders_written_as_ifs():
    decisions = set()
    for x, y in scattered(1000, seed=0):
        seen = sense((x, y))
        if not seen["visible"]:
            expected = "creep" if seen["audible"] else "nothing"
        else:
            expected = "attack" if x * x + y * y < 100 or abs(x) < y else "move"
        assert SOLDIER.decide(seen) == expected
        decisions.add(expected)
    assert len(decisions) == 4


def test_an_explanation_gives_each_test_with_its_evidence():
    assert str(SOLDIER.explain(sense((3, 4)))) == (
        "visible? yes → enemy nearer than 10 m? yes (5.0 m away) → attack"
    )


@pytest.mark.parametrize(
    ("test", "value", "answer"),
    [
        (Flag("x"), np.True_, "yes"),
        (Below("x", 5), 5, "no"),
        (Below("x", 5), np.float32(4.5), "yes"),
        (HEALTH, 29.9, "low"),
        (HEALTH, 30, "medium"),
        (HEALTH, 70, "high"),
        (Nearer("x", 5), (3, 4), "no"),
        (Nearer("x", 3.1), np.array([1, 2, 2]), "yes"),
        (Angle("x", "up", 45, 90), (7, 7), "yes"),
        (Angle("x", "up", 0, 45), (-7, 7), "yes"),
        (Angle("x", "up", 1, 180), (0, 0), "no"),
        (OneOf("x", ["1", "2"]), 2, "2"),
        (Ask("odd?", lambda seen: seen["x"] % 2), 3, "yes"),
    ],
)
def test_each_kind_of_test_at_its_edges(test, value, answer):
    tree = Branch(test, {each: each for each in test.answers})
    assert tree.decide({"x": value, "up": (0, 1)}) == answer


@given(st.integers(-179, 180), st.integers(0, 359), st.floats(0.01, 1000))
def test_angle_recovers_the_turn_between_two_vectors(turn, start, length):
    a, b = math.radians(start), math.radians(start + turn)
    seen = {"a": (math.cos(a), math.sin(a)), "b": (length * math.cos(b), length * math.sin(b))}
    assert Angle("a", "b", abs(turn), abs(turn)).answer(seen) == "yes"


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Branch(Flag("x"), yes="a"), "no branch for the answer 'no'"),
        (lambda: Branch(Flag("x"), Yes="a", no="b"), "Did you mean 'yes'"),
        (lambda: Branch("x", yes="a", no="b"), "starts with a test"),
        (lambda: Branch(Flag("x"), yes=Flag("y"), no="b"), "needs a Branch"),
        (lambda: Bands("x", [70, 30], "abc"), "must rise"),
        (lambda: Bands("x", [30], "abc"), "make 2 bands"),
        (lambda: Below("x", "5"), "needs a number"),
        (lambda: OneOf("x", "sword"), "needs a list"),
        (lambda: Angle("x", "y", 90, 270), "<= 180"),
        (lambda: Chance(0.5), "a weight for each answer"),
        (lambda: Chance({"a": -1, "b": 2}), "not negative"),
        (lambda: Chance({"a": 1}, hold=0), "1 or more"),
        (lambda: coin(1).decide({}), "needs dice"),
        (lambda: SOLDIER.decide({"visable": True}), "Did you mean 'visable'"),
        (lambda: SOLDIER.decide({"visible": "no"}), "needs True or False"),
        (lambda: SOLDIER.decide({"visible": True, "enemy": 4}), "needs a vector"),
        (lambda: SOLDIER.decide({"visible": True, "enemy": None}), "whether it is known"),
        (lambda: Ask("q", lambda seen: None).answer({}), "`return` missing"),
    ],
)
def test_mistakes_are_named(build, message):
    with pytest.raises((TypeError, ValueError), match=message):
        build()


def test_depth_is_limited():
    tree = Leaf("end")
    with pytest.raises(ValueError, match="at most 250"):
        for _ in range(251):
            tree = Branch(Flag("x"), yes=tree, no=tree)
    assert tree.size == (250, 1)
    assert len(tree.to_networkx()) == 251


def test_a_tree_cannot_be_changed_but_can_be_pickled():
    with pytest.raises(AttributeError):
        SOLDIER.test = Flag("audible")
    with pytest.raises(TypeError):
        SOLDIER.branches["yes"] = Leaf("sing")
    assert pickle.loads(pickle.dumps(SOLDIER)).decide(sense((12, 5))) == "move"


def test_a_shared_subtree_is_one_node_of_the_graph():
    shared = Branch(Flag("tank"), yes="flee", no="attack")
    graph = Branch(Flag("near"), yes=shared, no=shared).to_networkx()
    assert (len(graph), graph.in_degree(shared)) == (4, 2)
    assert nx.is_arborescence(SOLDIER.to_networkx())
    assert nx.dag_longest_path_length(SOLDIER.to_networkx()) == SOLDIER.depth == 3
    labels = [label for _, label in SOLDIER.to_networkx(max_depth=1).nodes(data="label")]
    assert labels == ["visible?", "… 2 tests", "… 1 test"]


def test_expected_tests_weights_paths_by_how_often_they_are_taken():
    assert expected_tests(SOLDIER, [sense((3, 4))] * 3 + [sense((12, 5))]) == 2.25


def test_chance_follows_its_weights():
    tree, memory = Branch(Chance({"a": 3, "b": 1, "c": 0}), a="a", b="b", c="c"), Memory(1)
    tally = Counter(tree.decide({}, memory) for _ in range(4000))
    assert tally["c"] == 0
    assert tally["a"] == pytest.approx(3000, abs=100)


def test_a_choice_is_held_for_exactly_its_time_and_by_each_character_apart():
    tree, alone, first, second = coin(7), Memory(1), Memory(1), Memory(2)
    expected = [tree.decide({}, alone) for _ in range(700)]
    lengths = {len(list(run)) for _, run in groupby(expected)}
    assert min(lengths) == 7 and all(length % 7 == 0 for length in lengths)
    together = [(tree.decide({}, first), tree.decide({}, second)) for _ in range(700)]
    assert [a for a, _ in together] == expected != [b for _, b in together]


def test_an_interruption_drops_the_held_choice():
    tree, memory = Branch(Flag("alarm"), yes="fight", no=coin(100)), Memory(1)
    why = [tree.explain({"alarm": alarm}, memory) for alarm in (False, False, True, False)]
    assert [w.steps[-1].evidence for w in why] == ["a new roll", "held", "", "a new roll"]
