"""What several test files need."""

import importlib.util
import os
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner

from gameai.course.cli import main

ROOT = Path(__file__).parents[1]


def require(found, reason):
    """Skip a test that lacks a tool. In CI the tool should be there, so fail instead."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def peer(name):
    found = importlib.util.find_spec(name.split(".")[0])
    require(found, f"{name} is an optional oracle: add `--group peers` to the test command")
    return importlib.import_module(name)


def public_data(name):
    path = ROOT.parent / "shared/data" / name
    if not path.exists():
        pytest.skip(f"the public data file {name} is not beside this checkout")
    return path


def write_notebook(path, heading, *code):
    cells = [nbformat.v4.new_markdown_cell(heading), *map(nbformat.v4.new_code_cell, code)]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def gameai(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
