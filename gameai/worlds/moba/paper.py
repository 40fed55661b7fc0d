"""The published results, from Tables 2 and 3 of:

Michael Waltham and Deshen Moodley, "An Analysis of Artificial Intelligence Techniques in
Multiplayer Online Battle Arena Game Environments", SAICSIT 2016, doi:10.1145/2987491.2987513.
Each hero played three games against the same person.
"""

from typing import NamedTuple


class Game(NamedTuple):
    kills: int
    deaths: int
    objectives: int
    won: bool


PAPER = {
    "fuzzy machine": (Game(2, 1, 0, False), Game(3, 4, 0, False), Game(4, 5, 1, False)),
    "emotional tree": (Game(2, 5, 1, False), Game(2, 6, 1, False), Game(0, 5, 0, False)),
}
