"""Finding a course's folders, and loading the checks that lie in them."""

import importlib.util
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Any

from gameai._blame import describe
from gameai._words import suggest
from gameai.course.exercise import Case, Exercise, Hidden

PACKAGE = Path(__file__).parents[1]
SPARE_COPY = re.compile(r"\.new\d*$")  # a newer version, put beside a file that a student changed


class CourseError(Exception):
    """Something that the person at the keyboard can put right."""


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def find(cls, *starts: Path) -> "Course":
        """The course around one of these folders or the current one, or else the installed one."""
        return next(filter(None, map(cls.around, (*starts, Path.cwd()))), None) or cls.installed()

    @classmethod
    def around(cls, start: Path) -> "Course | None":
        for folder in (start.resolve(), *start.resolve().parents):
            if (folder / "exercises" / "checks").is_dir():
                return cls(folder)
        return None

    @classmethod
    def installed(cls) -> "Course":
        """The course that came with this package: beside it, or in a wheel's share/gameai."""
        from importlib import metadata  # slow to load, and seldom needed

        if (PACKAGE.parent / "exercises" / "checks").is_dir():
            return cls(PACKAGE.parent.resolve())
        for package in metadata.distributions(name="gameai"):
            for file in package.files or []:
                if file.match("share/gameai/exercises/checks/*.py"):
                    return cls(Path(file.locate()).resolve().parents[2])
        raise CourseError("Cannot find the course. Work inside the folder that holds exercises/.")

    @property
    def has_solutions(self) -> bool:
        return (self.root / "solutions" / "private").is_dir()

    @property
    def is_original(self) -> bool:
        """Is it an author's folder or a kit, rather than a student's copy?"""
        return self.has_solutions or (self.root / "gameai" / "course").is_dir()

    def notebooks(self, folder: str) -> list[Path]:
        return self._files(folder, "[!.]*.ipynb")

    @property
    def sheets(self) -> list[str]:
        """The names of the files of checks. Each is named after its sheet or lecture."""
        return [path.stem for path in self._files("exercises/checks", "[!_.]*.py")]

    def exercises(self, sheet: str) -> list[Exercise]:
        found: list[Exercise] = _load(self._checks(sheet), "EXERCISES")
        return found

    def exercise(self, name: str) -> Exercise:
        """Only the files that mention the name are loaded, so one broken file spoils no others."""
        likely = [s for s in self.sheets if name in self._checks(s).read_text("utf-8")]
        for exercise in (e for sheet in likely for e in self.exercises(sheet)):
            if exercise.name == name:
                return exercise
        known = [e.name for sheet in self.sheets for e in self.exercises(sheet)]
        raise CourseError(f"There is no exercise named {name!r}. {suggest(name, known)}")

    def hidden(self, sheet: str) -> dict[str, Hidden]:
        found: dict[str, Hidden] = _load(self.root / "solutions/private" / f"{sheet}.py", "HIDDEN")
        if set(found) != (names := {exercise.name for exercise in self.exercises(sheet)}):
            odd = ", ".join(sorted(names ^ set(found)))
            raise CourseError(f"The public and hidden checks of {sheet} do not both have: {odd}.")
        return found

    def hidden_cases(self, sheet: str, seed: int) -> dict[str, list[Case]]:
        return {
            name: list(hidden.cases(Random(f"{seed} {name}")))
            for name, hidden in self.hidden(sheet).items()
        }

    def _files(self, folder: str, pattern: str) -> list[Path]:
        found = (self.root / folder).glob(pattern)
        return sorted(path for path in found if not SPARE_COPY.search(path.stem))

    def _checks(self, sheet: str) -> Path:
        return self.root / "exercises/checks" / f"{sheet}.py"


def _load(path: Path, name: str) -> Any:
    if not path.is_file():
        raise CourseError(f"{path} is missing.")
    try:
        return getattr(_module(path, path.stat().st_mtime_ns), name)
    except Exception as error:
        raise CourseError(f"{path} cannot be loaded. {describe(error)}") from error


@lru_cache(maxsize=64)
def _module(path: Path, version: int) -> Any:
    """Left out of sys.modules, so that its `run` functions travel alone and not by its name."""
    spec = importlib.util.spec_from_file_location(f"checks_{path.stem}", path)
    assert spec and spec.loader
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module
