"""Filling in a copy of the gradebook that was downloaded from Canvas or Moodle."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from gameai._files import FileError
from gameai._tables import Line
from gameai._words import count, suggest
from gameai.course.grading.rows import Row
from gameai.course.grading.spreadsheets import Spreadsheet, cell_at, figures, number_in, tidy

PARTICIPANT = re.compile(r"[^\d@]*[^\W\d][^\d@]*(\d+)")  # "Participant 12", in any language
ASSIGNMENT = re.compile(r"(.*\S)\s*\(\d+\)", re.DOTALL)  # how Canvas heads one: "Sheet 1 (123)"
FORMS = "Canvas's gradebook has a column ID, and Moodle's worksheet starts with Identifier."


class Gradebook:
    """Making one checks everything that can be checked before any marks exist."""

    def __init__(
        self, path: Path, rows: Sequence[Row], column: str = "", out_of: float | None = None
    ) -> None:
        self.path, self._rows = path, rows
        self._table = Spreadsheet.read(path, _is_header, FORMS)
        self._canvas = _is_canvas(self._table.lines[self._table.top :])
        self._platform = "Canvas" if self._canvas else "Moodle"
        self._check_widths()
        self._people = [(line, key) for line in self._table.body if (key := self._id(line))]
        self._column = self._choose_column(column)
        self._matched = self._match()
        self._scale = self._choose_scale(out_of)

    def filled(self) -> tuple[bytes, list[str]]:
        """The copy, and what the instructor should know of it. With no score, a cell is let be."""
        absent, unscored, replaced, comma = [], [], [], self._uses_commas()
        for line, key in self._people:
            if not (row := self._matched.get(key)):
                absent.append(f"{self._name(line)} ({key})")
            elif row.score is None:
                unscored.append(row.name)
            else:
                old, new = cell_at(line, self._column), figures(row.score * self._scale)
                line.cells[self._column] = new.replace(".", ",") if comma else new
                if old not in ("", "-") and number_in(old) != float(new):
                    replaced.append(f"{row.name} ({old} to {new})")
        lists = {
            "Handed in, but not matched in the gradebook": self._strangers(),
            "In the gradebook, but nothing was handed in": absent,
            "Left as they were, having no score": unscored,
            "Had another mark, now replaced": replaced,
        }
        notes = [f"{title}: {'; '.join(names)}." for title, names in lists.items() if names]
        return self._table.to_bytes(), notes

    def _check_widths(self) -> None:
        width = len(self._table.header)
        for line in self._table.body:
            if self._id(line) and len(line.cells) != width:
                cause = f"this row has {count(len(line.cells), 'cell')}, under {width} columns."
                raise FileError(self.path, cause, line.number)

    def _id(self, line: Line) -> str:
        if self._canvas:
            return re.sub(r"[.,]0+$", "", cell_at(line, self._position("ID", 0)))
        found = PARTICIPANT.fullmatch(cell_at(line, self._position("Identifier", 0)))
        return found[1] if found else ""

    def _name(self, line: Line) -> str:
        return cell_at(
            line, self._position(*(("Student", 0) if self._canvas else ("Full name", 1)))
        )

    def _position(self, name: str, usual: int) -> int:
        return _position(self._table.header, name, usual)

    def _choose_column(self, wanted: str) -> int:
        header = self._table.header
        choices = {n: name for n, name in enumerate(header) if self._takes_marks(n)}
        if wanted or not self._canvas:
            fitting = _named(tidy(wanted) or "Grade", choices)
        else:
            fitting = list(choices)
        if len(fitting) == 1:
            return fitting[0]
        if not choices:
            raise FileError(self.path, "no column can take marks. Add the assignment first.")
        cause = "say which column takes the marks, with --column."
        if wanted:
            cause = f"{'more than one' if fitting else 'no'} column for marks fits {wanted!r}."
        listed = [header[n] for n in fitting or choices]
        raise FileError(self.path, f"{cause} {suggest('' if fitting else wanted, listed)}")

    def _takes_marks(self, column: int) -> bool:
        """Canvas marks its assignments. In Moodle, the maximum stands just after the grade."""
        if self._canvas:
            named = ASSIGNMENT.fullmatch(self._table.header[column])
            return bool(named) or number_in(self._possible(column)) is not None
        if (grade := self._position("Grade", -1)) >= 0:
            return column == grade
        if any(number_in(self._possible(n)) is not None for n in range(len(self._table.header))):
            return number_in(self._possible(column)) is not None
        cells = (cell_at(line, column) for line, _ in self._people)
        return all(not cell or number_in(cell) is not None for cell in cells)

    def _possible(self, column: int) -> str:
        """The most that the gradebook allows in a column, as it is written there."""
        if not self._canvas:
            maximum = self._position("Maximum Grade", column + 1)
            values = {cell_at(line, maximum) for line, _ in self._people}
            return values.pop() if len(values) == 1 else ""
        first = self._people[0][0].number if self._people else float("inf")
        above = (cell_at(line, column) for line in self._table.body if line.number < first)
        return next((cell for cell in above if number_in(cell) is not None), "")

    def _match(self) -> dict[str, Row]:
        """Two submissions with one id are both left out, since either might be the wrong one."""
        ids = {key for _, key in self._people}
        rows = [row for row in self._rows if row.submission.student.platform == self._platform]
        uses = Counter(row.submission.student.id for row in rows)
        matched = {k: r for r in rows if (k := r.submission.student.id) in ids and uses[k] == 1}
        if not matched:
            cause = f"no submission is named with one of its {self._platform} ids."
            raise FileError(self.path, f"{cause} Is it for this class, and this download?")
        return matched

    def _strangers(self) -> list[str]:
        return [r.name for r in self._rows if self._matched.get(r.submission.student.id) is not r]

    def _choose_scale(self, out_of: float | None) -> float:
        sheets = sorted({row.sheet for row in self._rows})
        if len(sheets) > 1 or not (most := self._rows[0].max_score):
            found = ", ".join(filter(None, sheets)) or "none"
            raise FileError(self.path, f"say which sheet it is for, with --sheet. Found: {found}.")
        possible = number_in(self._possible(self._column))
        if out_of is None and possible not in (None, most):
            cause = f"the column is out of {figures(possible)}, but the sheet is out of {most:g}."
            advice = f"Give --out-of {figures(possible)} to scale, or --out-of {most:g} not to."
            raise FileError(self.path, f"{cause} {advice}")
        return (out_of or most) / most

    def _uses_commas(self) -> bool:
        """Whether its decimals have commas: by the maximum, else by the others or the separator."""
        cells = [tidy(cell) for line in self._table.body for cell in line.cells]
        for cell in (self._possible(self._column), *cells):
            if decimal := re.fullmatch(r"\d+([.,])\d+", cell):
                return decimal[1] == ","
        return self._table.separator == ";"


def _is_header(lines: list[Line]) -> bool:
    return _is_canvas(lines) or _is_moodle(lines)


def _is_canvas(lines: list[Line]) -> bool:
    return "ID" in (tidy(cell).upper() for cell in lines[0].cells) and not _is_moodle(lines)


def _is_moodle(lines: list[Line]) -> bool:
    """Its words may be in any language, so go by the first row of people."""
    column = _position(lines[0].cells, "Identifier", 0)
    header, *below = (cell_at(line, column) for line in lines if line is lines[0] or line.filled)
    starts = bool(below and PARTICIPANT.fullmatch(below[0]))
    return starts and not PARTICIPANT.fullmatch(header) and len(lines[0].cells) > 2


def _position(header: list[str], name: str, usual: int) -> int:
    """Where a column is: by its English name or, if that is not there, in its usual place."""
    names = [tidy(cell).lower() for cell in header]
    return names.index(name.lower()) if name.lower() in names else usual


def _named(wanted: str, choices: dict[int, str]) -> list[int]:
    """The columns with exactly this name or, failing that, with it before Canvas's number."""
    short = {n: m[1] if (m := ASSIGNMENT.fullmatch(name)) else name for n, name in choices.items()}
    exact = [n for n, name in choices.items() if name.casefold() == wanted.casefold()]
    return exact or [n for n, name in short.items() if name.casefold() == wanted.casefold()]
