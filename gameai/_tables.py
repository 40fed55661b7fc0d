"""Reading a table of text as people and spreadsheets save it."""

import codecs
import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from gameai._words import count

MAX_BYTES = 50_000_000
MAX_TITLES = 100
SEPARATORS = "\t;|,"  # in a tie the earlier wins, since commas also turn up inside values
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
NOT_TEXT = {b"PK\x03\x04": "a workbook or zip", b"\xd0\xcf\x11\xe0": "a workbook", b"%PDF": "a PDF"}


class Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


class TableError(ValueError):
    """A file that cannot be read as a table, with the line and the cause."""

    def __init__(self, path: str | PathLike[str], cause: str, line: int | None = None) -> None:
        super().__init__(f"{Path(path).name}{f', line {line}' if line else ''}: {cause}")


def read_table(path: str | PathLike[str]) -> tuple[list[str], list[Line]]:
    """The column names, and each row as text with the number of its line in the file."""
    text, separator = _decode(Path(path)), ""
    if hint := re.match(r'"?sep=(.)"?[,;\t]*(?=\n)', text):  # Excel's own way to name it
        text, separator = text[hint.end() :], hint[1]
    lines = list(_split(path, text, separator or _separator(path, text)))
    if not lines:
        raise TableError(path, "the file is empty.")
    header, *body = lines[_titles(lines) :]
    body = [line for line in body if line.cells != header.cells]  # from files joined end to end
    if not body:
        raise TableError(path, "there are column names, but no rows below them.", header.number)
    named = _named_columns(path, header, body)
    return [header.cells[i] for i in named], [
        Line(line.number, [line.cells[i] for i in named]) for line in body
    ]


def _decode(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise TableError(path, f"the file is over the limit of {MAX_BYTES // 10**6} MB.")
    for start, kind in NOT_TEXT.items():
        if data.startswith(start):
            raise TableError(path, f"this is {kind}, not text. Save the table as CSV.")
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            text = re.sub("\r+\n?", "\n", re.sub("[\ufeff\u200b\x1a]", "", text))
            return unicodedata.normalize("NFC", text)
    raise TableError(path, "this is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def _encodings(data: bytes) -> list[str]:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return [encoding]
    if data.count(0) > len(data) / 8:  # UTF-16 with no mark: every other byte is mostly 0
        return ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    return ["utf-8", "cp1252"]


def _split(path: str | PathLike[str], text: str, separator: str) -> Iterator[Line]:
    """The lines that hold anything, cut into cells with no spaces around them."""
    edge = f"[{re.escape(separator)}\n]"
    quoted_cell = f'(?:^|(?<={edge})) *+"(?:[^"]++|"")*+"'
    text = re.sub(f"({quoted_cell})(?: +(?={edge}|$))?", r"\1", text)  # csv forbids those spaces
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            if (line := Line(number, [cell.strip() for cell in cells])).filled:
                yield line
            number = reader.line_num + 1
    except csv.Error as error:
        cause = (
            "a cell is too long" if "limit" in str(error) else 'a quotation mark (") is unpaired'
        )
        raise TableError(path, f"{cause}.", number) from None


def _separator(path: str | PathLike[str], text: str) -> str:
    """The separator that cuts the most of the first lines into the same number of cells."""

    def agreement(separator: str) -> tuple[int, int]:
        widths: Counter[int] = Counter()
        try:
            for line in islice(_split(path, text[:200_000], separator), 200):
                widths[len(line.cells)] += len(line.cells) > 1
        except TableError:
            pass  # judge it on the lines before the fault
        return widths.total(), max(widths.values(), default=0)

    return max(SEPARATORS, key=agreement)


def _titles(lines: list[Line]) -> int:
    """How many lines stand above the column names."""
    widths = Counter(line.filled for line in lines[:200] if line.filled > 1)
    width = max(widths, key=lambda filled: (widths[filled], filled), default=0)

    def is_title(line: Line, below: list[Line]) -> bool:
        if line.filled >= width:
            return False
        if width == 2:
            return bool(line.cells[0])  # and not a header whose first name is missing
        set_apart = below[0].number > line.number + 1
        above_names = _recurring(below[0], below[1:]) == 0 < _recurring(below[-1], below[:-1])
        return 2 * line.filled <= width or set_apart or above_names

    top = range(min(len(lines) - 1, MAX_TITLES))
    return next((n for n in top if not is_title(lines[n], lines[n + 1 : n + 200])), len(top))


def _recurring(line: Line, others: list[Line]) -> int:
    """How many of a line's cells turn up again in their columns, as values do and names do not."""
    return sum(
        any(other.cells[n : n + 1] == [cell] for other in others)
        for n, cell in enumerate(line.cells)
        if cell
    )


def _named_columns(path: str | PathLike[str], header: Line, body: list[Line]) -> list[int]:
    """The positions of the columns, once sure that every row fits under them."""
    named = [position for position, name in enumerate(header.cells) if name]
    if len(named) < 2:
        cause = "found one column. Separate columns with commas, semicolons or tabs."
        raise TableError(path, cause, header.number)
    for line in body:
        if len(line.cells) <= named[-1] or any(line.cells[len(header.cells) :]):
            cause = f"{count(len(line.cells), 'cell')}, but line {header.number} names {len(named)}"
            raise TableError(path, f"this row has {cause} columns.", line.number)
    for position, name in enumerate(header.cells):
        if not name and any(position < len(cells) and cells[position] for _, cells in body):
            raise TableError(path, f"column {position + 1} has values but no name.", header.number)
    if 2 * _recurring(header, body[:200]) > len(named):
        cause = "this looks like a row of values. The first row must name the columns."
        raise TableError(path, cause, header.number)
    [(name, uses)] = Counter(header.cells[i] for i in named).most_common(1)
    if uses > 1:
        raise TableError(path, f"{uses} columns are named {name!r}.", header.number)
    return named
