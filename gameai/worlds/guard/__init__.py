"""The game for lectures 03 to 05: a guard keeps a castle yard, and intruders come one by one."""

from gameai.worlds.guard.watch import ACTIONS, Rules, Watch, keep_watch

__all__ = ["ACTIONS", "Rules", "Watch", "keep_watch"]
