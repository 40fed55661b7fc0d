"""Describing an error by the line of the student's own code that led to it."""

import sysconfig
import traceback
from pathlib import Path

from gameai._words import shorten

_LIBRARIES = (
    str(Path(__file__).parent),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    "<frozen",
)
_ADVICE = {
    "RecursionError": "A function that calls itself needs a case in which it stops, and must pass "
    "on something smaller each time.",
    "'mappingproxy' object": "This is a read-only dict. Build a new one instead of changing it.",
}


def describe(error: BaseException, not_theirs: str = "") -> str:
    """The error, and the last line outside any library. `not_theirs` is one more file to skip."""
    lines = traceback.format_exception_only(error)[-1 - len(getattr(error, "__notes__", ())) :]
    text = shorten("".join(lines).strip().removeprefix(f"{type(error).__module__}."), 600)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != not_theirs]
    theirs = [frame for frame in frames if not frame.filename.startswith(_LIBRARIES)]
    if theirs and theirs[-1].line:
        text += f"\nin {theirs[-1].name}, line {theirs[-1].lineno}: {shorten(theirs[-1].line, 200)}"
    return "\n".join([text, *(advice for clue, advice in _ADVICE.items() if clue in text)])
