import pytest
from support import write_notebook

CHECKS = """
from gameai.course import Case, Exercise

def run(answer, numbers):
    return answer(numbers)

EXERCISES = [
    Exercise(name="total", marks=3, variable="total", run=run, seconds=2, hints=["Add.", "Loop."],
             cases=[Case([2], 2), Case([2, 3], 5, "<two> numbers", {"It multiplies.": 6})]),
    Exercise(name="biggest", marks=1, variable="biggest", run=run, hints=[],
             cases=[Case([1, 9], 9)]),
]
"""
PRIVATE = """
from gameai.course import Case, Hidden

def totals(dice):
    return [Case([424242, n := dice.randrange(10**6)], 424242 + n)]

HIDDEN = {"total": Hidden([], totals), "biggest": Hidden([])}
"""


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course of one small sheet, made only by adding files, and entered."""
    root = tmp_path / "course"
    for folder, text in [("exercises/checks", CHECKS), ("solutions/private", PRIVATE)]:
        (root / folder).mkdir(parents=True)
        (root / folder / "01_sums.py").write_text(text)
    heading = "Sheet `01_sums`, format 1"
    answer = (
        "def total(numbers):\n    ### BEGIN SOLUTION\n    return sum(numbers)\n    ### END SOLUTION"
    )
    check = "from gameai.course import check\ncheck('total', total)"
    write_notebook(root / "solutions/01_sums.ipynb", heading, answer, check)
    monkeypatch.chdir(root)
    return root
