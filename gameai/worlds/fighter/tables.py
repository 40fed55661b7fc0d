"""What was recorded in Tables III to VI of Saini, Chung and Dawson (2011).

"Mimicking Human Strategies in Fighting Games using a Data Driven Finite State Machine".
Tables III, V and VI are of a person. Table IV is of the clone that was learnt from Table III.
"""

from typing import NamedTuple

LETTERS = {"j": "jab", "c": "cross", "b": "block", "m": "left body shot", "n": "right body shot"}
LETTERS |= {"u": "uppercut", "a": "back lunge", "z": "evade back"}
EIGHT_MOVES = tuple(LETTERS.values())


class Row(NamedTuple):
    health: float
    combination: str
    tactic: str


def _table(*phases: tuple[str, str]) -> list[Row]:
    return [
        Row(float(health), " + ".join(LETTERS[letter] for letter in letters), tactic)
        for tactic, rows in phases
        for health, letters in map(str.split, rows.split(","))
    ]


TABLES = {
    "III": _table(
        ("Outer", "100 jj, 100 j, 100 cc, 100 jjc"),
        ("Defend", "67 b, 50 b, 50 b"),
        ("Inner", "49.5 m, 49.5 n, 49.5 u, 49.5 uu, 49.5 mm"),
    ),
    "IV": _table(
        ("Outer", "100 jj, 89 c, 89 jj, 79 j, 70 cc"),
        ("Defend", "67 bb, 57 bb, 56 b, 55.5 bb"),
        ("Inner", "45.5 b, 45.5 n, 17.5 mm, 17.5 u, 17.5 u"),
    ),
    "V": _table(
        ("Inner", "100 u, 90 nn, 80 mm, 70 um"),
        ("Outer", "60 jj, 50 c, 40 j"),
        ("Defend", "30 b, 20 bb"),
        ("Inner", "10 n"),
    ),
    "VI": _table(
        ("Defend", "100 z, 90 b, 80 a, 70 z, 60 b, 50 b"),
        ("Outer", "40 c, 30 cc, 20 jc, 10 jj"),
    ),
}
