"""Packing a hero, in its notebook's kernel, into text that only a hero's process ever unpacks."""

import base64
import io
import linecache
import pickle
from functools import partial
from typing import Any

from gameai._blame import describe
from gameai.course.attempt import AnswerPickler
from gameai.worlds import wake
from gameai.worlds.moba import Match

MAX_BYTES = 3 * 10**6


def pack(brain: Any, _: None) -> str:
    """The brain, and its cells' source for error messages. It raises if the brain cannot play."""
    cells = {name: entry for name, entry in linecache.cache.items() if entry[1:2] == (None,)}
    try:
        AnswerPickler(file := io.BytesIO()).dump((cells, partial(wake, brain)))
    except Exception as error:
        cause = f"It uses something that cannot be copied, such as an open file. {describe(error)}"
        raise TypeError(cause) from None
    if len(data := file.getvalue()) > MAX_BYTES:
        raise ValueError(f"It takes up more than the limit of {MAX_BYTES // 10**6} MB.")
    pickle.loads(data)[1](seed=0, side=0)
    return base64.b64encode(data).decode()


def first_move(brain: Any, _: None) -> None:
    """It raises NotImplementedError for a hero left blank. Other faults are for a match to find."""
    wake(brain, seed=0, side=0)(Match(0).observe(0))
