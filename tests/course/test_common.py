"""The parts that several sheets' checks are made of."""

import subprocess
import sys

import pytest

from gameai.course import Case, Fault, Trial, by_hand, half_for, letters, within, without
from gameai.course.attempt import run_case
from gameai.geometry import grow
from gameai.search import Grid


def test_each_part_worked_by_hand_earns_its_share_and_keeps_its_secret():
    parts = [Case(name, 0.25, slips={"Too big.": 25}, point="Count again.") for name in "abcd"]
    exercise = by_hand(name="x", marks=4, variable="x", parts=parts, judge=within(0.01), hints=[])
    answer = {"a": 0.254, "b": 25, "c": 0.27, "d": "0.25"}
    verdict = exercise.verdict(parts, [run_case(exercise.run, answer, c.given) for c in parts])
    told = [trial.fault and (trial.fault.mistake, trial.fault.expected) for trial in verdict.trials]
    assert told == [None, ("Too big.", ""), ("Count again.", ""), ("Give a number.", "")]
    assert verdict.score == 1


def test_only_the_named_mistake_earns_half():
    faults = None, Fault("Late."), Fault("Lost."), Fault("Lost.")
    assert half_for("Late.")([Trial(None, None, fault) for fault in faults]) == 1.5 / 4


def test_letters_may_be_written_in_any_way():
    assert letters("a, b → c") == letters(["A", "b", "C"]) == "ABC"


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("gameai.search.Search", lambda: Grid("..").find_path((0, 0), (1, 0))),
        ("gameai.geometry.minkowski_sum", lambda: grow([(0, 0), (1, 0), (0, 1)], [(0, 0)])),
    ],
)
def test_switching_a_name_off_stops_what_is_built_on_it(name, use):
    with without(name), pytest.raises(RuntimeError, match="switched off"):
        use()
    assert use()


def test_a_check_loads_no_world_until_it_needs_one():
    code = "import sys, gameai.course; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "gameai.course" in loaded and not {"gameai.worlds", "numpy"} & set(loaded)
