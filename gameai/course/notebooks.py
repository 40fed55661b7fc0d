"""Reading and writing notebook files."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from gameai._words import suggest
from gameai.course.catalogue import Course, CourseError

SHEET_FORMAT = 1
SHEET_LINE = re.compile(r"Sheet `([^`\n]+)`, format (\d{1,6})")
MAX_BYTES = 100_000_000
MAX_CELLS = 2_000


class Cell(NamedTuple):
    kind: str
    source: str


def read_cells(path: Path) -> list[Cell]:
    """The cells alone, forgiving whatever has happened to the metadata and outputs."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise CourseError(f"{path.name} is over the limit of {MAX_BYTES // 10**6} MB.")
        if not (data := path.read_bytes()).strip():
            raise CourseError(f"{path.name} is empty.")
        try:
            notebook = json.loads(data)  # which knows UTF-8, -16 and -32, and byte-order marks
        except UnicodeDecodeError:
            notebook = json.loads(data.decode("cp1252", "replace"))
        cells = [
            Cell(cell["cell_type"], "".join(cell.get("source", ""))) for cell in notebook["cells"]
        ]
    except OSError as error:
        raise CourseError(f"{path.name} cannot be opened: {error.strerror}.") from None
    except json.JSONDecodeError as error:
        cause = f"is cut short or damaged at line {error.lineno}"
        raise CourseError(f"{path.name} {cause if error.pos else 'is not a notebook'}.") from None
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError):
        raise CourseError(f"{path.name} is not a notebook: it has no list of cells.") from None
    for number, cell in enumerate(cells, 1):
        if cell.kind not in ("code", "markdown", "raw"):
            raise CourseError(f"{path.name} is damaged: cell {number} is of no known type.")
    if len(cells) > MAX_CELLS:
        raise CourseError(f"{path.name} has {len(cells):,} cells, and the limit is {MAX_CELLS:,}.")
    return cells


def recognise(course: Course, cells: list[Cell]) -> str:
    """Which sheet this is: by the line in its first cell or, failing that, by its checks."""
    sheets = [
        sheet for sheet in course.sheets if (course.root / f"exercises/{sheet}.ipynb").exists()
    ]
    text = "\n".join(cell.source for cell in cells)
    if line := SHEET_LINE.search(text):
        if line[1] not in sheets:
            raise CourseError(f"This course has no sheet {line[1]!r}. {suggest(line[1], sheets)}")
        if int(line[2]) > SHEET_FORMAT:
            raise CourseError(f"The sheet is in format {line[2]}. Upgrade gameai to read it.")
        return line[1]
    checked = set(re.findall(r"""\bcheck\(\s*["'](\w+)""", text))
    likely = [s for s in sheets if checked & {exercise.name for exercise in course.exercises(s)}]
    if len(likely) != 1:
        raise CourseError("Cannot tell which sheet this is: the line that names it is missing.")
    return likely[0]
