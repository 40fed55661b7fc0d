"""A student's notebook, run to the end whatever it does, and kept alive to be asked for answers."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event
from typing import Any, NamedTuple, Self

from gameai.course.attempt import START_SECONDS, Outcome, Run
from gameai.course.catalogue import Course, CourseError
from gameai.course.exercise import MISHAPS
from gameai.course.isolation import inside
from gameai.course.isolation.kernel import Kernel, Overtime, Stopped
from gameai.course.isolation.limits import OUT_OF_MEMORY, Limits
from gameai.course.isolation.sandbox import Sandbox
from gameai.course.isolation.steps import Step, split
from gameai.course.notebooks import Cell, defined_in, read_cells

MAX_STEPS = 5_000
MAX_RESTARTS = 20


@dataclass(frozen=True)
class Room:
    """Where notebooks run. Setting `cancel` interrupts them all, whichever thread they are in."""

    course: Course
    sandbox: Sandbox | None = None
    limits: Limits = field(default_factory=Limits)
    cancel: Event = field(default_factory=Event)

    def kernel(self) -> Kernel:
        return Kernel(self.limits, self.sandbox, self.course.root / "exercises/data", self.cancel)

    def warm_up(self, sheet: str) -> None:
        """Run a sheet's solution once in the open, since a sandbox cannot save what it compiles."""
        if self.sandbox:
            cells = read_cells(self.course.root / f"solutions/{sheet}.ipynb")
            with LiveNotebook(Room(self.course, limits=self.limits), sheet, cells):
                pass


class Problem(NamedTuple):
    step: Step
    cause: str

    def __str__(self) -> str:
        return f"Cell {self.step.cell}, line {self.step.line}, failed: {self.cause}"


class LiveNotebook:
    """Entering it runs the cells, a statement at a time. A statement that fails is passed over.

    If one takes the kernel down, the others run again in a new kernel. `CourseError` means that
    the notebook cannot be run at all, which says nothing about its answers.
    """

    def __init__(self, room: Room, sheet: str, cells: Sequence[Cell]) -> None:
        self._room, self._restarts = room, 0
        code = [(n, cell.source) for n, cell in enumerate(cells, 1) if cell.kind == "code"]
        self._cells = [(0, _imports(room.course, sheet)), *code]
        self._steps: list[Step] = []
        self._done: list[Step] = []
        self._failed: dict[Step, str] = {}

    def __enter__(self) -> Self:
        self._kernel = self._room.kernel()
        try:
            self._steps = self._split()
            for step in self._steps:
                self._run(step)
            for step in filter(self._came_too_soon, self._steps):
                self._run(step)
        except BaseException:
            self._kernel.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._kernel.close()

    @property
    def problems(self) -> list[Problem]:
        """The student's statements that failed, other than by calling something left blank."""
        failed = (Problem(step, cause) for step, cause in self._failed.items() if step.cell)
        return [p for p in failed if not p.cause.startswith("NotImplementedError")]

    def definitions(self, variable: str) -> list[Step]:
        return [step for step in self._steps if variable in defined_in(step.code)]

    def ask(self, variable: str, run: Run, givens: Sequence[Any], seconds: float) -> list[Outcome]:
        """The outcome of `run(answer, given)` for each given, with `seconds` allowed for each.

        They run in turn on one copy of the answer, so no call of this affects another.
        """
        self._revive()
        job, allowed = (variable, run, givens, seconds), START_SECONDS + seconds * len(givens)
        try:
            reply = self._kernel.call(inside.try_answer, *job, seconds=allowed)
        except Stopped as stop:
            kind = "timeout" if isinstance(stop, Overtime) else "crash"
            return [Outcome(kind, f"Stopped: {stop}.")] * len(givens)
        return _outcomes(reply, len(givens)) or [self._why_missing(variable)] * len(givens)

    def _split(self) -> list[Step]:
        try:
            steps = self._kernel.call(split, self._cells, seconds=START_SECONDS)
        except Stopped as stop:
            raise CourseError(f"The code could not be read: {stop}.") from None
        if len(steps) > MAX_STEPS:
            raise CourseError(f"It has {len(steps):,} statements, and the limit is {MAX_STEPS:,}.")
        return [Step(*step) for step in steps]

    def _run(self, step: Step) -> None:
        self._revive()
        if self._survives(step):
            self._done.append(step)

    def _survives(self, step: Step) -> bool:
        """Run a step, note any failure, and say whether the kernel is still there."""
        try:
            cause = str(self._kernel.call(inside.run_step, step, seconds=self._room.limits.seconds))
        except Stopped as stop:
            cause = str(stop)
        if "MemoryError" in cause.partition(":")[0]:  # what it hoarded would starve the others
            self._kernel.close()
            cause = OUT_OF_MEMORY
        if cause:
            self._failed[step] = cause[:200]
        else:
            self._failed.pop(step, None)
        return self._kernel.alive

    def _revive(self) -> None:
        while not self._kernel.alive:
            self._restarts += 1
            if self._restarts > MAX_RESTARTS:
                raise CourseError(f"It hung or shut Python down over {MAX_RESTARTS} times.")
            self._kernel = self._room.kernel()
            if fatal := next((step for step in self._done if not self._survives(step)), None):
                self._done.remove(fatal)

    def _came_too_soon(self, step: Step) -> bool:
        """Is it a definition that lacked a name, which a cell further down may have given since?"""
        names = defined_in(step.code)
        if not (names and self._failed.get(step, "").startswith("NameError")):
            return False
        return not any(names & defined_in(later.code) for later in self._steps if later > step)

    def _why_missing(self, variable: str) -> Outcome:
        for step in reversed(self.definitions(variable)):
            if step in self._failed:
                return Outcome("unusable", str(Problem(step, self._failed[step])))
        return Outcome("unusable", f"The notebook never defines `{variable}`.")


def _imports(course: Course, sheet: str) -> str:
    """The blank sheet's imports, which run first in case the student has deleted them."""
    found = []
    for cell in read_cells(course.root / f"exercises/{sheet}.ipynb"):
        with suppress(SyntaxError):
            statements = ast.parse(cell.source).body if cell.kind == "code" else []
            found += [s for s in statements if isinstance(s, ast.Import | ast.ImportFrom)]
    return "\n".join(map(ast.unparse, found))


def _outcomes(reply: Any, cases: int) -> list[Outcome]:
    """The reply, once sure of its shape: the student's code has had the run of that kernel."""
    with suppress(TypeError, ValueError):
        outcomes = [Outcome(kind, value, str(printed)) for kind, value, printed in reply]
        if len(outcomes) in (0, cases) and all(o.kind in (*MISHAPS, "value") for o in outcomes):
            return outcomes
    return [Outcome("unusable", "The kernel's reply made no sense.")] * cases
