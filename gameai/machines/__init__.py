"""State machines (lecture 03), and statecharts, whose states nest (lecture 04)."""

from gameai.machines.analysis import dead_ends, transition_table, unreachable
from gameai.machines.flattening import flatten
from gameai.machines.loading import load_machine
from gameai.machines.machine import Machine
from gameai.machines.parts import Do, Send, Set, State, Transition
from gameai.machines.running import EndlessLoop, Run
from gameai.machines.saving import save_machine

__all__ = [
    "Do",
    "EndlessLoop",
    "Machine",
    "Run",
    "Send",
    "Set",
    "State",
    "Transition",
    "dead_ends",
    "flatten",
    "load_machine",
    "save_machine",
    "transition_table",
    "unreachable",
]
