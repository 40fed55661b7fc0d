"""Rules, an inference engine that explains itself, and Age of Kings scripts (lecture 09)."""

from gameai.rules.backward import prove
from gameai.rules.engine import Engine
from gameai.rules.facts import match
from gameai.rules.naive import all_matches
from gameai.rules.proofs import Proof
from gameai.rules.rule import Rule
from gameai.rules.scripts import ScriptError, parse_script, read_script

__all__ = [
    "Engine",
    "Proof",
    "Rule",
    "ScriptError",
    "all_matches",
    "match",
    "parse_script",
    "prove",
    "read_script",
]
