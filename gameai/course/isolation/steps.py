"""Cutting a notebook into statements, so that a bad one can be passed over by itself."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

UNPARSED = (SyntaxError, ValueError, RecursionError, MemoryError)
MAY_START = re.compile(r"(?!(else|elif|except|finally)\b)[\w@]")
MAX_JOINED = 100  # unindented lines in one statement of a cell that does not parse
ONLY_FOR_SHOW = {"Player", "figure", "check", "hint"}
FOR_DRAWING = re.compile(r"(gameai\.show|ipywidgets|matplotlib)\b")


class Step(NamedTuple):
    cell: int
    line: int
    code: str


def split(cells: Sequence[tuple[int, str]]) -> list[Step]:
    """The steps worth running in these numbered cells. It runs in a kernel, under its limits."""
    steps = [step for number, source in cells for step in _steps(number, source)]
    steps = [step for step in steps if not _only_for_show(step)]
    others = "\n".join(step.code for step in steps if not _drawing_names(step))
    words = {"*", *re.findall(r"\w+", others)}
    return [step for step in steps if not (names := _drawing_names(step)) or names & words]


def _steps(cell: int, source: str) -> Iterator[Step]:
    lines = re.split(r"\r\n?|\n", _python(source))
    try:
        starts = _starts(ast.parse("\n".join(lines)))
    except UNPARSED:
        starts = _likely_starts(lines)
    for start, end in pairwise([*starts, len(lines)]):
        yield Step(cell, start + 1, "\n".join(lines[start:end]))


def _python(source: str) -> str:
    """The cell with its magics turned into Python."""
    try:
        python = str(TransformerManager().transform_cell(source))
    except Exception:
        return source
    dropped = re.match(r"\s*\n|", source)  # blank lines at the top still count as lines
    return "\n" * dropped[0].count("\n") + python if dropped else python


def _starts(tree: ast.Module) -> list[int]:
    """The line, from 0, on which each statement starts. Those that share a line stay together."""
    starts, ended = [], 0
    for statement in tree.body:
        first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        if first > ended:
            starts.append(first - 1)
        ended = statement.end_lineno or first
    return starts


def _likely_starts(lines: list[str]) -> list[int]:
    """As `_starts`, but for a cell with a syntax error, so by indentation and by trial."""
    edges = [n for n, line in enumerate(lines) if n == 0 or MAY_START.match(line)]
    starts: list[int] = []
    while edges:
        starts.append(start := edges[0])
        ends = [*edges[1 : MAX_JOINED + 1], len(lines)][:MAX_JOINED]
        end = next((end for end in ends if _parse("\n".join(lines[start:end]))), ends[0])
        edges = [edge for edge in edges if edge >= end]
    return starts


def _parse(code: str) -> list[ast.stmt]:
    try:
        return ast.parse(code).body
    except UNPARSED:
        return []


def _only_for_show(step: Step) -> bool:
    match _parse(step.code):
        case [ast.Expr(ast.Call(ast.Name(name)))]:
            return name in ONLY_FOR_SHOW
    return False


def _drawing_names(step: Step) -> set[str]:
    """The names that a step imports for drawing. Those imports are slow, and seldom needed."""
    match _parse(step.code):
        case [ast.ImportFrom(str(module), names)] | [ast.Import([ast.alias(module)] as names)]:
            if FOR_DRAWING.match(module):
                return {alias.asname or alias.name.split(".")[0] for alias in names}
    return set()
