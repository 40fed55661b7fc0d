"""One kernel in a scratch folder, which calls functions and is killed if it breaks a limit."""

import base64
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from queue import Empty
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

import cloudpickle
import psutil
import zmq
from jupyter_client.manager import KernelManager

from gameai.course.allowance import POLL_SECONDS, Allowance, family
from gameai.course.catalogue import CourseError
from gameai.course.feedback import GRADING
from gameai.course.isolation import inside
from gameai.course.isolation.limits import MAX_REPLY, Limits
from gameai.course.isolation.sandbox import Sandbox
from gameai.course.kernel import manager_options

START_SECONDS = 120
COMMAND = [sys.executable, "-P", "-c", f"from {inside.__name__} import main; main()"]
SETTINGS = {
    GRADING: "1",
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONBREAKPOINT": "0",
    "PYTHONHASHSEED": "0",  # so that sets keep their order in a regrade
}


class Stopped(Exception):
    """The kernel is gone, for this reason."""


class Overtime(Stopped):
    """It used up its time."""


class Kernel:
    """It works in a folder that holds a copy of `data`. Setting `cancel` interrupts any call."""

    def __init__(
        self,
        limits: Limits,
        sandbox: Sandbox | None = None,
        data: Path | None = None,
        cancel: Event | None = None,
    ) -> None:
        self._limits, self._cancel, self._cleanup = limits, cancel or Event(), ExitStack()
        self.alive = True
        try:
            self._scratch = self._make_scratch(data)
            self._launch(sandbox)
            self.call(inside.settle, limits, seconds=START_SECONDS)
        except Stopped as stop:
            raise CourseError(f"A kernel could not be started: {stop}.") from None
        except BaseException:
            self.close()
            raise

    def call(self, function: Callable[..., Any], *arguments: Any, seconds: float) -> Any:
        """What the function returns in there, as plain data. If it cannot, the kernel is closed."""
        job = base64.b64encode(cloudpickle.dumps(partial(function, *arguments))).decode()
        try:
            reply = self._await(self._client.execute(job, silent=True), seconds)
            if cause := self._limits.overfull(self._scratch):
                raise Stopped(cause)
            return _result(reply)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.alive = False
        self._cleanup.close()

    def _make_scratch(self, data: Path | None) -> Path:
        folder = TemporaryDirectory(prefix="gameai-", ignore_cleanup_errors=True)
        scratch = Path(self._cleanup.enter_context(folder))
        for name in ("exercises", "tmp"):
            (scratch / name).mkdir()
        if data and data.is_dir():
            shutil.copytree(data, scratch / "exercises/data")
        return scratch

    def _launch(self, sandbox: Sandbox | None) -> None:
        scratch, nowhere = self._scratch, subprocess.DEVNULL
        command = sandbox.around(COMMAND, scratch) if sandbox else COMMAND
        spare = dict.fromkeys(["TMPDIR", "IPYTHONDIR"], str(scratch / "tmp"))
        settings = dict(sandbox.environment if sandbox else os.environ) | SETTINGS | spare
        self._manager = KernelManager(**manager_options(command, scratch))
        self._manager.start_kernel(
            cwd=str(scratch / "exercises"), env=settings, stdout=nowhere, stderr=nowhere
        )
        self._process = psutil.Process(self._manager.provisioner.pid)  # type: ignore[union-attr]
        self._cleanup.callback(self._kill)
        self._manager.context.setsockopt(zmq.MAXMSGSIZE, MAX_REPLY)
        self._manager.context.setsockopt(zmq.RECONNECT_IVL, 10)  # milliseconds
        self._client = self._manager.client(context=self._manager.context)
        self._cleanup.callback(self._client.shell_channel.stop)

    def _kill(self) -> None:
        for process in family(self._process):
            with suppress(psutil.Error):
                process.kill()
        with suppress(psutil.Error):
            self._process.wait(10)
        self._manager.shutdown_kernel(now=True)

    def _await(self, request: str, seconds: float) -> dict[str, Any]:
        allowance = None
        while not self._cancel.is_set():
            with suppress(Empty):
                message = self._client.get_shell_msg(timeout=POLL_SECONDS)
                if message["parent_header"].get("msg_id") == request:
                    return dict(message["content"])
            processes = family(self._process)
            allowance = allowance or Allowance(seconds, processes)
            if not self._manager.is_alive():
                raise Stopped("it shut Python down")
            if cause := self._limits.crowded(processes) or self._limits.overfull(self._scratch):
                raise Stopped(cause)
            if allowance.used_up(processes):
                raise Overtime(f"it was stopped after {seconds:g} seconds")
        raise KeyboardInterrupt


def _result(reply: dict[str, Any]) -> Any:
    try:
        return json.loads(reply["result"])
    except (KeyError, TypeError, ValueError, RecursionError):
        raise Stopped(str(reply.get("failure", "its reply made no sense"))[:600]) from None
