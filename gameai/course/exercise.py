"""An exercise, and the half of its check that judges. `attempt.py` is the half that runs."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from gameai._words import shorten
from gameai.course.attempt import Outcome, Run


@dataclass(frozen=True)
class Case:
    """One trial. Only `given` ever reaches the student's code.

    `about` describes it to the student. `slips` maps a likely mistake to what it would give.
    `point` is what to say of any other wrong result: the one thing that the case is there to test.
    """

    given: Any
    expected: Any = None
    about: str = ""
    slips: Mapping[str, Any] = field(default_factory=dict)
    point: str = ""


@dataclass(frozen=True)
class Fault:
    """What went wrong on a case.

    `mistake` is a fixed sentence. It alone is shown for a hidden case, so it must hold nothing
    from the case or from the answer. `picture` makes something for a notebook to display.
    `replay` does too, from the answer itself. It runs in the notebook with no time limit, so give
    it only for an answer that is known to finish.
    """

    mistake: str
    expected: str = ""
    got: str = ""
    picture: Callable[[], object] | None = None
    replay: Callable[[Any], object] | None = None

    def drawn(self, answer: Any) -> object:
        return self.replay(answer) if self.replay else self.picture and self.picture()


class Trial(NamedTuple):
    case: Case
    outcome: Outcome
    fault: Fault | None


def same(a: Any, b: Any) -> bool:
    """Equality of plain data, allowing for rounding in floats."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, int | float) and isinstance(b, int | float):
        return math.isclose(a, b, abs_tol=1e-6)
    return bool(a == b)


def compare(case: Case, got: Any) -> Fault | None:
    """The usual judge: is it what was expected, and if not, is it a known slip?"""
    if same(got, case.expected):
        return None
    slips = (mistake for mistake, result in case.slips.items() if same(got, result))
    if isinstance(case.expected, tuple) and isinstance(got, list):
        got = tuple(got)  # as it was before it became plain data
    unknown = case.point or "The result is wrong."
    if got is None and not case.point:
        unknown = "It gave None. Is a `return` missing?"
    elif _kind(got) != _kind(case.expected) and not (case.point and None in (got, case.expected)):
        unknown = f"It should give {_kind(case.expected)}, but gave {_kind(got)}."
    return Fault(next(slips, unknown), brief(case.expected), brief(got))


def _kind(value: Any) -> str:
    names = {str: "a string", int: "a number", float: "a number", type(None): "None"}
    return names.get(type(value), f"a {type(value).__name__}")


def brief(value: Any) -> str:
    """Plain data as a student would like to read it."""

    def rounded(item: Any) -> Any:
        if isinstance(item, dict):
            return {key: rounded(inner) for key, inner in item.items()}
        if isinstance(item, list):
            parts = [rounded(inner) for inner in item]
            is_point = len(item) == 2 and all(isinstance(part, int | float) for part in item)
            return tuple(parts) if is_point and item is not value else parts  # as it surely began
        return round(item, 6) if isinstance(item, float) else item

    return shorten(repr(rounded(value)), 300)


def all_or_nothing(trials: Sequence[Trial]) -> float:
    return float(not any(trial.fault for trial in trials))


def by_parts(trials: Sequence[Trial]) -> float:
    return sum(not trial.fault for trial in trials) / len(trials)


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """`run(answer, given)` returns plain data; `judge(case, data)` returns a `Fault` or None.

    List the public `cases` smallest first. `credit` turns the trials into a share of the marks.
    `seconds` is the time allowed for one case.
    """

    name: str
    marks: float
    variable: str
    cases: Sequence[Case]
    run: Run
    hints: Sequence[str]
    judge: Callable[[Case, Any], Fault | None] = compare
    credit: Callable[[Sequence[Trial]], float] = all_or_nothing
    seconds: float = 5

    def __post_init__(self) -> None:
        if not (self.name.isidentifier() and self.variable.isidentifier()):
            raise ValueError(f"{self.name!r} and {self.variable!r} must both be Python names.")
        if not (self.cases and self.marks > 0):
            raise ValueError(f"The exercise {self.name!r} needs at least one case, and some marks.")

    def verdict(self, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> "Verdict":
        trials = [Trial(c, o, self._fault(c, o)) for c, o in zip(cases, outcomes, strict=True)]
        return Verdict(self, trials)

    def _fault(self, case: Case, outcome: Outcome) -> Fault | None:
        if outcome.kind != "value":
            return Fault(MISHAPS[outcome.kind], got=str(outcome.value or ""))
        try:
            return self.judge(case, outcome.value)
        except Exception:  # so that no judge need foresee every kind of nonsense
            return Fault(MISHAPS["misfit"], got=brief(outcome.value))


MISHAPS = {
    "blank": "This part is not filled in yet.",
    "error": "The answer raised an error.",
    "misfit": "The answer, or what it gives, is not of the kind that was asked for.",
    "timeout": "The answer did not finish in time. Look for a loop that never ends.",
    "crash": "The answer shut Python down, or ran out of memory.",
    "unusable": "The answer could not be picked up and run.",
}


class Verdict(NamedTuple):
    exercise: Exercise
    trials: list[Trial]

    @property
    def attempted(self) -> bool:
        return any(trial.outcome.kind != "blank" for trial in self.trials)

    @property
    def failure(self) -> Trial | None:
        """The first case that failed, which is the smallest."""
        return next((trial for trial in self.trials if trial.fault), None)

    @property
    def score(self) -> float:
        return round(self.exercise.marks * self.exercise.credit(self.trials), 2)


class Wrong(NamedTuple):
    """A realistic wrong answer, and some words that its feedback must contain."""

    answer: Any
    told: str


class Hidden(NamedTuple):
    """The instructor's side of an exercise. `cases(dice)` draws the hidden cases."""

    wrong: Sequence[Wrong]
    cases: Callable[[Random], Sequence[Case]] = lambda dice: []
