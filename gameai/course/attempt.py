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
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from types import CodeType
from typing import IO, Any, NamedTuple

import cloudpickle

from gameai._blame import describe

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
        _Pickler(job).dump((run, answer, givens))
    except Exception as error:
        cause = f"It uses something that cannot be copied, such as an open file. {describe(error)}"
        return [Outcome("unusable", cause)] * len(givens)
    outcomes = list(_watch(job.getvalue(), len(givens), seconds))
    return outcomes + outcomes[-1:] * (len(givens) - len(outcomes))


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


def serve(path: str) -> None:
    """In a grading kernel: attempt the job in this file, and write the outcomes over it."""
    variable, run, givens, seconds = pickle.loads(Path(path).read_bytes())
    notebook = vars(sys.modules["__main__"])
    outcomes = attempt(run, notebook[variable], givens, seconds) if variable in notebook else None
    Path(path).write_text(json.dumps(outcomes), "utf-8")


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


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        """Left alone, cloudpickle forgets which cell code is from, and only names a `@cache`."""
        if isinstance(thing, CodeType):
            return marshal.loads, (marshal.dumps(thing),)
        if isinstance(thing, functools._lru_cache_wrapper) and thing.__module__ == "__main__":
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        return super().reducer_override(thing)


def _cached(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return functools.lru_cache(**options)(function)


def _watch(job: bytes, cases: int, seconds: float) -> Iterator[Outcome]:
    # -P keeps a student's own random.py, say, from hiding the real one while Python starts.
    command = [sys.executable, "-P", "-c", f"from {__name__} import _work; _work()"]
    settings = os.environ | {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}
    pipe, lines = subprocess.PIPE, Queue[bytes]()
    worker = subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=settings
    )
    Thread(target=_talk, args=(worker.stdin, worker.stdout, job, lines), daemon=True).start()
    try:
        if cause := json.loads(lines.get(timeout=START_SECONDS)):
            yield Outcome("unusable", cause)
            return
        for _ in range(cases):
            yield Outcome(*json.loads(lines.get(timeout=seconds)))
    except Empty:
        yield Outcome("timeout", f"Stopped after {seconds:g} seconds.")
    except ValueError:  # the pipe closed where a line of JSON should have been
        yield Outcome("crash")
    finally:
        worker.kill()
        worker.wait()


def _talk(to_worker: IO[bytes], from_worker: IO[bytes], job: bytes, lines: Queue[bytes]) -> None:
    with suppress(OSError), to_worker:
        to_worker.write(job)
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
    print("null", file=report)
    for given in givens:
        print(json.dumps(run_case(run, answer, given)), file=report)
