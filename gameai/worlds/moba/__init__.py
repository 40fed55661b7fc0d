"""The game for lectures 10 and 11: two heroes fight along a lane to fell each other's core.

Ready-made brains are in `heroes` and `opponents`, and the paper is rerun in `experiment`.
"""

from gameai.worlds.moba.arena import ARENA
from gameai.worlds.moba.match import IllegalAction, Match
from gameai.worlds.moba.orders import ACTIONS
from gameai.worlds.moba.playing import play_match, wake
from gameai.worlds.moba.units import CLASSES

__all__ = ["ACTIONS", "ARENA", "CLASSES", "IllegalAction", "Match", "play_match", "wake"]
