"""Who plays: the baselines, and the hero in each student's notebook."""

import sys
from hashlib import sha256
from typing import NamedTuple

from gameai.course.catalogue import Course
from gameai.course.grading.records import digest
from gameai.course.intake import Submission
from gameai.course.isolation.notebook import LiveNotebook, Room
from gameai.course.isolation.sandbox import PACKAGE
from gameai.course.league.packing import first_move, pack
from gameai.worlds.moba.opponents import novice, regular, veteran

BASELINES = {"novice": novice, "regular": regular, "veteran": veteran}
UNPLAYED = ("course", "show")  # the parts of the package on which no match depends


class Entrant(NamedTuple):
    name: str
    hero: str  # a baseline's name, or a digest that changes whenever the student's hero may have
    student_id: str = ""

    @property
    def is_baseline(self) -> bool:
        return self.hero in BASELINES

    @property
    def label(self) -> str:
        return f"{self.name} (baseline)" if self.is_baseline else self.name


class Entry(NamedTuple):
    """What came of running a notebook: a packed hero, or else the reason why there is none."""

    packed: str = ""
    reason: str = ""


def entrant(work: Submission, *conditions: object) -> Entrant:
    """Only the code counts, so a student who has changed some prose keeps their results."""
    code = [] if work.status else [c.source for c in work.cells() if c.kind == "code"]
    hero = digest(list(filter(str.strip, code)), work.status, *conditions)
    return Entrant(work.student.name, hero, work.student.id)


def enter(room: Room, work: Submission, variable: str) -> Entry:
    """Run the notebook as the grader would, and take its hero."""
    with LiveNotebook(room, work.sheet, work.cells()) as notebook:
        [packed] = notebook.ask(variable, pack, [None], room.limits.seconds)
        usable = packed.kind == "value" and isinstance(packed.value, str)
        [tried] = notebook.ask(variable, first_move, [None], 1) if usable else [packed]
    if tried.kind == "blank":
        return Entry(reason=f"`{variable}` is left blank.")
    if usable:
        return Entry(packed.value)
    return Entry(reason=str(packed.value or "It shut Python down.")[:600])


def library_digest(course: Course) -> str:
    """It changes with Python, the game, the techniques that a hero may use, or the data."""
    code = [p for p in PACKAGE.rglob("*.py") if p.relative_to(PACKAGE).parts[0] not in UNPLAYED]
    files = [*sorted(code), *sorted(course.root.glob("exercises/data/**/*"))]
    contents = [sha256(file.read_bytes()).digest() for file in files if file.is_file()]
    return digest(sys.version_info[:2], contents)
