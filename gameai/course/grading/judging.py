"""Judging what an answer gave, in a kernel that has never held a student's code.

A judge is written for sensible data, so it too runs under limits of time and memory.
"""

import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from functools import cache
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

import cloudpickle

from gameai.course.attempt import Outcome, fix_chance
from gameai.course.catalogue import Course, CourseError
from gameai.course.exercise import Case, Exercise
from gameai.course.feedback import explain
from gameai.course.isolation.kernel import Kernel, Stopped
from gameai.course.isolation.limits import Limits
from gameai.course.isolation.notebook import Room

JUDGE_SECONDS = 60  # for all the cases of one exercise


class Mark(NamedTuple):
    """How one exercise went. Nothing here tells of a hidden case."""

    name: str
    marks: float
    score: float | None  # none if it could not be judged
    headline: str
    details: Sequence[Sequence[str]] = ()
    attempted: bool = True
    mistake: str = ""
    mishap: str = ""  # the kind of the first outcome that failed without giving a value


class Judges:
    """As many judging kernels as are needed at once. Without a seed there are no hidden cases."""

    def __init__(self, room: Room, seed: int | None) -> None:
        self._room, self._seed = room, seed
        self._idle = SimpleQueue[Kernel]()
        self._givens: dict[str, list[Any]] = {}

    def givens(self, sheet: str, exercise: Exercise) -> list[Any]:
        """Those of the public cases, then the hidden. Drawn out here, sets would vary in order."""
        if exercise.name not in self._givens:
            try:
                packed = self._call(_givens, sheet, exercise.name)
            except Stopped as stop:
                raise CourseError(f"The cases of {exercise.name} cannot be drawn: {stop}") from None
            self._givens[exercise.name] = pickle.loads(b64decode(packed))
        return self._givens[exercise.name]

    def judge(self, sheet: str, exercise: Exercise, outcomes: list[Outcome]) -> Mark:
        try:
            return Mark(*self._call(_judge, sheet, exercise.name, outcomes))
        except Stopped:
            headline = f"? {exercise.name}: what the answer gave could not be judged."
            return Mark(exercise.name, exercise.marks, None, headline)

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()

    def _call(self, job: Callable[..., Any], *arguments: Any) -> Any:
        """A kernel is used again unless the job stops it."""
        try:
            kernel = self._idle.get_nowait()
        except Empty:
            kernel = Kernel(Limits(), cancel=self._room.cancel)
        result = kernel.call(job, self._room.course, self._seed, *arguments, seconds=JUDGE_SECONDS)
        self._idle.put(kernel)
        return result


@cache
def _trials(course: Course, seed: int | None, sheet: str) -> dict[str, tuple[Exercise, list[Case]]]:
    """Each exercise with its cases, which must come out the same in every kernel."""
    fix_chance()
    hidden = {} if seed is None else course.hidden_cases(sheet, seed)
    return {e.name: (e, [*e.cases, *hidden.get(e.name, ())]) for e in course.exercises(sheet)}


def _givens(course: Course, seed: int | None, sheet: str, name: str) -> str:
    _, cases = _trials(course, seed, sheet)[name]
    return b64encode(cloudpickle.dumps([case.given for case in cases])).decode()


def _judge(
    course: Course, seed: int | None, sheet: str, name: str, outcomes: list[Outcome]
) -> Mark:
    exercise, cases = _trials(course, seed, sheet)[name]
    verdict = exercise.verdict(cases, outcomes)
    note, failure = explain(verdict), verdict.failure
    mistake = failure.fault.mistake if failure and failure.fault and verdict.attempted else ""
    mishap = next((outcome.kind for outcome in outcomes if outcome.kind != "value"), "")
    details = [(label, text[:5000]) for label, text in note.details]
    told = note.headline, details, verdict.attempted, mistake, mishap
    return Mark(name, exercise.marks, verdict.score, *told)
