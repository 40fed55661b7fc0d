"""Keeping a hero's process within its limits, in a way that is fair on a busy machine."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

import psutil

from gameai.course.allowance import POLL_SECONDS, family
from gameai.course.isolation.limits import Limits

BUSY = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


class Watch:
    """A thread that kills the process if it breaks a limit, and then gives the `cause`.

    The process has `limits.seconds` in all. Time counts while it computes, or sleeps when it owes
    an answer. It does not count while it queues for a core, or waits for the game or its opponent.
    """

    def __init__(self, process: psutil.Process, limits: Limits, scratch: Path) -> None:
        self.cause = ""
        self.owed: int | None = None  # the tick for which an answer is awaited
        self._process, self._limits, self._scratch = process, limits, scratch
        self._computed = self._at_start = _computed(family(process))
        self._slept, self._over = 0.0, Event()
        self._thread = Thread(target=self._watch, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._over.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self.cause and not self._over.wait(POLL_SECONDS):
            processes, limits = family(self._process), self._limits
            self.cause = limits.crowded(processes) or limits.overfull(self._scratch)
            if self._time_used(processes) > limits.seconds:
                self.cause = f"it used up its {limits.seconds:g} seconds"
        if self.cause:
            kill(self._process)

    def _time_used(self, processes: Sequence[psutil.Process]) -> float:
        owed, before = self.owed, self._computed
        self._computed = max(before, _computed(processes))
        if sys.platform == "linux":  # if this process is busy, the answer may be lying unread
            asleep = not any(map(_is_busy, [*processes, psutil.Process()]))
        else:  # other systems call a sleeping process "running", so only progress shows
            asleep = self._computed == before
        if asleep and owed is not None and owed == self.owed:
            self._slept += POLL_SECONDS
        return self._computed - self._at_start + self._slept


def kill(leader: psutil.Process) -> None:
    """End a process that leads a session of its own, and all that it has started."""
    processes = family(leader)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(leader.pid, signal.SIGKILL)
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def _computed(processes: Sequence[psutil.Process]) -> float:
    """Seconds of processor time, with those of children that have ended."""
    total = 0.0
    for process in processes:
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total


def _is_busy(process: psutil.Process) -> bool:
    try:
        return process.status() in BUSY
    except psutil.Error:
        return False
