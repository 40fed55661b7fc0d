"""Characters that learn: mimicking a player (lecture 12) and countering one (lecture 13)."""

from gameai.learning.counters import CounterPicker

__all__ = ["CounterPicker"]
