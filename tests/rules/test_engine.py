"""Facts, rules and forward chaining, on examples small enough to work by hand."""

import copy
import re
from collections import Counter

import numpy as np
import pytest

from gameai.rules import Engine, Rule, all_matches, match


def texts(things):
    return list(map(str, things))


def test_a_fact_is_a_tuple_that_prints_as_its_sentence():
    written = ["health  Ann 22", ("health", "Ann", "22"), ("health", "Ann", np.float64(22))]
    facts = Engine([], [*written, "at -1.5 +2 1e3 nan 1_0 3rd ²"]).facts
    assert facts == [("health", "Ann", 22), ("at", -1.5, 2, 1000, "nan", "1_0", "3rd", "²")]
    assert str(facts[0]) == "health Ann 22"
    assert "health Ann 22.0" in facts and "health Ann" not in facts


def test_match():
    assert match("?x attacks ?y", "orc attacks Ann") == {"?x": "orc", "?y": "Ann"}
    assert match("red", "red") == {}
    assert match("?x heals ?x", "Bo heals Ann") is None
    assert match("?x attacks", "orc attacks Ann") is None
    bindings = {"?y": "Bo"}
    assert match("?x attacks ?y", "orc attacks Ann", bindings) is None
    assert bindings == {"?y": "Bo"}


def test_a_firing_reports_all_that_it_did():
    hit = Rule(
        "hit",
        when=["?foe attacks ?who", "health ?who ?hp", "?hp > 0"],
        then=[
            "retract ?foe attacks ?who",
            "retract health ?who ?hp",
            "retract nothing there",
            lambda who, hp, harm=5: ("health", who, hp - harm),
            lambda: None,
            "Ann is here",
            "say Who, ?who? Ow!",
        ],
    )
    engine = Engine(hit, "orc attacks Ann\nhealth Ann 22\nAnn is here", record=True)
    assert texts(engine.conflict_set) == ["hit (?foe = orc, ?who = Ann, ?hp = 22)"]
    firing = engine.step()
    assert firing.rule is hit and firing.bindings["?hp"] == 22
    assert texts(firing.facts) == texts(firing.retracted) == ["orc attacks Ann", "health Ann 22"]
    assert texts(firing.added) == ["health Ann 17"]
    assert firing.said == engine.said == ["Who, Ann? Ow!"]
    assert engine.step() is None and engine.history == [firing]
    assert engine.ask("health ?who ?hp") == [{"?who": "Ann", "?hp": 17}]


@pytest.mark.parametrize("strategy", ["order", "priority", "specificity", "recency", "random"])
def test_rules_made_only_of_negations(strategy):
    rules = [Rule("go", "not red", "say go"), Rule("wait", "not yellow", "say wait")]
    for seed in range(20):
        engine = Engine(rules, ["red"], strategy=strategy, seed=seed)
        assert engine.run() == 1 and engine.said == ["wait"]
    engine.retract("red")
    assert engine.run() == 1 and engine.said == ["wait", "go"]


def test_a_variable_that_only_a_negation_uses_means_anything():
    safe = Rule("safe", ["not ?foe attacks ?who", "hero ?who"], "?who is safe")
    engine = Engine(safe, ["hero Ann", "hero Bo", "orc attacks Ann", "imp attacks Ann"])
    engine.retract("orc attacks Ann")
    assert texts(engine.conflict_set) == ["safe (?who = Bo)"]
    engine.retract("imp attacks Ann")
    assert texts(engine.conflict_set) == ["safe (?who = Ann)", "safe (?who = Bo)"]


def test_comparisons_guard_functions_wherever_they_are_written():
    rule = Rule("r", [lambda n: 6 / n > 2, "?n > 0", "n ?n"], "ok ?n")
    facts = ["n 0", "n 2", "n 3", "n many"]
    found = [activation.bindings for activation in Engine(rule, facts).conflict_set]
    assert found == all_matches(rule, facts) == [{"?n": 2}]


@pytest.mark.parametrize(
    ("strategy", "expected"),
    [
        ("order", "first urgent fussy fresh"),
        ("priority", "urgent fresh first fussy"),
        ("specificity", "fussy first urgent fresh"),
        ("recency", "fresh urgent fussy first"),
        (["priority", "recency"], "fresh urgent fussy first"),
        (["specificity", "priority"], "fussy urgent fresh first"),
        (["order", "recency"], "first urgent fussy fresh"),
    ],
)
def test_strategies(strategy, expected):
    rules = [
        Rule("first", "a", "say first"),
        Rule("urgent", "b", "say urgent", priority=5),
        Rule("fussy", ["a", "b"], "say fussy"),
        Rule("fresh", "c", "say fresh", priority=5),
    ]
    engine = Engine(rules, ["a", "b", "c"], strategy=strategy)
    assert texts(engine.conflict_set) == expected.split()
    engine.run()
    assert engine.said == expected.split()


def test_a_random_choice_is_fair_however_long_a_match_has_waited():
    rules = [Rule(name, [], f"say {name}", priority=name != "d") for name in "abcd"]
    engine = Engine(rules, strategy=["priority", "random"], refraction=False, seed=1)
    for _ in range(4_500):
        engine.step()
    pairs = Counter(zip(engine.said, engine.said[1:], strict=False))
    assert len(pairs) == 9 and all(400 < n < 600 for n in pairs.values())


def test_refraction_lasts_until_the_match_stops_holding():
    engine = Engine(Rule("greet", ["sees ?x", "not asleep"], "say Hello, ?x"), "sees Ann")

    def firings_after(*changes):
        for change, fact in changes:
            change(fact)
        return engine.run()

    assert firings_after() == 1
    assert firings_after((engine.add, "sees Ann"), (engine.add, "raining")) == 0
    assert firings_after((engine.retract, "sees Ann"), (engine.add, "sees Ann")) == 1
    assert firings_after((engine.add, "asleep"), (engine.retract, "asleep")) == 1


def test_a_runaway_stops_at_the_limit_and_names_only_the_culprits():
    rules = [
        Rule("greet", [], "say Hello"),
        Rule("open", "not open", "open"),
        Rule("shut", "open", "retract open"),
    ]
    engine = Engine(rules, record=True)
    with pytest.raises(RuntimeError, match="limit of 100 firings") as error:
        engine.run(limit=100)
    assert set(re.findall(r'"(\w+)"', str(error.value))) == {"open", "shut"}
    assert len(engine.history) == 100 and engine.step().rule.name == "shut"


def test_the_default_limit_stops_a_rule_without_refraction():
    with pytest.raises(RuntimeError, match=r'100,000 firings.*"nag".*refraction off'):
        Engine(Rule("nag", "a", "b"), "a", refraction=False).run()


def test_a_run_may_use_the_whole_of_its_limit():
    assert Engine(Rule("r", "n ?n", "say ?n"), ["n 1", "n 2"]).run(limit=2) == 2


def test_an_error_in_a_function_names_the_rule_and_the_engine_can_go_on():
    engine = Engine(Rule("share", ["n ?n", lambda n: 6 / n > 1], "ok ?n"), ["n 0", "n 2"])
    with pytest.raises(ZeroDivisionError) as error:
        engine.run()
    assert error.value.__notes__ == ['This came from lambda(n=0) in rule "share".']
    engine.retract("n 0")
    assert engine.run() == 1


def test_a_copy_of_an_engine_is_independent():
    engine = Engine(Rule("r", ["n ?n", "not bad ?n"], "ok ?n"), ["n 1", "bad 2"])
    twin = copy.deepcopy(engine)
    engine.retract("bad 2")
    twin.add("n 2")
    assert twin.run() == 1 and "ok 1" not in engine.facts


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        (lambda: Rule("r", "sees ?enemy", "hit ?enmy"), "In rule \"r\".*Did you mean '.enemy'"),
        (lambda: Rule("r", "not sees ?x", "say ?x!"), r"\?x, which has no value"),
        (lambda: Rule("r", ["hp ?hp", lambda hps: hps], "a"), r"Did you mean '\?hp'"),
        (lambda: Rule("r", "?hp < 3", "a"), "no value"),
        (lambda: Rule("r", "a", "retract b ?x"), "no value"),
        (lambda: Rule("r", ["not a ?x", "not b ?x"], "c"), "Two negations"),
        (lambda: Rule("r", ["hp ?hp", "?hp<3"], "a"), "spaces round"),
        (lambda: Rule("r", ["hp ?hp", "hp < 3"], "a"), r"Is a \? missing"),
        (lambda: Rule("r", ["hp ?hp", "?hp = 3"], "a"), "not a comparison"),
        (lambda: Rule("r", ["hp ?hp", "not ?hp < 3"], "a"), "not a comparison"),
        (lambda: Rule("r", "hp ?hp", "hp ?hp - 1"), "arithmetic"),
        (lambda: Rule("r", "a", "not a"), '"retract" or "say" begins an action'),
        (lambda: Rule("r", "not", "a"), "at least one word"),
        (lambda: Rule("r", [["a", "b"]], "c"), "Write a sentence as text"),
        (lambda: Rule("r", "a"), "does nothing"),
        (lambda: Rule("r", "a", "b", "high"), "priority must be a number"),
        (lambda: Rule(["a"], ["b"]), "begins with its name"),
        (lambda: Engine(["a"]), "made with Rule"),
        (lambda: Engine([Rule("r", "a", "b")] * 2), "Two rules"),
        (lambda: Engine([], strategy="recent"), "Did you mean 'recency'"),
        (lambda: Engine([], "?x flees"), "is a variable"),
        (lambda: Engine([], "not red"), "taken to be false"),
        (lambda: Engine([], [("a b", "c d")]), "one word"),
        (lambda: Engine([], [("a", True)]), "one word"),
        (lambda: Engine([], [("a", float("nan"))]), "finite number"),
        (lambda: Engine([], "Ann flees").retract("Ann flee"), "Did you mean 'Ann flees'"),
        (lambda: Engine([]).run(limit=0), "whole number"),
        (lambda: Engine(Rule("r", [], lambda: 3)).run(), "3 is neither"),
    ],
)
def test_mistakes_are_explained(mistake, told):
    with pytest.raises((TypeError, ValueError), match=told):
        mistake()
