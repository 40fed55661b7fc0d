"""The half of a check that runs the student's answer, and gives back plain data.

The answer is copied to a process of its own. That is the one way, on every platform, to stop any
loop at all, and it leaves the student's notebook as it was.
"""

import builtins
import functools
import io
import json
import linecache
import marshal
import os
import pickle
import random
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from queue import Empty, Queue
from threading import Thread
from types import CodeType
from typing import IO, Any, NamedTuple

import cloudpickle
import psutil

from gameai._blame import describe
from gameai.course.allowance import POLL_SECONDS, Allowance, family

Run = Callable[[Any, Any], Any]
START_SECONDS = 60
MAX_RESULT = 5_000_000  # characters of JSON
MAX_PRINTED = 600
MAX_MEMORY = 4 * 2**30


class Outcome(NamedTuple):
    kind: str  # "value", or one of exercise.MISHAPS
    value: Any = None
    printed: str = ""


def attempt(run: Run, answer: Any, givens: Sequence[Any], seconds: float) -> list[Outcome]:
    """The outcome of `run(answer, given)` for each given. A hang or a crash ends the attempt."""
    if answer is ...:
        return [Outcome("blank")] * len(givens)
    job = io.BytesIO()
    cells = {name: entry for name, entry in linecache.cache.items() if entry[1:2] == (None,)}
    try:
        pickle.dump((sys.path, cells), job)
        AnswerPickler(job).dump((run, answer, givens))
    except Exception as error:
        cause = f"It uses something that cannot be copied, such as an open file. {describe(error)}"
        return [Outcome("unusable", cause)] * len(givens)
    return _collect(*_spawn(job.getvalue()), len(givens), seconds)


def attempt_forked(run: Run, answer: Any, givens: Sequence[Any], seconds: float) -> list[Outcome]:
    """As `attempt`. On Linux it is much quicker, since the copy has nothing to import."""
    if answer is ... or sys.platform != "linux":
        return attempt(run, answer, givens, seconds)
    reading, writing = os.pipe()
    if not (pid := os.fork()):
        try:
            _report(run, answer, givens, os.fdopen(writing, "w", buffering=1))
        finally:
            os._exit(0)
    os.close(writing)
    return _collect(psutil.Process(pid), os.fdopen(reading, "rb"), len(givens), seconds)


def fix_chance() -> None:
    """Seed the global generators, so that work which relies on them earns the same each time."""
    random.seed(0)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(0)


def run_case(run: Run, answer: Any, given: Any) -> Outcome:
    """One case, in this process and with no time limit."""
    printed = _Notepad()
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            text = json.dumps(_plain(run(answer, pickle.loads(cloudpickle.dumps(given)))))
        if len(text) > MAX_RESULT:
            raise ValueError("The result is far too large.")
    except NotImplementedError:
        return Outcome("blank")
    except BaseException as error:
        checks_file = getattr(getattr(run, "__code__", None), "co_filename", "")
        raised_in = traceback.extract_tb(error.__traceback__)[-1].filename
        kind = "misfit" if raised_in == checks_file else "error"
        return Outcome(kind, describe(error, not_theirs=checks_file), printed.getvalue())
    return Outcome("value", json.loads(text), printed.getvalue())


def _plain(value: Any) -> Any:
    if value is ...:
        raise NotImplementedError
    if value is None or isinstance(value, str | int | float):
        return value
    if hasattr(value, "tolist"):  # from numpy
        return _plain(value.tolist())
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(_plain, value), key=repr)
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return float(value) if hasattr(value, "__float__") else f"<{type(value).__name__}>"


class _Notepad(io.StringIO):
    """Keeps the start of what is printed, and lets the rest go."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MAX_PRINTED - self.tell())])
        return len(text)


class AnswerPickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        """Left alone, cloudpickle forgets which cell code is from, and only names a `@cache`."""
        if isinstance(thing, CodeType):
            return marshal.loads, (marshal.dumps(thing),)
        if isinstance(thing, functools._lru_cache_wrapper) and thing.__module__ == "__main__":
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        return super().reducer_override(thing)


def _cached(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return functools.lru_cache(**options)(function)


def _spawn(job: bytes) -> tuple[psutil.Process, IO[bytes]]:
    """A new worker, and the pipe on which it reports."""
    # -P keeps a student's own random.py, say, from hiding the real one while Python starts.
    command = [sys.executable, "-P", "-c", f"from {__name__} import _work; _work()"]
    settings = os.environ | {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}
    pipe = subprocess.PIPE
    worker = psutil.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=settings)
    Thread(target=_send, args=(worker.stdin, job), daemon=True).start()
    return worker, worker.stdout


def _collect(
    worker: psutil.Process, report: IO[bytes], cases: int, seconds: float
) -> list[Outcome]:
    """An outcome for each case. If the worker stops early, the last outcome stands for the rest."""
    lines = Queue[bytes]()
    Thread(target=_listen, args=(report, lines), daemon=True).start()
    try:
        outcomes = list(_outcomes(worker, lines, cases, seconds))
    finally:
        with suppress(psutil.Error):
            worker.kill()
        worker.wait()
    return outcomes + outcomes[-1:] * (cases - len(outcomes))


def _outcomes(
    worker: psutil.Process, lines: Queue[bytes], cases: int, seconds: float
) -> Iterator[Outcome]:
    try:
        if cause := json.loads(_next_line(worker, lines, START_SECONDS)):
            yield Outcome("unusable", cause)
            return
        for _ in range(cases):
            yield Outcome(*json.loads(_next_line(worker, lines, seconds)))
    except TimeoutError:
        yield Outcome("timeout", f"Stopped after {seconds:g} seconds.")
    except ValueError:  # the pipe closed where a line of JSON should have been
        yield Outcome("crash")


def _next_line(worker: psutil.Process, lines: Queue[bytes], seconds: float) -> bytes:
    allowance = None
    while True:
        with suppress(Empty):
            return lines.get(timeout=POLL_SECONDS)
        allowance = allowance or Allowance(seconds, family(worker))
        if allowance.used_up(family(worker)):
            raise TimeoutError


def _send(to_worker: IO[bytes], job: bytes) -> None:
    with suppress(OSError), to_worker:
        to_worker.write(job)


def _listen(from_worker: IO[bytes], lines: Queue[bytes]) -> None:
    with from_worker:
        for line in from_worker:
            lines.put(line)
    lines.put(b"")


def _work() -> None:
    """The worker. It says why it cannot start or else nothing, and then a line for each case."""
    report = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is already set
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    vars(builtins)["display"] = print  # which a notebook has without importing it
    job = io.BytesIO(sys.stdin.buffer.read())
    try:
        sys.path[:], cells = pickle.load(job)
        linecache.cache.update(cells)
        run, answer, givens = pickle.load(job)
    except Exception as error:
        print(json.dumps(describe(error)), file=report)
        return
    _report(run, answer, givens, report)


def _report(run: Run, answer: Any, givens: Sequence[Any], report: IO[str]) -> None:
    print("null", file=report)
    fix_chance()
    for given in givens:
        print(json.dumps(run_case(run, answer, given)), file=report)
