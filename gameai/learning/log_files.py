"""Logs as CSV files, which still read after a spreadsheet has saved or sorted them."""

import csv
import io
import re
from collections.abc import Collection, Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from gameai._files import FileError, write_whole
from gameai._tables import Line, read_table
from gameai._words import suggest
from gameai.learning.logs import Entry, Log, moves_in, played, reading

FilePath = str | PathLike[str]
VERSION = 1
FIXED = ("log_version", "bout", "decision", "combination")
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d{1,2})?", re.IGNORECASE)
AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")  # is 1,250 over a thousand, or just over one?
TRUTHS = {"true": True, "false": False}


def write_logs(logs: Iterable[Log], path: FilePath) -> None:
    """Save logs, with a row for each decision and a column for each signal."""
    logs = played(logs)
    signals = list(dict.fromkeys(name for log in logs for entry in log for name in entry.signals))
    for name in signals:
        if name.lower() in FIXED:
            raise ValueError(f"A log file uses the name {name!r} itself. Rename that signal.")
    writer = csv.writer(text := io.StringIO())
    writer.writerow([*FIXED, *signals])
    for bout, log in enumerate(logs, 1):
        for n, entry in enumerate(log, 1):
            writer.writerow(
                [VERSION, bout, n, entry.combination, *(reading(entry, s) for s in signals)]
            )
    write_whole(Path(path), text.getvalue().encode("utf-8-sig"))


def read_logs(path: FilePath, moves: Collection[str] | None = None) -> list[list[Entry]]:
    """The logs in a file. Given the game's `moves`, it names the line of any other move."""
    names, lines = read_table(path)
    names = [
        fixed if (fixed := name.lower().replace(" ", "_")) in FIXED else name for name in names
    ]
    for name in FIXED:
        if name not in names:
            raise FileError(path, f"a log needs a column named {name!r}. {suggest(name, names)}")
    columns = {name: _column(path, name, lines, n) for n, name in enumerate(names)}
    bouts: dict[float, dict[float, Entry]] = {}
    for n, line in enumerate(lines):
        row = {name: column[n] for name, column in columns.items()}
        version, bout, decision, combination = (row.pop(name) for name in FIXED)
        if version != VERSION:
            cause = f"this is a log of version {version}, and only version {VERSION} can be read."
            raise FileError(path, cause, line.number)
        if decision in bouts.setdefault(bout, {}):
            cause = f"bout {bout} has a decision {decision} already. Give each bout its own number."
            raise FileError(path, cause, line.number)
        bouts[bout][decision] = Entry(row, _combination(path, combination, moves, line))
    return [[log[n] for n in sorted(log)] for _, log in sorted(bouts.items())]


def _column(path: FilePath, name: str, lines: list[Line], position: int) -> list[Any]:
    """A column's values. One that is mostly numbers must be all numbers."""
    cells = [" ".join(line.cells[position].split()) for line in lines]  # any kind of space
    for cell, line in zip(cells, lines, strict=True):
        if not cell:
            raise FileError(path, f"{name} is blank. Fill it in, or delete the row.", line.number)
    if name == "combination":
        return cells
    if name in FIXED or 2 * sum(bool(re.match(r"\W*\d", cell)) for cell in cells) >= len(cells):
        return [_number(path, name, cell, line) for cell, line in zip(cells, lines, strict=True)]
    if all(cell.lower() in TRUTHS for cell in cells):
        return [TRUTHS[cell.lower()] for cell in cells]
    return cells


def _number(path: FilePath, name: str, cell: str, line: Line) -> float:
    plain = cell.replace("−", "-").removeprefix("'")
    if not NUMBER.fullmatch(plain) or AMBIGUOUS.fullmatch(plain):
        cause = f"{name} is {cell!r}. Write it as a plain number, such as 1250 or 49.5."
        raise FileError(path, cause, line.number)
    value = float(plain.replace(",", "."))
    return int(value) if value.is_integer() else value


def _combination(path: FilePath, cell: str, moves: Collection[str] | None, line: Line) -> str:
    found = moves_in(cell)
    if "" in found:
        raise FileError(path, f"{cell!r} needs a move on each side of every +.", line.number)
    if moves is None:
        return " + ".join(found)
    spelling = {move.lower(): move for move in moves}  # a spreadsheet may add a capital
    for move in found:
        if move.lower() not in spelling:
            raise FileError(path, f"there is no move {move!r}. {suggest(move, moves)}", line.number)
    return " + ".join(spelling[move.lower()] for move in found)
