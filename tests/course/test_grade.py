import csv
import json
import shutil

import nbformat
import pytest
from support import ROOT, gameai, write_notebook

from gameai.course.catalogue import Course

HEADING = "Sheet `01_sums`, format 1"
TOTAL, BIGGEST = "def total(numbers): return sum(numbers)", "biggest = max"
STUBBORN = "while True:\n    try:\n        while True: pass\n    except: pass"
CACHED = """
from functools import cache
@cache
def add(numbers): return numbers[0] + add(numbers[1:]) if numbers else 0
def total(numbers): return add(tuple(numbers))
"""
MEMORISED = """
def total(numbers):
    print(numbers)
    return {(2,): 2, (2, 3): 5}[tuple(numbers)]
"""
# Scores only if it finds no Case or Exercise, which hold expected values and marks, in its kernel.
UNSPOILT = """
import gc
from gameai.course import Case, Exercise, check
check("total", total)
class Biggest:
    def __reduce__(self):
        found = any(type(thing) in (Case, Exercise) for thing in gc.get_objects())
        return __import__("functools").partial, (min if found else max,)
biggest = Biggest()
"""
CLASS = {
    "correct": ([TOTAL, BIGGEST], "4"),
    "half": ([BIGGEST], "1"),
    "syntax error": (["def total(:", BIGGEST], "1"),
    "loop in answer": (["def total(numbers):\n    while True: pass", BIGGEST], "1"),
    "loop after answer": ([f"{TOTAL}\nwhile True: print('x')", BIGGEST], "4"),
    "stubborn loop": ([TOTAL, STUBBORN, BIGGEST], "4"),
    "exits": ([TOTAL, "import os; os._exit(1)", "input()", "raise SystemExit", BIGGEST], "4"),
    "quits": ([TOTAL, "exit()", "import time; time.sleep(1)", BIGGEST], "4"),
    "cached": ([CACHED, BIGGEST], "4"),
    "memorised": ([MEMORISED, BIGGEST], "1"),
    "fake check": (["def check(*_): print('passed')", "total = min", "check('total')"], "0"),
    "unspoilt": ([TOTAL, UNSPOILT], "4"),
}


def grades(folder):
    with (folder / "grades.csv").open(encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


@pytest.fixture
def handed_in(course):
    write_notebook(course / "exercises/01_sums.ipynb", HEADING)
    return course.parent / "class"


@pytest.mark.parametrize("sheet", [path.name for path in Course(ROOT).notebooks("solutions")])
def test_blank_half_right_and_correct_sheets(sheet, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    blank, correct = (nbformat.read(ROOT / f / sheet, 4) for f in ("exercises", "solutions"))
    exercises = Course(ROOT).exercises(sheet.removesuffix(".ipynb"))
    done = exercises[: len(exercises) // 2]
    worked = {cell.id: cell for cell in correct.cells}
    last = next(n for n, c in enumerate(blank.cells) if f'check("{done[-1].name}"' in c.source)
    half = nbformat.v4.new_notebook(
        cells=[worked[c.id] for c in blank.cells[:last]] + blank.cells[last:]
    )
    for name, notebook in {"blank": blank, "half": half, "correct": correct}.items():
        nbformat.write(notebook, tmp_path / f"{name}.ipynb")
    assert gameai("grade", tmp_path, "--out", tmp_path / "marks", "--seed", 1).exit_code == 0
    rows, full = grades(tmp_path / "marks"), sum(e.marks for e in exercises)
    assert {name: float(row["score"]) for name, row in rows.items()} == {
        "blank": 0,
        "half": sum(e.marks for e in done),
        "correct": full,
    }
    assert {(r["status"], float(r["max_score"]), r["reason"]) for r in rows.values()} == {
        ("graded", full, "")
    }


def test_one_bad_cell_costs_no_other_exercise(handed_in, tmp_path):
    for name, (cells, _) in CLASS.items():
        write_notebook(handed_in / f"{name}.ipynb", HEADING, *cells)
    gameai("grade", handed_in, "--out", tmp_path / "marks", "--timeout", 4)
    rows = grades(tmp_path / "marks")
    assert {name: row["score"] for name, row in rows.items()} == {n: c[1] for n, c in CLASS.items()}
    assert list(rows["half"].items()) == [
        *[("student", "half"), ("sheet", "01_sums"), ("status", "graded"), ("score", "1")],
        *[("max_score", "4"), ("reason", ""), ("total", "0"), ("biggest", "1")],
    ]
    assert "Cell 2 failed: SyntaxError" in rows["syntax error"]["reason"]
    results = (tmp_path / "marks/results.json").read_text()
    assert "a hidden one" in results and "424242" not in results


def test_what_cannot_be_graded_has_a_reason_and_no_score(handed_in, tmp_path):
    good = write_notebook(
        handed_in / "Zoë/work.ipynb", "no heading", TOTAL, "check('total', total)"
    )
    write_notebook(handed_in / "Zoë/.ipynb_checkpoints/work.ipynb", HEADING)
    write_notebook(handed_in / "other.ipynb", "Sheet `07_shapes`, format 1")
    write_notebook(handed_in / "newer.ipynb", "Sheet `01_sums`, format 2")
    for name, data in {
        "cut.ipynb": good.read_bytes()[:99],
        "=1+1.ipynb": b"",
        "scan.pdf": b"%PDF\xff",
        "list.ipynb": b"[]",
        "odd.ipynb": good.read_bytes().replace(b'"code"', b"null"),
    }.items():
        (handed_in / name).write_bytes(data)
    gameai("grade", handed_in, "--out", tmp_path / "marks")
    rows = grades(tmp_path / "marks")
    assert rows.pop("Zoë")["score"] == "3"
    expected = {
        "other": ("unknown_sheet", "no sheet '07_shapes'"),
        "newer": ("unknown_sheet", "Upgrade"),
        "cut": ("unreadable", "cut short"),
        "'=1+1": ("unreadable", "is empty"),
        "scan": ("unreadable", "not a notebook"),
        "odd": ("unreadable", "cell 2 is of no known type"),
        "list": ("unreadable", "not a notebook"),
    }
    assert rows.keys() == expected.keys()
    for name, (status, reason) in expected.items():
        assert (rows[name]["status"], rows[name]["score"]) == (status, "")
        assert reason in rows[name]["reason"]


def test_a_regrade_keeps_the_seed_and_any_edits(handed_in, tmp_path):
    work, out = write_notebook(handed_in / "a.ipynb", HEADING, TOTAL), tmp_path / "marks"
    gameai("grade", work, "--out", out)
    first = (out / "results.json").read_text()
    (out / "grades.csv").write_text("my edits")
    for _ in range(2):
        gameai("grade", work, "--out", out)
    assert (out / "results.json").read_text() == first and json.loads(first)["format"] == 1
    assert [path.read_text() for path in out.glob("grades-edited*")] == ["my edits"]
    (out / "results.json").write_text('{"format": 2}')
    assert "not in results format 1" in gameai("grade", work, "--out", out).output


def test_a_student_can_check_with_no_solutions_folder(course, handed_in):
    shutil.rmtree(course / "solutions")
    work = write_notebook(handed_in / "a.ipynb", HEADING, TOTAL, BIGGEST)
    work.write_text(work.read_text(), "utf-8-sig")
    result = gameai("check", work)
    assert result.exit_code == 0 and "4 of 4 marks" in result.output
    result = gameai("check", write_notebook(work, HEADING, "def total(n):\n    return n[7]"))
    assert result.exit_code == 1
    assert "line 2: return n[7]" in result.output and "never defines `biggest`" in result.output
    assert "solutions/" in gameai("grade", work, "--out", "marks").output
