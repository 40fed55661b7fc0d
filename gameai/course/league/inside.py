"""The program in a hero's process. It reads lines of JSON, and answers each with one.

The first line is the packed hero, and each of the others is an observation. It runs twice for
every match, so it is started as a script and imports as little as it can.
"""

import base64
import builtins
import io
import json
import linecache
import os
import pickle
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, NoReturn

from gameai._blame import describe
from gameai._words import shorten

READY = b'"ready"\n'
MAX_PRINTED = 10**7  # characters in a match


def main() -> None:
    questions, answers = _private_pipes()

    def say(**message: object) -> None:
        answers.write(json.dumps(message).encode() + b"\n")

    def give_up(cause: str) -> NoReturn:
        say(fault=shorten(cause, 300))
        os._exit(0)

    answers.write(READY)
    sys.stdout = sys.stderr = _Drain(give_up)
    try:
        character = _wake(**json.loads(questions.readline()))
        for tick, line in enumerate(questions):
            action = character(json.loads(line))
            if not (action is None or isinstance(action, str)):
                give_up(f"it chose {shorten(repr(action), 60)}, which is not an action")
            say(tick=tick, action="wait" if action is None else shorten(action, 60))
    except BaseException as error:
        give_up(f"it raised {describe(error)}")


def _private_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Standard input and output, moved to where `input` and `print` cannot disturb them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return pipes


def _wake(packed: str, seed: int, side: int, sizes: dict[str, int]) -> Any:
    _restrict(sizes)
    vars(builtins)["display"] = print  # which a notebook has without importing it
    cells, start = pickle.loads(base64.b64decode(packed))
    linecache.cache.update(cells)
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)
    return start(seed, side)


def _restrict(sizes: dict[str, int]) -> None:
    if sys.platform == "linux":
        import resource

        for name, size in sizes.items():
            with suppress(ValueError):  # a lower limit is already set
                resource.setrlimit(getattr(resource, name), (size, size))


class _Drain(io.TextIOBase):
    """Throws away what is printed, and calls `overflow` if there is a flood of it."""

    def __init__(self, overflow: Callable[[str], object]) -> None:
        self._overflow, self._room = overflow, MAX_PRINTED

    def write(self, text: str) -> int:
        self._room -= len(text)
        if self._room < 0:
            self._overflow(f"it printed over {MAX_PRINTED:,} characters")
        return len(text)


if __name__ == "__main__":
    main()
