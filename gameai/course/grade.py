"""`gameai grade`: mark a folder of notebooks, and write grades.csv and results.json."""

import csv
import hashlib
import io
import json
import os
import secrets
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from typing import Any

from gameai._blame import describe
from gameai._files import write_whole
from gameai.course.catalogue import Course, CourseError
from gameai.course.exercise import Case
from gameai.course.feedback import explain
from gameai.course.marking import mark
from gameai.course.notebooks import read_cells, recognise

RESULTS_FORMAT = 1
COLUMNS = ["student", "sheet", "status", "score", "max_score", "reason"]
CLUTTER = (".", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
Result = dict[str, Any]


def find_submissions(path: Path, out: Path) -> list[tuple[str, Path]]:
    """Each student's name and file. A student is a file in `path`, or a folder of them."""
    if path.suffix.lower() == ".zip" and path.is_file():
        raise CourseError(f"Unzip {path.name}, and give the folder.")
    if path.is_file():
        return [(path.stem, path)]
    if out.resolve() == path.resolve():
        raise CourseError("The marks need a folder of their own. Choose another --out.")
    files: dict[str, list[Path]] = {}
    for file in sorted(path.rglob("*")):
        parts = file.relative_to(path).parts
        clutter = any(part.startswith(CLUTTER) for part in parts)
        if file.is_file() and not clutter and not file.resolve().is_relative_to(out.resolve()):
            files.setdefault(parts[0] if len(parts) > 1 else file.stem, []).append(file)
    if not files:
        raise CourseError(f"There are no submissions in {path}.")
    return [
        (student, file)
        for student, theirs in files.items()
        for file in [file for file in theirs if file.suffix.lower() == ".ipynb"] or theirs[:1]
    ]


class Grading:
    """One run of the grader. Without a `seed` it reuses the one in `out`, or draws a new one."""

    def __init__(self, course: Course, out: Path, seed: int | None, cell_seconds: float) -> None:
        self.course, self.out, self.cell_seconds = course, out, cell_seconds
        self._earlier = _earlier_results(out / "results.json")
        self.seed = seed if seed is not None else self._earlier.get("seed", secrets.randbits(32))
        if not (solutions := course.notebooks("solutions")):
            raise CourseError("Grading needs the course's solutions/ folder, which is not here.")
        self._hidden: dict[str, dict[str, list[Case]]] = {
            path.stem: course.hidden_cases(path.stem, self.seed) for path in solutions
        }
        out.mkdir(parents=True, exist_ok=True)

    def mark_all(self, submissions: list[tuple[str, Path]]) -> Iterator[Result]:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            yield from pool.map(lambda submission: self._mark(*submission), submissions)

    def _mark(self, student: str, file: Path) -> Result:
        """Whatever stops a submission being graded gives it no score at all, never a zero."""
        result: Result = dict.fromkeys(COLUMNS) | {"student": student, "file": file.name}
        try:
            result["status"] = "unreadable"
            cells = read_cells(file)
            result["status"] = "unknown_sheet"
            result["sheet"] = sheet = recognise(self.course, cells)
            result["status"] = "not_graded"
            marked = mark(self.course, sheet, cells, self._hidden[sheet], self.cell_seconds)
        except Exception as error:
            reason = str(error) if isinstance(error, CourseError) else describe(error)
            return result | {"reason": reason, "exercises": {}}
        exercises = {
            v.exercise.name: {
                "score": v.score,
                "marks": v.exercise.marks,
                "feedback": str(explain(v)),
            }
            for v in marked.verdicts
        }
        totals = {"status": "graded", "score": marked.score, "max_score": marked.max_score}
        return result | totals | {"reason": "; ".join(marked.problems), "exercises": exercises}

    def save(self, results: list[Result]) -> Path | None:
        """Write both files. A grades.csv that someone has edited is kept, and its path returned."""
        grades, table, kept = self.out / "grades.csv", _table(results), None
        if grades.exists() and _digest(grades.read_bytes()) != self._earlier.get("grades_sha256"):
            names = (self.out / f"grades-edited-{n}.csv" for n in count(1))
            kept = grades.rename(next(name for name in names if not name.exists()))
        record = {"format": RESULTS_FORMAT, "seed": self.seed, "grades_sha256": _digest(table)}
        text = json.dumps(record | {"submissions": results}, indent=1)
        write_whole(self.out / "results.json", text.encode())
        write_whole(grades, table)
        return kept


def _earlier_results(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    try:
        earlier = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError):
        earlier = {}
    if earlier.get("format") != RESULTS_FORMAT:
        raise CourseError(
            f"{path} is not in results format {RESULTS_FORMAT}. Choose another --out."
        )
    return earlier


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _table(results: list[Result]) -> bytes:
    names = list(dict.fromkeys(name for result in results for name in result["exercises"]))
    writer = csv.writer(text := io.StringIO())
    writer.writerow(COLUMNS + names)
    for result in results:
        scores = [result["exercises"].get(name, {}).get("score") for name in names]
        writer.writerow(map(_cell, [*(result[column] for column in COLUMNS), *scores]))
    return text.getvalue().encode("utf-8", "replace")


def _cell(value: str | float | None) -> str:
    """A leading apostrophe keeps a spreadsheet from taking text for a formula."""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip().startswith(tuple("=+-@")) else value
    return "" if value is None else f"{value:g}"
