"""The dict in which one character keeps what it knows."""

from typing import Any

from gameai._words import suggest


class Blackboard(dict[str, Any]):
    __slots__ = ()

    def __missing__(self, key: str) -> Any:
        raise KeyError(f"The blackboard has no {key!r}. {suggest(key, self)}")
