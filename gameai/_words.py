"""Phrases shared by error messages and captions."""

from collections.abc import Iterable
from difflib import get_close_matches


def suggest(wrong: object, known: Iterable[object]) -> str:
    """A sentence that points from a name we do not know to the ones we do."""
    options = {str(name).lower(): name for name in known}
    if close := get_close_matches(str(wrong).lower(), options, n=1, cutoff=0.7):
        return f"Did you mean {options[close[0]]!r}?"
    listed = ", ".join(map(repr, list(options.values())[:12])) or "none"
    return f"The choices are: {listed}{', ...' if len(options) > 12 else '.'}"


def count(number: int, noun: str, plural: str = "") -> str:
    """`1 test`, `2 tests`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def show(thing: object) -> str:
    """A value as Python would write it, cut short enough for a message."""
    return shorten(repr(thing), 80)


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
