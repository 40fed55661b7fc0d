import math
import os
import sys
from itertools import count

import pytest

from gameai.course import check, feedback, hint
from gameai.course.feedback import Note

pytestmark = pytest.mark.usefixtures("course")


def test_a_right_answer_passes(capsys):
    assert check("total", sum) is None
    assert capsys.readouterr().out == "✓ total: passed 2 cases.\n"


def test_a_wrong_answer_gets_the_smallest_case_and_the_likely_mistake(capsys):
    check("total", lambda numbers: print("hello") or math.prod(numbers))
    assert capsys.readouterr().out.splitlines() == [
        "✗ total: passed 1 of 2 cases.",
        "  Case: <two> numbers",
        "  Expected: 5",
        "  Got: 6",
        "  Printed: hello",
        "  What went wrong: It multiplies.",
    ]


def test_check_survives_whatever_an_answer_does(capsys):
    def unwritten(numbers):
        raise NotImplementedError

    def loops(numbers):
        while True:
            try:
                while True:
                    print("again")
            except BaseException:
                pass

    def recursive(numbers):
        return recursive(numbers)

    def tangled(numbers):
        numbers.append(numbers)
        return numbers

    uncopyable = (n for n in count())
    answers = [
        (..., "not attempted"),
        (unwritten, "not attempted"),
        (lambda numbers: numbers[7], "numbers[7]"),
        (lambda numbers: None, "`return` missing"),
        (lambda numbers: object(), "Got: '<object>'"),
        (lambda numbers: float("nan"), "Got: nan"),
        (lambda numbers: "x" * 10**7, "too large"),
        (42, "not callable"),
        (recursive, "RecursionError"),
        (tangled, "RecursionError"),
        (lambda numbers: input(), "EOFError"),
        (lambda numbers: sys.exit(), "SystemExit"),
        (lambda numbers: os._exit(0), "shut Python down"),
        (lambda numbers: next(uncopyable), "cannot be copied"),
        (loops, "did not finish in time"),
        (lambda numbers: sum(iter(int, 1)), "did not finish in time"),
    ]
    for answer, words in answers:
        check("total", answer)
        told = capsys.readouterr().out
        assert words in told and len(told) < 2000, told


def test_changing_the_arguments_spoils_no_later_check(capsys):
    check("total", lambda numbers: numbers.clear())
    check("total", sum)
    assert capsys.readouterr().out.endswith("✓ total: passed 2 cases.\n")


def test_a_misspelt_name_gets_a_suggestion(capsys):
    check("totl", sum)
    hint("totl")
    assert capsys.readouterr().out.count("Did you mean 'total'?") == 2


def test_a_broken_file_of_checks_spoils_only_itself(course, capsys):
    (course / "exercises/checks/00_broken.py").write_text("name = 'broken' +")
    check("total", sum)
    check("broken", sum)
    told = capsys.readouterr().out
    assert "✓ total" in told and "00_broken.py cannot be loaded" in told


def test_hints_come_one_more_at_a_time(capsys):
    feedback._hints_given.clear()
    shown = []
    for _ in range(3):
        hint("total")
        shown.append(capsys.readouterr().out.count("  Hint"))
    assert shown == [1, 2, 2]


def test_text_stays_text_in_a_notebook():
    page = Note("<script>", details=(("Got", "<img src=x>"),)).html()
    assert "<script" not in page and "&lt;img src=x&gt;" in page
