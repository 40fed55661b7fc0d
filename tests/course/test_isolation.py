"""The sandbox, the limits, and the running of a notebook."""

import socket
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest
from mock_class import BIGGEST, TOTAL, grades, lay_out, notebook
from support import ROOT, gameai, require

from gameai.course import allowance
from gameai.course.attempt import attempt
from gameai.course.catalogue import Course, CourseError
from gameai.course.grading import judging
from gameai.course.isolation import notebook as running
from gameai.course.isolation import sandbox
from gameai.course.isolation.limits import Limits
from gameai.course.isolation.notebook import LiveNotebook, Room
from gameai.course.isolation.steps import split
from gameai.course.notebooks import Cell

linux = pytest.mark.skipif(sys.platform != "linux", reason="the sandbox needs Linux")


@pytest.fixture(scope="module")
def bubblewrap():
    try:
        sandbox.Sandbox.find([])
    except sandbox.NoSandbox as cause:
        require(False, str(cause))


def live(room, *code):
    return LiveNotebook(room, "01_sums", [Cell("code", source) for source in code])


@linux
@pytest.mark.parametrize("isolated", [True, False])
def test_the_sandbox_hides_what_is_otherwise_in_reach(
    bubblewrap, taught, tmp_path, monkeypatch, isolated
):
    home = lay_out(tmp_path / "home", {"diary": b"private"})
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("GRADING_TEST_WORD", "private")
    lay_out(taught, {".git/config": b"private"})
    with socket.create_server(("127.0.0.1", 0)) as server:
        paths = [taught / "solutions/01_sums.ipynb", taught / "solutions/private/01_sums.py"]
        paths += [taught / "exercises/checks/01_sums.py", taught / ".git/config", home / "diary"]
        paths += [tmp_path / "class/other.ipynb", tmp_path / "marks/record.json"]
        tries = [f"open({str(path)!r}).read()" for path in paths] + [
            "import os; os.environ['GRADING_TEST_WORD']",
            f"import socket; socket.create_connection({server.getsockname()}, 5).close()",
            f"open({str(tmp_path / 'marks/planted')!r}, 'w').close()",
        ]
        allowed = "assert open('../exercises/data/note.txt').read(); open('mine', 'w').close()"
        work = {"prying.ipynb": notebook(*tries, allowed, TOTAL), "other.ipynb": b""}
        option = "--sandbox" if isolated else "--no-sandbox"
        result = gameai("grade", lay_out(tmp_path / "class", work), "--out", "../marks", option)
    row = grades(tmp_path / "marks")["prying"]
    failed = [n for n in range(2, 20) if f"Cell {n}," in row["reason"]]
    assert failed == (list(range(2, 2 + len(tries))) if isolated else []) and row["score"] == "3"
    assert "more failed" not in row["reason"]
    assert ("not isolated" in result.output) == (tmp_path / "marks/planted").exists() != isolated


@linux
def test_the_package_is_shown_without_the_course_around_it(bubblewrap):
    course = Course(ROOT)
    sheet = course.notebooks("solutions")[0].stem
    with LiveNotebook(Room(course, sandbox.Sandbox.find([ROOT])), sheet, []) as nothing:
        listing = nothing.ask(
            "get_ipython", lambda _, path: __import__("os").listdir(path), [ROOT], 9
        )
    assert set(listing[0].value) - {".venv", "venv"} == {"gameai"}


@linux
def test_a_private_folder_inside_a_shown_one_is_covered(bubblewrap, tmp_path, monkeypatch):
    shown = lay_out(tmp_path / "usr", {"tool": b"", "course/answers": b"", "class.zip": b"work"})
    monkeypatch.setattr(sandbox, "SYSTEM", [*sandbox.SYSTEM, str(shown)])
    (scratch := tmp_path / "scratch").mkdir()

    def within_reach(private):
        walls = sandbox.Sandbox.find(private)
        tests = ["test -e tool", "test -e course/answers", "grep work class.zip", "touch new"]
        commands = [walls.around(["sh", "-c", f"cd {shown} && {t}"], scratch) for t in tests]
        return [not subprocess.run(each, capture_output=True).returncode for each in commands]

    assert within_reach([]) == [True, True, True, False]
    assert within_reach([shown / "course", shown / "class.zip"]) == [True, False, False, False]


def test_a_missing_sandbox_is_plainly_said_or_else_refused(taught, tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox.shutil, "which", lambda _: None)
    work = lay_out(tmp_path / "class", {"a.ipynb": b""})
    assert "can use the network" in gameai("grade", work, "--out", "marks").output
    assert "not isolated" in (taught / "marks/report.html").read_text("utf-8")
    assert "There is no sandbox" in gameai("grade", work, "--out", "marks", "--sandbox").output


def test_an_answer_can_be_asked_many_times_whatever_befalls_it(shared_course):
    code = "import os\nseen = []\ndef bot(n):\n    seen.append(n)\n    return seen"
    crash = "def bad(n): os.kill(os.getppid(), 9)"  # which is the kernel
    before = set(psutil.Process().children())
    with live(Room(Course(shared_course)), code, crash) as running:

        def ask(variable):
            return running.ask(variable, lambda bot, n: bot(n), [1, 2], 5)

        assert [outcome.value for outcome in ask("bot")] == [[1], [1, 2]]
        assert [outcome.kind for outcome in ask("bad")] == ["crash", "crash"]
        assert [outcome.value for outcome in ask("bot")] == [[1], [1, 2]]
        assert "never defines `absent`" in ask("absent")[0].value
    assert set(psutil.Process().children()) <= before


def test_where_there_is_no_fork_an_answer_is_copied(shared_course):
    with live(Room(Course(shared_course)), "x = 1\ndef f(n):\n    return [x][n]") as running:
        [copied] = running.ask(
            "f", lambda f, ns: attempt(lambda f, n: f(n), f, ns, 5), [[0, 1]], 60
        )
    assert copied.value[0][:2] == ["value", 1] and "line 3: return [x][n]" in copied.value[1][1]


def test_a_notebook_that_keeps_dying_is_given_up(shared_course, monkeypatch):
    monkeypatch.setattr(running, "MAX_RESTARTS", 1)
    dying = live(Room(Course(shared_course), limits=Limits()), *["import os; os._exit(1)"] * 3)
    with pytest.raises(CourseError, match="shut Python down"), dying:
        pass


@linux
@pytest.mark.parametrize(
    ("status", "share", "polls"), [("running", 1, 16), ("running", 1 / 8, 128), ("sleeping", 0, 16)]
)
def test_time_spent_queueing_for_a_core_is_not_charged(monkeypatch, status, share, polls):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(allowance, "time", clock)
    process = SimpleNamespace(pid=1, status=lambda: status)
    process.cpu_times = lambda: (clock.now * share, 0)
    limit, verdicts = allowance.Allowance(2, [process]), []
    for _ in range(polls):
        clock.now += 1 / 8
        verdicts.append(limit.used_up([process]))
    assert verdicts.index(True) == polls - 1


def test_data_that_hangs_a_judge_leaves_no_score_and_costs_nothing_else(
    taught, tmp_path, monkeypatch
):
    monkeypatch.setattr(judging, "JUDGE_SECONDS", 2)
    checks = taught / "exercises/checks/01_sums.py"
    slow = 'judge=lambda case, got: sum(range(got)) and None, name="total"'
    checks.write_text(checks.read_text().replace('name="total"', slow))
    work = {"a.ipynb": notebook("total = lambda _: 10**15", BIGGEST)}
    gameai("grade", lay_out(tmp_path / "class", work), "--out", "marks")
    row = grades(taught / "marks")["a"]
    assert [row[c] for c in ("status", "score", "total", "biggest")] == ["incomplete", "", "", "1"]


@pytest.mark.parametrize(
    ("cell", "lines"),
    [
        ("\n\na = 1; b = 2\n@f\ndef g():\n    pass\nc = [\n1]", [3, 4, 7]),
        ('a = """\nb = 1\n"""\nif a b:\n    c\nelse:\n    d\n@f\ndef g(): pass', [1, 4, 8]),
        ("a = (\nb = 2", [1, 2]),
        ("from gameai.show import Player\nPlayer(f())\ncheck('a', a)", []),
        ("from gameai.show import Board\nimport ipywidgets\nboard = Board()", [1, 3]),
    ],
)
def test_a_cell_is_cut_into_the_statements_worth_running(cell, lines):
    assert [step.line for step in split([(1, cell)])] == lines
