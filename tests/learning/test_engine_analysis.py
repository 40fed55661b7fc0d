import pytest

from gameai.learning.engine import (
    Brain,
    Contestant,
    Result,
    balance,
    ladder,
    outmatched,
    rank,
    rooms_by_rank,
    suspect_items,
    win_rates,
)

LEAGUE = {
    ("ace", "fair"): Result(100, 0, 0, 900, 0),
    ("good", "ace"): Result(0, 100, 0, 0, 900),
    ("ace", "dud"): Result(100, 0, 0, 900, 0),
    ("fair", "good"): Result(30, 60, 10, 300, 600),
    ("dud", "fair"): Result(0, 50, 50, 50, 450),
    ("dud", "good"): Result(0, 100, 0, 0, 900),
}


def survey(**wins):
    """For each build, the duels out of 100 that it wins against monsters m0, m1 and so on."""
    return {
        (f"m{n}", build): Result(100 - won, won)
        for build, found in wins.items()
        for n, won in enumerate(found)
    }


def test_the_interval_is_wilsons():
    assert Result(20, 70, 10).interval == pytest.approx((0.13337, 0.28883), abs=1e-5)
    assert str(Result(0, 10)) == "0.0% (0.0% to 27.8%)"


def test_standings_count_both_sides_and_drop_and_flag():
    table = [(s.name, s.result.wins, s.points, s.verdict) for s in rank(LEAGUE)]
    assert table == [
        ("ace", 300, 9, "flagged"),
        ("good", 160, 5, "kept"),
        ("fair", 80, 2.5, "kept"),
        ("dud", 0, 50 / 300, "dropped"),
    ]
    assert rooms_by_rank(rank(LEAGUE), 2) == ["fair", "good"]
    with pytest.raises(ValueError, match="Cannot fill 3 rooms from 2 suitable monsters"):
        rooms_by_rank(rank(LEAGUE), 3)


def test_an_item_is_judged_only_against_those_without_it_and_only_on_enough_duels():
    kits = {"a": ("axe", "hat"), "b": ("axe", "axe"), "c": ("hat",)}
    everyone = [Contestant(name, kit, Brain({})) for name, kit in kits.items()]
    results = {("a", "b"): Result(50, 50), ("a", "c"): Result(99, 1), ("c", "b"): Result(2, 98)}
    assert suspect_items(results, everyone) == {"axe": Result(197, 3)}
    assert suspect_items({("a", "c"): Result(3, 0)}, everyone) == {}


def test_a_ladder_rises_and_leaves_out_the_hopeless_and_the_unbeatable():
    rates = {"a": 0.0, "b": 0.39, "c": 0.22, "d": 0.27, "e": 0.6, "f": 1.0}
    assert [pick.monster for pick in ladder(rates, 3)] == ["c", "d", "b"]
    assert [pick.target for pick in ladder(rates, 3)] == pytest.approx([0.1, 0.25, 0.4])
    assert [pick.monster for pick in ladder(rates, 2, ceiling=0.3)] == ["c", "d"]
    assert [pick.rate for pick in ladder({"a": 0.02, "b": 0.05}, 2)] == [0.02, 0.05]
    with pytest.raises(ValueError, match="Cannot fill 5 rooms from 4"):
        ladder(rates, 5)
    with pytest.raises(ValueError, match="from 0 to 1"):
        ladder(rates, 2, entrance=10, end=40)


def test_win_rates_pool_the_builds_and_a_hopeless_build_is_named():
    results = survey(thief=[90, 60], peasant=[50, 10])
    assert win_rates(results, ["thief", "peasant"]) == {"m0": 0.3, "m1": 0.65}
    assert outmatched(results) == ["peasant"]
    with pytest.raises(ValueError, match="Did you mean 'thief'"):
        win_rates(results, ["theif"])


def test_balance_aims_for_the_average_if_every_build_can_reach_it():
    recorded = {"thief": 0.98, "wizard": 0.80}
    picks = balance(survey(thief=[98, 89, 99], wizard=[80, 60, 90]), recorded)
    assert {build: pick.monster for build, pick in picks.items()} == {"thief": "m1", "wizard": "m2"}
    picks = balance(survey(thief=[98, 95, 99], wizard=[89, 70, 96]), recorded)
    assert [pick.rate for pick in picks.values()] == [0.95, 0.96]
    with pytest.raises(ValueError, match="from 0 to 1"):
        balance(survey(thief=[98]), {"thief": 98})
