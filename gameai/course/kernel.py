"""Kernels that run this very Python, whatever a notebook or the machine would choose."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager

PLAIN_KERNEL = (sys.executable, "-m", "ipykernel_launcher")


class _OneKernel(KernelSpecManager):
    command: Sequence[str]

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        options = ["-f", "{connection_file}", "--HistoryManager.enabled=False"]
        return KernelSpec(argv=[*self.command, *options], language="python")


def manager_options(command: Sequence[str], folder: Path) -> dict[str, Any]:
    """For the manager of a kernel that `command` starts, and that is reached through `folder`.

    Where there are Unix sockets it uses them, so it needs no network and never shares a port.
    """
    specs = _OneKernel()
    specs.command = command
    link = {"transport": "ipc", "ip": str(folder / "k")} if os.name == "posix" else {}
    return {"kernel_spec_manager": specs, "connection_file": str(folder / "k.json"), **link}


@contextmanager
def kernel_manager() -> Iterator[AsyncKernelManager]:
    """The manager of an ordinary kernel, for the course's own notebooks."""
    with TemporaryDirectory(prefix="gameai-") as folder:
        yield AsyncKernelManager(**manager_options(PLAIN_KERNEL, Path(folder)))
