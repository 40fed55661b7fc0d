"""Kernels that run this very Python, whatever a notebook or the machine would choose."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from queue import Empty
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager, KernelManager

from gameai.course.catalogue import CourseError
from gameai.course.feedback import GRADING

START_SECONDS = 120
GRACE_SECONDS = 3  # for a cell to stop once it is interrupted
SET_UP = """
import os, sys
sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")
get_ipython().ask_exit = lambda: None  # or exit() would end the kernel during some later cell
"""


class _ThisPython(KernelSpecManager):
    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        launch = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=[*launch, "--HistoryManager.enabled=False"], language="python")


@contextmanager
def kernel_manager(asynchronous: bool = False) -> Iterator[Any]:
    """Where there are Unix sockets it uses them, so kernels started together never share a port."""
    with TemporaryDirectory(prefix="gameai-") as folder:
        link = {"transport": "ipc", "ip": f"{folder}/k"} if os.name == "posix" else {}
        kind = AsyncKernelManager if asynchronous else KernelManager
        yield kind(kernel_spec_manager=_ThisPython(), **link)


class Session:
    """Runs a student's cells. If one takes the kernel down, the others run again in a new one.

    No output is collected, so endless printing costs only time.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._cleanup = folder, ExitStack()
        self._history: list[tuple[str, float]] = []
        self._running = False

    def run(self, code: str, seconds: float, remember: bool = True) -> str:
        """Run code, and return what went wrong, or nothing."""
        while not self._running:
            self._revive()
        problem = self._execute(code, seconds)
        if remember and self._running:
            self._history.append((code, seconds))
        return problem

    def close(self) -> None:
        self._running = False
        self._cleanup.close()

    def _revive(self) -> None:
        self._start()
        for position, (code, seconds) in enumerate(self._history):
            self._execute(code, seconds)
            if not self._running:
                del self._history[position]
                return

    def _start(self) -> None:
        self._manager = self._cleanup.enter_context(kernel_manager())
        settings = os.environ | {GRADING: "1", "OPENBLAS_NUM_THREADS": "1"}
        nowhere = subprocess.DEVNULL
        self._manager.start_kernel(cwd=self._folder, env=settings, stdout=nowhere, stderr=nowhere)
        self._cleanup.callback(self._manager.shutdown_kernel, now=True)
        self._client = self._manager.client()
        self._client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        self._cleanup.callback(self._client.shell_channel.stop)
        if self._reply(self._send(f"exec({SET_UP!r}, {{}})"), START_SECONDS) is None:
            raise CourseError("A kernel could not be started.")
        self._running = True

    def _send(self, code: str) -> str:
        return str(self._client.execute(code, silent=True, allow_stdin=False, stop_on_error=False))

    def _execute(self, code: str, seconds: float) -> str:
        request = self._send(code)
        if reply := self._reply(request, seconds):
            return "" if reply["status"] == "ok" else f"{reply.get('ename')}: {reply.get('evalue')}"
        if not self._manager.is_alive():
            self.close()
            return "it shut Python down"
        self._manager.interrupt_kernel()
        if self._reply(request, GRACE_SECONDS) is None:
            self.close()
        return f"it was stopped after {seconds:g} seconds"

    def _reply(self, request: str, seconds: float) -> dict[str, Any] | None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and self._manager.is_alive():
            with suppress(Empty):
                message = self._client.get_shell_msg(timeout=0.2)
                if message["parent_header"].get("msg_id") == request:
                    return dict(message["content"])
        return None
