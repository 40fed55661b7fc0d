"""The `gameai` command."""

import io
import os
import sys
from pathlib import Path
from typing import Any

import click

from gameai._words import count
from gameai.course import build as building
from gameai.course.catalogue import Course, CourseError
from gameai.course.feedback import explain
from gameai.course.grade import Grading, find_submissions
from gameai.course.marking import CELL_SECONDS, mark
from gameai.course.notebooks import read_cells, recognise

FIRST_LECTURE = "lectures/00_start_here.ipynb"
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=CELL_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="Time allowed for each cell.",
)


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # not every terminal can print a tick
        try:
            return super().invoke(context)
        except (CourseError, OSError) as error:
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
    marked = mark(course, recognise(course, cells), cells, {}, timeout)
    for line in (*marked.problems, *map(explain, marked.verdicts)):
        click.echo(str(line))
    click.echo(f"{marked.score:g} of {marked.max_score:g} marks on the public cases.")
    sys.exit(1 if marked.score < marked.max_score else 0)


@main.command()
@click.argument("prefixes", metavar="[PREFIX]...", nargs=-1)
@click.option(
    "--check", "only_check", is_flag=True, help="Change nothing; fail if a sheet is stale."
)
def build(prefixes: tuple[str, ...], only_check: bool) -> None:
    """Regenerate exercises/ and refresh outputs, for all notebooks or those named like 01."""
    course = Course.find()
    if not only_check:
        for path in building.build(course, prefixes):
            click.echo(f"Built {path.relative_to(course.root).as_posix()}")
    elif faults := building.stale_sheets(course):
        raise CourseError("\n".join([*faults, "Run `gameai build`."]))
    else:
        click.echo("exercises/ is up to date.")


@main.command()
@click.argument("path", type=click.Path(True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for grades.csv and results.json.",
)
@click.option(
    "--seed", type=int, help="For the hidden cases. By default, the last one or a new one."
)
@timeout_option
def grade(path: Path, out: Path, seed: int | None, timeout: float) -> None:
    """Mark a notebook, or a folder of them, on the public and hidden cases."""
    submissions = find_submissions(path, out)
    grading = Grading(Course.find(), out, seed, timeout)
    click.echo("Submissions are not isolated: their code can do whatever you can.", err=True)
    marking = grading.mark_all(submissions)
    with click.progressbar(marking, len(submissions), label="Marking", file=sys.stderr) as bar:
        results = list(bar)
    if kept := grading.save(results):
        click.echo(f"The old grades.csv had been edited, so it is kept as {kept}.")
    ungraded = [result for result in results if result["status"] != "graded"]
    for result in ungraded:
        click.echo(f"No score for {result['student']}: {result['reason']}")
    graded = f"{len(results) - len(ungraded)} of {count(len(results), 'submission')}"
    click.echo(f"Graded {graded} with seed {grading.seed}. See {out / 'grades.csv'}.")
