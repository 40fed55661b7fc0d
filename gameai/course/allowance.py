"""A time limit that is fair on a busy machine."""

import sys
import time
from collections.abc import Iterable
from contextlib import suppress

import psutil

POLL_SECONDS = 0.1


def family(process: psutil.Process) -> list[psutil.Process]:
    """A process and all that it has started."""
    try:
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return [process]


class Allowance:
    """Time counts while the processes compute or sleep, but not while they queue for a core."""

    def __init__(self, seconds: float, processes: Iterable[psutil.Process]) -> None:
        self._left, self._polled = seconds, time.monotonic()
        self._computed: dict[int, float] = {}
        self._observe(processes)

    def used_up(self, processes: Iterable[psutil.Process]) -> bool:
        """Charge for the time since the last call, which should be about `POLL_SECONDS` ago."""
        before, self._polled = self._polled, time.monotonic()
        waited = min(self._polled - before, 2 * POLL_SECONDS)  # the computer may have been asleep
        computed, busy = self._observe(processes)
        self._left -= computed if busy else max(computed, waited)
        return self._left <= 0

    def _observe(self, processes: Iterable[psutil.Process]) -> tuple[float, bool]:
        """The processor time used since the last look, and whether any process wants more."""
        computed, busy = 0.0, False
        for process in processes:
            with suppress(psutil.Error):
                total = sum(process.cpu_times()[:2])
                computed += max(0, total - self._computed.get(process.pid, 0))
                self._computed[process.pid] = total
                busy |= process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        # Other systems call a sleeping process "running", so there only progress shows.
        return computed, busy if sys.platform == "linux" else computed > 0
