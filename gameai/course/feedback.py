"""`check` and `hint`, and the words in which a verdict is given."""

import html
import os
import sys
from collections import Counter
from typing import Any, NamedTuple

from gameai._blame import describe
from gameai._words import count
from gameai.course.attempt import attempt
from gameai.course.catalogue import Course, CourseError
from gameai.course.exercise import Verdict, brief

GRADING = "GAMEAI_GRADING"  # set in a grading kernel, which must not load expected values
_hints_given: Counter[str] = Counter()


class Note(NamedTuple):
    headline: str
    colour: str = "#7f8791"
    details: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        rows = (f"  {name}: {text}".replace("\n", "\n    ") for name, text in self.details)
        return "\n".join([self.headline, *rows])

    def html(self) -> str:
        rows = "".join(
            f'<div style="white-space:pre-wrap"><b>{name}:</b> {html.escape(text)}</div>'
            for name, text in self.details
        )
        look = f"border-left:4px solid {self.colour};background:{self.colour}18;padding:6px 12px"
        return f'<div style="{look}"><b>{html.escape(self.headline)}</b>{rows}</div>'


def check(name: str, answer: Any) -> None:
    """Try an answer on an exercise's public cases, and say how it did. It never raises."""
    if GRADING in os.environ:
        return
    try:
        exercise = Course.find().exercise(str(name))
        givens = [case.given for case in exercise.cases]
        outcomes = attempt(exercise.run, answer, givens, exercise.seconds)
        verdict = exercise.verdict(exercise.cases, outcomes)
        _show(explain(verdict))
        fault = verdict.failure and verdict.failure.fault
        if fault and _in_notebook() and (picture := fault.drawn(answer)):
            sys.modules["IPython.display"].display(picture)
    except (Exception, KeyboardInterrupt) as error:
        _apologise(error)


def hint(name: str) -> None:
    """Show one more hint for an exercise than last time."""
    if GRADING in os.environ:
        return
    try:
        hints = Course.find().exercise(str(name)).hints
    except CourseError as error:
        return _apologise(error)
    shown = _hints_given[name] = min(_hints_given[name] + 1, len(hints))
    more = "Run this again for another." if shown < len(hints) else "There are no more."
    details = tuple((f"Hint {n}", text) for n, text in enumerate(hints[:shown], 1))
    return _show(
        Note(f"{name}: {shown} of {count(len(hints), 'hint')}. {more}", "#2b7fdb", details)
    )


def explain(verdict: Verdict) -> Note:
    """A verdict in words. Cases after the exercise's own are hidden, and stay so."""
    name, trials = verdict.exercise.name, verdict.trials
    if not verdict.attempted:
        return Note(f"○ {name}: not attempted.")
    if not (trial := verdict.failure):
        return Note(f"✓ {name}: passed {count(len(trials), 'case')}.", "#15966a")
    assert trial.fault
    passed = sum(not each.fault for each in trials)
    details = {"Case": "a hidden one"}
    if any(each.fault for each in trials[: len(verdict.exercise.cases)]):
        details = {
            "Case": trial.case.about or brief(trial.case.given),
            "Expected": trial.fault.expected,
            "Got": trial.fault.got,
            "Printed": trial.outcome.printed.rstrip(),
        }
    details["What went wrong"] = trial.fault.mistake
    shown = tuple((label, text) for label, text in details.items() if text)
    return Note(f"✗ {name}: passed {passed} of {count(len(trials), 'case')}.", "#dd4545", shown)


def _apologise(error: BaseException) -> None:
    cause = str(error) if isinstance(error, CourseError) else describe(error)
    _show(Note("That did not work.", "#d96f00", (("Cause", cause),)))


def _in_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


def _show(note: Note) -> None:
    if _in_notebook():
        bundle = {"text/plain": str(note), "text/html": note.html()}
        sys.modules["IPython.display"].display(bundle, raw=True)
    else:
        encoding = sys.stdout.encoding or "utf-8"
        print(str(note).encode(encoding, "replace").decode(encoding))
