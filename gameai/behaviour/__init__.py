"""Behaviour trees (lecture 05)."""

from gameai.behaviour.composites import Parallel, RandomSelector, Selector, Sequence
from gameai.behaviour.decorators import Cooldown, Guard, Invert, Repeat, Retry, Timeout
from gameai.behaviour.leaves import Action, Condition, Do
from gameai.behaviour.node import FAILURE, RUNNING, SUCCESS, Node, Run, Status

__all__ = [
    "FAILURE",
    "RUNNING",
    "SUCCESS",
    "Action",
    "Condition",
    "Cooldown",
    "Do",
    "Guard",
    "Invert",
    "Node",
    "Parallel",
    "RandomSelector",
    "Repeat",
    "Retry",
    "Run",
    "Selector",
    "Sequence",
    "Status",
    "Timeout",
]
