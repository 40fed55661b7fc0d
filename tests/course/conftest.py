import pytest
from mock_class import BLANK, HEADING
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
WORDS = """
from gameai.course import Case, Exercise

EXERCISES = [Exercise(name="word", marks=2, variable="word", run=lambda answer, _: answer,
                      hints=[], cases=[Case(None, "yes")])]
"""
WORDS_PRIVATE = "from gameai.course import Hidden\nHIDDEN = {'word': Hidden([])}"


def make_course(root):
    """A course of one small sheet, made only by adding files."""
    for folder, text in [("exercises/checks", CHECKS), ("solutions/private", PRIVATE)]:
        (root / folder).mkdir(parents=True)
        (root / folder / "01_sums.py").write_text(text)
    answer = (
        "def total(numbers):\n    ### BEGIN SOLUTION\n    return sum(numbers)\n    ### END SOLUTION"
    )
    check = "from gameai.course import check\ncheck('total', total)"
    write_notebook(root / "solutions/01_sums.ipynb", HEADING, answer, check)
    return root


def hand_out(root):
    """Add that sheet's blank, and a second sheet."""
    write_notebook(root / "exercises/01_sums.ipynb", HEADING, "from math import fsum", *BLANK)
    (root / "exercises/checks/02_words.py").write_text(WORDS)
    (root / "solutions/private/02_words.py").write_text(WORDS_PRIVATE)
    for folder in ("exercises", "solutions"):
        write_notebook(root / folder / "02_words.ipynb", "Sheet `02_words`, format 1", "word = ...")
    (root / "exercises/data").mkdir()
    (root / "exercises/data/note.txt").write_text("public")
    return root


@pytest.fixture
def course(tmp_path, monkeypatch):
    """The course before it is built, entered."""
    monkeypatch.chdir(root := make_course(tmp_path / "course"))
    return root


@pytest.fixture
def taught(course):
    """The course once its sheets are handed out, entered."""
    return hand_out(course)


@pytest.fixture(scope="module")
def shared_course(tmp_path_factory):
    """As `taught`, but for a whole file of tests, and not entered."""
    return hand_out(make_course(tmp_path_factory.mktemp("shared") / "course"))
