"""Marking one notebook: its cells and answers run in a fresh kernel, and are judged out here."""

import json
import re
import shutil
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import cloudpickle

from gameai._words import shorten
from gameai.course.attempt import START_SECONDS, Outcome
from gameai.course.catalogue import Course
from gameai.course.exercise import MISHAPS, Case, Exercise, Verdict
from gameai.course.kernel import Session
from gameai.course.notebooks import Cell

CELL_SECONDS = 30


class Marked(NamedTuple):
    verdicts: list[Verdict]
    problems: list[str]  # with cells, in words

    @property
    def score(self) -> float:
        return round(sum(verdict.score for verdict in self.verdicts), 2)

    @property
    def max_score(self) -> float:
        return sum(verdict.exercise.marks for verdict in self.verdicts)


def mark(
    course: Course,
    sheet: str,
    cells: Sequence[Cell],
    hidden: Mapping[str, Sequence[Case]],
    cell_seconds: float = CELL_SECONDS,
) -> Marked:
    """Run the cells in order, then try each answer on its public cases and its `hidden` ones."""
    with TemporaryDirectory(prefix="gameai-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, "exercises")
        folder.mkdir()
        if (data := course.root / "exercises/data").is_dir():
            shutil.copytree(data, folder / "data")
        with closing(Session(folder)) as session:
            failed = {}
            for number, cell in enumerate(cells, 1):
                if cell.kind == "code" and (problem := session.run(cell.source, cell_seconds)):
                    failed[f"Cell {number} failed: {shorten(problem, 200)}"] = cell.source
            verdicts = []
            for exercise in course.exercises(sheet):
                cases = [*exercise.cases, *hidden.get(exercise.name, ())]
                outcomes = _attempt(session, exercise, cases, Path(scratch, "job"))
                outcomes = outcomes or [_why_missing(exercise.variable, failed)] * len(cases)
                verdicts.append(exercise.verdict(cases, outcomes))
    return Marked(verdicts, list(failed))


def _attempt(session: Session, exercise: Exercise, cases: list[Case], job: Path) -> list[Outcome]:
    """The outcomes, or none if there is no answer. Only `run` and the givens enter the kernel."""
    givens = [case.given for case in cases]
    job.write_bytes(cloudpickle.dumps((exercise.variable, exercise.run, givens, exercise.seconds)))
    code = f"import gameai.course.attempt as _gameai; _gameai.serve({str(job)!r})"
    problem = session.run(code, START_SECONDS + exercise.seconds * len(cases), remember=False)
    try:
        outcomes = [Outcome(*outcome) for outcome in json.loads(job.read_bytes()) or ()]
        if len(outcomes) in (0, len(cases)) and all(
            o.kind in (*MISHAPS, "value") for o in outcomes
        ):
            return outcomes
    except (OSError, ValueError, TypeError):
        pass
    return [Outcome("unusable", problem)] * len(cases)


def _why_missing(variable: str, failed: Mapping[str, str]) -> Outcome:
    for problem, source in failed.items():
        if re.search(rf"^\s*(def {variable}\b|{variable}\s*=)", source, re.MULTILINE):
            return Outcome("unusable", problem)
    return Outcome("unusable", f"The notebook never defines `{variable}`.")
