"""The record of something that happened."""

from typing import NamedTuple

from gameai.worlds.moba.arena import Point


class Event(NamedTuple):
    """`kind` is "kill", "death", "respawn", "level", "ability", "neutral", "tower" or "core".

    `side` is whose hero it happened to, or who gained by it if a structure fell.
    """

    tick: int
    kind: str
    side: int
    position: Point
    text: str

    def __str__(self) -> str:
        return f"Side {self.side} {self.text}"
