"""Characters that learn: mimicking a player (lecture 12) and countering one (lecture 13)."""

from gameai.learning.bayes import NaiveBayes
from gameai.learning.cloning import learn_machine
from gameai.learning.counters import CounterPicker
from gameai.learning.likeness import fidelity, overlap
from gameai.learning.log_files import read_logs, write_logs
from gameai.learning.logs import Entry, moves_in
from gameai.learning.steadying import steady
from gameai.learning.triggers import learn_triggers

__all__ = [
    "CounterPicker",
    "Entry",
    "NaiveBayes",
    "fidelity",
    "learn_machine",
    "learn_triggers",
    "moves_in",
    "overlap",
    "read_logs",
    "steady",
    "write_logs",
]
