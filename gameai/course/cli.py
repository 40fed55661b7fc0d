"""The `gameai` command."""

import io
import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from gameai._files import FileError
from gameai.course.catalogue import Course, CourseError
from gameai.course.feedback import Note
from gameai.course.grading.command import grade
from gameai.course.grading.judging import Judges
from gameai.course.grading.marking import mark
from gameai.course.isolation.limits import Limits
from gameai.course.isolation.notebook import Room
from gameai.course.league.command import league
from gameai.course.notebooks import read_cells, recognise
from gameai.course.options import timeout_option

FIRST_LECTURE = "lectures/00_start_here.ipynb"


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # not every terminal can print a tick
        try:
            return super().invoke(context)
        except (CourseError, FileError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Commands)
@click.version_option(package_name="gameai")
def main() -> None:
    """A course on game AI."""


@main.command()
@click.argument(
    "folder",
    metavar="[DIR]",
    required=False,
    type=click.Path(True, file_okay=False, path_type=Path),
)
@click.option("--port", type=click.IntRange(0, 65535), help="The port to listen on.")
@click.option("--no-browser", is_flag=True, help="Print the address instead of opening it.")
def lab(folder: Path | None, port: int | None, no_browser: bool) -> None:
    """Open the course in JupyterLab."""
    root = folder.resolve() if folder else Course.find().root
    if not (root / FIRST_LECTURE).is_file():
        raise CourseError(f"{root} is not the course's folder: it has no {FIRST_LECTURE}.")
    options = [
        "--ip=127.0.0.1",
        f"--ServerApp.root_dir={root}",
        f"--LabApp.default_url=/lab/tree/{FIRST_LECTURE}",
        *([f"--port={port}"] if port is not None else []),
        *(["--no-browser"] if no_browser else []),
        *(["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
    ]
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # this Python's kernel, which has gameai in it
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(argv=options)  # type: ignore[no-untyped-call]


@main.command()
@click.argument("notebook", type=click.Path(True, dir_okay=False, path_type=Path))
@timeout_option
def check(notebook: Path, timeout: float) -> None:
    """Run a saved sheet's public checks in a fresh kernel. Exits with 1 unless all pass."""
    course, cells = Course.find(notebook.parent), read_cells(notebook)
    room = Room(course, limits=Limits(timeout))
    with closing(Judges(room, seed=None)) as judges:
        marks, problems, _ = mark(room, judges, recognise(course, cells), cells)
    notes = [Note(m.headline, details=tuple((a, b) for a, b in m.details)) for m in marks]
    for line in (*problems, *notes):
        click.echo(str(line))
    score, most = round(sum(m.score or 0 for m in marks), 2), sum(m.marks for m in marks)
    click.echo(f"{score:g} of {most:g} marks on the public cases.")
    sys.exit(1 if score < most else 0)


@main.command()
@click.argument("prefixes", metavar="[PREFIX]...", nargs=-1)
@click.option(
    "--check", "only_check", is_flag=True, help="Change nothing; fail if a sheet is stale."
)
def build(prefixes: tuple[str, ...], only_check: bool) -> None:
    """Regenerate exercises/ and refresh outputs, for all notebooks or those named like 01."""
    from gameai.course import build as building  # slow to load

    course = Course.find()
    if not only_check:
        for path in building.build(course, prefixes):
            click.echo(f"Built {path.relative_to(course.root).as_posix()}")
    elif faults := building.stale_sheets(course):
        raise CourseError("\n".join([*faults, "Run `gameai build`."]))
    else:
        click.echo("exercises/ is up to date.")


main.add_command(grade)
main.add_command(league)
