"""The game for lecture 09: a script runs the economy of a village, as in Age of Kings."""

from gameai.worlds.village.playing import play_village, replay_village
from gameai.worlds.village.record import Pass, Record, clock

__all__ = ["Pass", "Record", "clock", "play_village", "replay_village"]
