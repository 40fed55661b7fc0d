"""Whose each file is, going by the names that Canvas, Moodle and people give to things."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from gameai.course.intake.files import File, Parts

CANVAS = re.compile(
    r"(?P<name>.+?)(?P<late>_(?i:late))?_(?P<id>[1-9]\d{0,19})_(?P<attachment>[1-9]\d{0,19})_.+"
)
MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_.+")
COPY = re.compile(r"(?:-| ?\()(\d{1,3})\)?\.\w+$")  # as in work-1.ipynb and work (1).ipynb


class Student(NamedTuple):
    name: str
    id: str = ""
    platform: str = ""  # "Canvas" or "Moodle", whichever gave the id


class Upload(NamedTuple):
    student: Student
    file: File
    late: bool = False
    attachment: int = 0

    @property
    def recency(self) -> tuple[float, ...]:
        """Canvas numbers uploads in order. Otherwise there are the file's date and its name."""
        copy = int(number[1]) if (number := COPY.search(self.file.name)) else 0
        return (self.attachment, copy) if self.attachment else (0, self.file.modified, copy)


def attribute(files: list[File]) -> Iterator[Upload]:
    """Each file of one download, with its student."""
    top = _wrappers(files)
    classes = {files[0].parts[:top], *_canvas_folders(files)} if files else set()
    for file in files:
        yield _by_platform(file, classes) or Upload(Student(_plain_name(file.parts[top:])), file)


def _by_platform(file: File, classes: set[Parts]) -> Upload | None:
    """A name like hw_3_2024_final is taken for Canvas's only in a folder that holds a class."""
    for depth, part in enumerate(file.parts):
        if found := MOODLE.fullmatch(part):
            return Upload(Student(found["name"], found["id"], "Moodle"), file)
        if file.parts[:depth] in classes and (found := CANVAS.fullmatch(part)):
            student = Student(found["name"], found["id"], "Canvas")
            return Upload(student, file, bool(found["late"]), int(found["attachment"]))
    return None


def _canvas_folders(files: list[File]) -> list[Parts]:
    """The folders that hold the work of two or more Canvas users."""
    users = defaultdict(set)
    for file in files:
        for depth, part in enumerate(file.parts):
            if found := CANVAS.fullmatch(part):
                users[file.parts[:depth]].add((found["name"], found["id"]))
    return [
        folder
        for folder, seen in users.items()
        if all(len(set(values)) > 1 for values in zip(*seen, strict=True))
    ]


def _wrappers(files: list[File]) -> int:
    """How many folders merely wrap the whole class. A lone notebook's folder names its student."""
    levels = zip(*(file.parts[:-1] for file in files), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    notebooks = sum(file.suffix == ".ipynb" for file in files)
    loose = any(len(file.parts) == shared + 1 for file in files)
    return max(0, shared - 1) if notebooks < 2 and loose else shared


def _plain_name(parts: Parts) -> str:
    """A folder's name, or a file's or a zip's without its ending."""
    is_folder = len(parts) > 1 and not parts[0].lower().endswith(".zip")
    return parts[0] if is_folder else Path(parts[0]).stem
