"""The language in which the computer players of Age of Kings are written (lecture 09)."""

from gameai.rules.scripts.errors import ScriptError
from gameai.rules.scripts.model import Command, Script, ScriptRule
from gameai.rules.scripts.reading import parse_script, read_script
from gameai.rules.scripts.running import Interpreter, Outcome
from gameai.rules.scripts.vocabulary import COMPARED, NUMBER, TEXT, Kind, Meaning, Vocabulary

__all__ = [
    "COMPARED",
    "NUMBER",
    "TEXT",
    "Command",
    "Interpreter",
    "Kind",
    "Meaning",
    "Outcome",
    "Script",
    "ScriptError",
    "ScriptRule",
    "Vocabulary",
    "parse_script",
    "read_script",
]
