"""A student's hero for one match, in a new process that is sent observations and gives actions."""

import json
import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil

from gameai._words import shorten
from gameai.course.catalogue import CourseError
from gameai.course.isolation.kernel import SETTINGS
from gameai.course.isolation.limits import MEGABYTE, Limits
from gameai.course.isolation.sandbox import Sandbox
from gameai.course.league import inside
from gameai.course.league.watch import Watch, kill
from gameai.worlds.moba import ACTIONS

COMMAND = [sys.executable, "-P", inside.__file__]
MAX_LINE = 4096  # bytes in one answer


class Forfeit(Exception):
    """The hero loses this match, for this reason."""


class Ground(NamedTuple):
    """Where heroes play. `limits.seconds` is each hero's time for a whole match."""

    sandbox: Sandbox | None
    limits: Limits
    data: Path  # the course's, of which each hero has a copy
    scratch: Path  # beneath which each has a folder


class RemoteHero:
    """A function from observation to action, which raises Forfeit if there is no legal one."""

    def __init__(self, process: psutil.Popen, watch: Watch, opening: dict[str, Any]) -> None:
        self._process, self._watch, self._opening = process, watch, _line(opening)

    def __call__(self, observation: Mapping[str, Any]) -> str:
        self._watch.owed = tick = observation["tick"]
        with suppress(OSError):  # if it has ended, it may still have said why
            self._process.stdin.write(self._opening + _line(observation))
            self._process.stdin.flush()
        answer = self._process.stdout.readline(MAX_LINE)
        self._watch.owed, self._opening = None, b""
        if self._watch.cause or not answer:
            raise Forfeit(self._watch.cause or "it shut Python down")
        return _action(answer, tick)


@contextmanager
def remote_hero(ground: Ground, packed: str, seed: int, side: int) -> Iterator[RemoteHero]:
    """Its process and its folder are new, and last until the block ends."""
    memory, disk = ground.limits.memory * MEGABYTE, ground.limits.disk * MEGABYTE
    sizes = {"RLIMIT_DATA": memory, "RLIMIT_FSIZE": disk, "RLIMIT_CORE": 0}
    opening = {"packed": packed, "seed": seed, "side": side, "sizes": sizes}
    with ExitStack() as cleanup:
        folder = TemporaryDirectory(dir=ground.scratch, ignore_cleanup_errors=True)
        process = _launch(ground, scratch := Path(cleanup.enter_context(folder)))
        cleanup.callback(_end, process)
        if process.stdout.readline(MAX_LINE) != inside.READY:  # no student's code has run yet
            raise CourseError("A hero's process could not be started. Run again to resume.")
        cleanup.callback((watch := Watch(process, ground.limits, scratch)).stop)
        yield RemoteHero(process, watch, opening)


def _launch(ground: Ground, scratch: Path) -> psutil.Popen:
    for name in ("exercises", "tmp"):
        (scratch / name).mkdir()
    if ground.data.is_dir():
        shutil.copytree(ground.data, scratch / "exercises/data")
    sandbox, spare = ground.sandbox, {"TMPDIR": str(scratch / "tmp")}
    return psutil.Popen(
        sandbox.around(COMMAND, scratch) if sandbox else COMMAND,
        env=dict(sandbox.environment if sandbox else os.environ) | SETTINGS | spare,
        cwd=scratch / "exercises",
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        start_new_session=True,  # or Ctrl+C would reach it, and look like a crash
    )


def _end(process: psutil.Popen) -> None:
    kill(process)
    process.wait()
    for pipe in (process.stdin, process.stdout):
        with suppress(OSError):
            pipe.close()


def _line(message: Mapping[str, Any]) -> bytes:
    return json.dumps(message).encode() + b"\n"


def _action(answer: bytes, tick: int) -> str:
    """The student's code has had the run of that process, so nothing in its answer is trusted."""
    with suppress(ValueError, RecursionError):
        match json.loads(answer):
            case {"fault": str(cause)}:
                raise Forfeit(shorten(" ".join(cause.split()), 300))
            case {"tick": answered, "action": str(action)} if answered == tick:
                if action in ACTIONS:
                    return action
                raise Forfeit(f"it chose {shorten(action, 60)!r}, which is not an action")
    raise Forfeit("it sent something other than one action")
