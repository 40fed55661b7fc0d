"""The program in a grading kernel. Each request is a pickled call, and each reply is plain JSON."""

import base64
import json
import os
import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelapp import IPKernelApp

from gameai._blame import describe
from gameai._words import shorten
from gameai.course.attempt import Outcome, Run, attempt_forked, fix_chance
from gameai.course.isolation.limits import MAX_REPLY, MEGABYTE, Limits
from gameai.course.isolation.steps import Step

IGNORED_MAGICS = ["pip", "conda", "mamba", "micromamba", "uv"]  # they would change this Python
IGNORED_MAGICS += ["matplotlib", "timeit", "reset", "reset_selective"]


class CallingKernel(IPythonKernel):
    async def do_execute(self, code: str, **_: Any) -> dict[str, Any]:  # type: ignore[override]
        try:
            reply = {"result": json.dumps(pickle.loads(base64.b64decode(code))())}
        except BaseException as error:
            reply = {"failure": describe(error)}
        return {"status": "ok", **reply}


def settle(limits: Limits) -> None:
    """Make the kernel ready for a student's code. All output is thrown away."""
    shell = _shell()
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    shell.ask_exit = shell.system = _ignore
    for name in IGNORED_MAGICS:
        shell.register_magic_function(_ignore, "line_cell", name)
    _restrict(limits)


def run_step(step: Step) -> str:
    """Run a statement among the notebook's variables, and return what went wrong, or nothing."""
    shell, code = _shell(), "\n" * (step.line - 1) + step.code
    try:
        exec(shell.compile(code, shell.compile.cache(code, step.cell), "exec"), shell.user_ns)
    except BaseException as error:
        return shorten(describe(error).partition("\nin ")[0], 200)
    return ""


def try_answer(variable: str, run: Run, givens: Sequence[Any], seconds: float) -> list[Outcome]:
    """An outcome for each given, or none if the notebook has no such variable."""
    if variable not in (variables := _shell().user_ns):
        return []
    outcomes, room = attempt_forked(run, variables[variable], givens, seconds), MAX_REPLY // 4
    for position, outcome in enumerate(outcomes):
        if (size := len(json.dumps(outcome))) > room and outcome.kind == "value":
            outcomes[position] = Outcome("error", "The results are far too large.")
        else:
            room -= size
    return outcomes


def main() -> None:
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # slow to load, and not needed
    fix_chance()
    IPKernelApp.launch_instance(kernel_class=CallingKernel, capture_fd_output=False)


def _shell() -> Any:
    return IPKernelApp.instance().shell


def _ignore(*_: object, **__: object) -> None:
    pass


def _restrict(limits: Limits) -> None:
    if sys.platform == "linux":
        import resource

        sizes = {"DATA": limits.memory, "FSIZE": limits.disk, "CORE": 0}
        for name, size in sizes.items():
            with suppress(ValueError):  # a lower limit is already set
                resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (size * MEGABYTE,) * 2)
