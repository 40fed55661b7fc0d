"""Marking one notebook: its answers run in one kernel, and are judged in another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gameai._words import count
from gameai.course.exercise import Exercise
from gameai.course.grading.judging import Judges, Mark
from gameai.course.isolation.notebook import LiveNotebook, Room
from gameai.course.notebooks import Cell

MAX_PROBLEMS = 10
DOUBTFUL = {
    "timeout": "ran out of time",
    "crash": "shut Python down or ran out of memory",
    "unusable": "has no answer that can be run",
}


class Marked(NamedTuple):
    marks: list[Mark]
    problems: list[str]  # with cells, in words
    doubts: list[str]  # reasons for a person to look


def total(scores: Sequence[float | None]) -> float | None:
    """None if any is missing, since part of a total would pass for a low mark."""
    known = [score for score in scores if score is not None]
    return round(sum(known), 2) if len(known) == len(scores) else None


def mark(room: Room, judges: Judges, sheet: str, cells: Sequence[Cell]) -> Marked:
    """Run the cells, then try each answer. Only `run` and the givens enter the student's kernel."""
    marks, doubts = [], list[str]()
    with LiveNotebook(room, sheet, cells) as notebook:
        for exercise in room.course.exercises(sheet):
            givens = judges.givens(sheet, exercise)
            outcomes = notebook.ask(exercise.variable, exercise.run, givens, exercise.seconds)
            marks.append(judges.judge(sheet, exercise, outcomes))
            doubts += _doubts(notebook, exercise, marks[-1])
        problems = list(map(str, notebook.problems))
    if problems and any(each.attempted and each.score != each.marks for each in marks):
        doubts.append(f"Marks were lost, and {count(len(problems), 'statement')} failed.")
    if len(problems) > MAX_PROBLEMS:
        problems[MAX_PROBLEMS:] = [f"And {len(problems) - MAX_PROBLEMS} more failed."]
    return Marked(marks, problems, doubts)


def _doubts(notebook: LiveNotebook, exercise: Exercise, mark: Mark) -> Iterator[str]:
    """Ways in which a lost mark may not be the answer's fault."""
    if mark.mishap in DOUBTFUL:
        yield f"{mark.name} {DOUBTFUL[mark.mishap]}."
    steps = notebook.definitions(exercise.variable)
    if mark.score != mark.marks and len({step.code.strip() for step in steps}) > 1:
        yield f"{exercise.variable} is defined more than once, last in cell {steps[-1].cell}."
