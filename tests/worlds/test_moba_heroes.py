"""The paper's heroes, and the experiment on them."""

import csv
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from cluster import dask_client
from scipy import stats

from gameai.behaviour import Do, Guard
from gameai.conditions import Flag
from gameai.worlds import wake
from gameai.worlds.moba import (
    HEROES,
    PAPER,
    Match,
    difference,
    play_match,
    run_experiment,
    summarise,
)
from gameai.worlds.moba.emotions import EmotionalHero, EmotionalSelector, reordering_hero
from gameai.worlds.moba.habits import glance
from gameai.worlds.moba.heroes import CALM, fuzzy_hero, plain_hero
from gameai.worlds.moba.opponents import charger, idle, random, regular
from gameai.worlds.moba.results import Row

IN_LANE = Match(0).observe(0) | {"at_home": False, "enemy_sheltered": False, "position": 0.0}
DUEL = IN_LANE | {"enemy_distance": 5.0}


def settled(hero, observation, ticks=60):
    me = wake(hero, 0, 0, record=True)
    return me, [me(observation) for _ in range(ticks)][-1]


@pytest.mark.parametrize(
    ("facts", "state", "action"),
    [
        ({"health": 10}, "defensive", "recall"),
        ({"tower_on_me": True, "under_tower": True}, "defensive", "retreat"),
        ({"creep_lead": -6, "enemies_near": 6}, "defensive", "defend"),
        ({"enemy_distance": 5.0, "level_lead": -3}, "defensive", "defend"),
        ({"enemy_distance": 5.0}, "aggressive", "attack"),
        ({"escort": 3}, "aggressive", "push"),
        ({"goblin_distance": 12.0}, "training", "hunt"),
    ],
)
def test_in_clear_cases_the_fuzzy_state_is_the_branch_of_the_tree(facts, state, action):
    machine, machine_does = settled(fuzzy_hero, IN_LANE | facts, 1)
    tree, tree_does = settled(plain_hero, IN_LANE | facts, 1)
    assert machine.state == state and machine_does == tree_does == action
    assert any(state in visit.node.name for visit in tree.trace)


def test_each_class_of_enemy_has_its_own_subtree():
    ready = DUEL | {"special_would_hit": True}
    assert settled(plain_hero, ready | {"enemy_class": "archer"})[1] == "special"
    assert settled(plain_hero, ready | {"enemy_class": "knight"})[1] == "attack"


def test_emotion_leaves_the_shape_of_the_tree_alone():
    def shape(tree):
        return [(at, type(node), len(node.children)) for at, node in tree.walk()]

    assert shape(EmotionalHero().tree) == shape(plain_hero)


@pytest.mark.parametrize("seed", [2, 3])
def test_with_no_reach_the_emotional_hero_is_the_plain_one(seed):
    def actions(hero):
        return play_match(hero, regular, seed, ticks=900).actions

    assert actions(EmotionalHero("none")) == actions(plain_hero) != actions(EmotionalHero())


@pytest.mark.parametrize(
    ("reach", "moved"),
    [("none", set()), ("engagement", {"nerve", "pursuit"}), ("everywhere", set(CALM))],
)
def test_emotion_moves_only_the_limits_that_it_reaches(reach, moved):
    me, _ = settled(EmotionalHero(reach), DUEL | {"enemy_hit_me": True})
    assert {limit for limit in CALM if me.blackboard[limit] != CALM[limit]} == moved
    assert me.blackboard["anger"] == me.emotions["anger"] > 0.9 and me.trace


def test_anger_keeps_a_hero_in_a_fight_and_fades_afterwards():
    losing = DUEL | {"health": 65, "health_lead": -30, "enemy_hit_me": True}
    assert settled(plain_hero, losing)[1] == "defend"
    assert settled(reordering_hero, losing)[1] == "attack"
    me, action = settled(EmotionalHero("engagement"), losing)
    assert action == "attack"
    assert [me(losing | {"enemy_hit_me": False}) for _ in range(60)][::59] == ["attack", "defend"]


def test_the_emotional_selector_tries_the_strongest_first_and_interrupts_the_other():
    tree = EmotionalSelector(fear=Do("flee"), anger=Guard(Flag("armed"), Do("fight")))
    me = tree.start({"fear": 0.5, "anger": 0.5, "armed": True}, record=True)
    assert (me({}), me({"anger": 0.6})) == ("flee", "fight")
    assert "flee interrupted" in map(str, me.trace)
    assert me({"armed": False}) == "flee"


def test_every_hero_beats_the_hopeless_ones():
    rows = run_experiment(HEROES, {"idle": idle, "random": random}, [2])
    assert len(rows) == 20 and all(row.won for row in rows)


def test_a_row_is_the_match_as_the_hero_saw_it():
    with ThreadPoolExecutor(1) as executor:
        _, row = run_experiment({"a": random}, {"b": charger}, [5], executor=executor)
    match = play_match(charger, random, 5)
    assert row[:-1] == ("a", "b", 5, 1, *match.stats(1)[:3], match.winner == 1, match.tick)
    assert 0 < row.habits.total() < match.tick  # the dead have no habits


def test_a_dask_cluster_gives_the_same_rows():
    sample = {"fuzzy": fuzzy_hero, "emotional": EmotionalHero()}, {"random": random}, [1]
    with dask_client() as client:
        assert run_experiment(*sample, executor=client.get_executor()) == run_experiment(*sample)


def made_up(hero, kills, habit=lambda seed: {"farm": 3, "push": 1}):
    def habits(seed):
        return Counter({(glance(DUEL), action): n for action, n in habit(seed).items()})

    return [
        Row(hero, "them", seed, side, n + side, 0, 0, n > 2, 100, habits(seed))
        for seed, n in enumerate(kills)
        for side in (0, 1)
    ]


def test_intervals_are_over_seeds_and_differences_are_paired():
    a, b = [1, 5, 2, 8], [0, 4, 2, 6]
    rows = made_up("a", a) + made_up("b", b)
    summary = summarise(rows)["a"]
    alone = stats.ttest_1samp([n + 0.5 for n in a], 0).confidence_interval()
    assert summary["kills"] == pytest.approx((4.5, *alone))
    assert str(summary["wins"]) == "0.50 (0.22 to 0.78)"
    paired = stats.ttest_rel(a, b).confidence_interval()
    assert difference(rows, "a", "b")["kills"] == pytest.approx((1, *paired))


def test_predictability_is_scored_on_matches_that_were_not_learnt_from():
    steady = summarise(made_up("a", [0] * 4))["a"]
    assert steady["predictability"].mean == steady["in_fights"].mean == 0.75
    fickle = made_up("a", [0] * 4, lambda seed: {"farm" if seed < 2 else "push": 1})
    assert summarise(fickle)["a"]["predictability"].mean == 0


def test_one_seed_gives_an_endless_interval():
    assert summarise(made_up("a", [1]))["a"]["kills"] == (1.5, -float("inf"), float("inf"))


def test_the_papers_totals():
    totals = {hero: tuple(map(sum, zip(*games, strict=True))) for hero, games in PAPER.items()}
    assert totals == {"fuzzy machine": (9, 10, 1, 0), "emotional tree": (4, 16, 2, 0)}


def test_the_command_prints_tables_and_writes_a_row_for_each_match(tmp_path):
    command = [sys.executable, "-m", "gameai.worlds.moba", "--seeds", "1", "--csv", "rows.csv"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    assert all(hero in done.stdout for hero in [*HEROES, *PAPER])
    assert "30/30" in done.stderr and "Warning" not in done.stderr
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text("utf-8").splitlines()))
    assert len(rows) == 30 and tuple(rows[0]) == Row._fields[:-1]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: EmotionalHero("engagment"), "Did you mean 'engagement'"),
        (lambda: EmotionalSelector(), "at least one child"),
        (lambda: run_experiment([plain_hero]), "by name"),
        (lambda: run_experiment(seeds=10), r"range\(10\)"),
        (lambda: difference(made_up("fuzzy", [1]), "fuzy", "fuzzy"), "Did you mean 'fuzzy'"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()
