"""CSV files that are read to be written back in the same form, and text that must stay text."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from gameai._files import FileError, read_text
from gameai._tables import MAX_BYTES, SEPARATORS, Line

MAX_TITLES = 20
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
NUMBER = re.compile(r"\+?\d*[.,]?\d+([Ee][+-]?\d\d?)?")
FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@])")  # some spreadsheets split at semicolons


@dataclass
class Spreadsheet:
    """Its cells are exactly as in the file. `lines[top]` is the header."""

    lines: list[Line]
    top: int
    separator: str
    encoding: str
    start: str  # a byte-order mark, and Excel's line that names the separator
    newline: str

    @classmethod
    def read(cls, path: Path, is_header: Callable[[list[Line]], bool], form: str) -> "Spreadsheet":
        """`is_header` is given a line and those below it. `form` says what a header looks like."""
        read_text(path, MAX_BYTES, "CSV")  # for its errors
        text, encoding = _decode(path.read_bytes())
        start = re.match(r'\ufeff*("?sep=."?[,;\t]*[\r\n]+)?', text)
        newline = re.search(r"\r*\n|\r", text)
        assert start
        for separator in SEPARATORS:
            lines = list(islice(_split(path, text, start.end(), separator, False), 2 * MAX_TITLES))
            for top in range(min(len(lines), MAX_TITLES)):
                if lines[top].filled > 1 and is_header(lines[top:]):
                    lines = list(_split(path, text, start.end(), separator, True))
                    ending = newline[0][-2:] if newline else "\r\n"
                    return cls(lines, top, separator, encoding, start[0], ending)
        raise FileError(path, f"cannot find the column names. {form}")

    @cached_property
    def header(self) -> list[str]:
        return list(map(tidy, self.lines[self.top].cells))

    @property
    def body(self) -> list[Line]:
        """The lines below the header, without empty ones or repeats of it."""
        rows = ((line, list(map(tidy, line.cells))) for line in self.lines[self.top + 1 :])
        return [line for line, cells in rows if any(cells) and cells != self.header]

    def to_bytes(self) -> bytes:
        writer = csv.writer(
            text := io.StringIO(), delimiter=self.separator, lineterminator=self.newline
        )
        writer.writerows(line.cells for line in self.lines)
        return (self.start + text.getvalue()).encode(self.encoding)


def tidy(cell: str) -> str:
    """A cell without the spaces and invisible characters that typing and pasting leave."""
    return unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\x1a]", "", cell)).strip()


def cell_at(line: Line, position: int) -> str:
    return tidy(line.cells[position]) if position < len(line.cells) else ""


def number_in(cell: str) -> float | None:
    """Marks are small, so a comma can only be a decimal one."""
    return float(cell.replace(",", ".")) if NUMBER.fullmatch(cell) else None


def figures(number: float | None) -> str:
    return "" if number is None else f"{number:.2f}".rstrip("0").rstrip(".")


def as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    return FORMULA.sub(r"\1'", text)


def _decode(data: bytes) -> tuple[str, str]:
    encodings = [encoding for mark, encoding in MARKS.items() if data.startswith(mark)]
    if 0 in data:
        encodings.append("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be")
    for encoding in (*encodings, "utf-8"):
        try:
            return data.decode(encoding), encoding
        except UnicodeDecodeError:
            continue
    return data.decode("cp1252"), "cp1252"


def _split(path: Path, text: str, start: int, separator: str, strict: bool) -> Iterator[Line]:
    above = int("sep=" in text[:start])
    source = io.StringIO(re.sub("\r+\n", "\r\n", text[start:]), newline="")
    reader, number = csv.reader(source, delimiter=separator, strict=strict), 1
    try:
        for cells in reader:
            yield Line(above + number, cells)
            number = reader.line_num + 1
    except csv.Error:
        if strict:
            cause = 'a quotation mark (") is unpaired or out of place.'
            raise FileError(path, cause, above + number) from None
