"""The steps for adding an exercise, followed to the letter on a copy of the course."""

import re
import shutil
from textwrap import dedent

import nbformat
from mock_class import grades
from support import ROOT, gameai

STEP = re.compile(r"^\d\. (.*?)\n\n +```\w+\n(.*?) +```", re.MULTILINE | re.DOTALL)


def add(code, path):
    if path.suffix == ".py":
        path.write_text(f"{path.read_text('utf-8')}\n{code}", "utf-8")
    else:
        notebook = nbformat.read(path, 4)
        notebook.cells.append(nbformat.v4.new_code_cell(code))
        nbformat.write(notebook, path)


def test_adding_an_exercise(tmp_path, monkeypatch):
    for folder in ("exercises", "solutions"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    *edits, (promise, commands) = STEP.findall((ROOT / "docs/instructors.md").read_text("utf-8"))
    for words, code in edits:
        add(dedent(code), tmp_path / re.search("`(.+?)`", words)[1])
    for command in commands.strip().splitlines():
        result = gameai(*command.split()[3:])
        assert result.exit_code == 0, result.output
    [row] = grades(tmp_path / "trial").values()
    assert row["count_the_arrows"] == "2" and f"earn {row['score']} marks" in promise
    sheet = (tmp_path / "exercises/03_state_machines.ipynb").read_text("utf-8")
    assert "count_the_arrows: not attempted" in sheet and "sum(len(row)" not in sheet
