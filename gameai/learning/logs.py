"""A record of play: what the player could see, and the combination of moves that they chose."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple


class Entry(NamedTuple):
    """One decision. `Entry({"health": 67}, "jab + cross")`"""

    signals: Mapping[str, Any]
    combination: str


Log = Sequence[Entry]  # one bout, in order


def moves_in(combination: str | Iterable[str]) -> list[str]:
    """The moves of `"jab + cross"`. A list of moves is already in that form."""
    if isinstance(combination, str):
        return [move.strip() for move in combination.split("+")]
    return list(combination)
