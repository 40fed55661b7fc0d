"""The marine: he paces a corridor in lecture 01, and keeps a log of his battles in lecture 02."""

from random import Random

from gameai._words import suggest
from gameai.trees import Examples, Memory, Tree

__all__ = ["battle_log", "doctrine"]

DOOR = 5.0  # metres from the middle of the corridor to the door at either end
STRIDES = {"left": -0.05, "right": 0.05, "stand": 0.0}  # metres in a tick, at 60 ticks a second

SITUATIONS = {
    "Health": ["Healthy", "Hurt"],
    "Cover": ["In Cover", "Exposed"],
    "Ammo": ["With Ammo", "Empty"],
    "Weather": ["Sun", "Rain", "Fog"],
    "Time": ["Day", "Night"],
    "Ground": ["Mud", "Sand", "Rock"],
    "Boots": ["Old", "New"],
    "Lunch": ["Beans", "Stew", "Rice"],
}
MATTERS = ("Health", "Cover", "Ammo")
DECISIONS = ["Attack", "Defend", "Retreat"]


def pace(tree: Tree, ticks: int, seed: int) -> list[float]:
    """Where the marine is at the start, and after each tick of obeying the tree."""
    memory, track = Memory(seed), [0.0]
    for _ in range(ticks):
        if (action := tree.decide({"position": track[-1]}, memory)) not in STRIDES:
            raise ValueError(f"The marine cannot {action!r}. {suggest(action, STRIDES)}")
        track.append(round(max(-DOOR, min(DOOR, track[-1] + STRIDES[action])), 2))
    return track


def doctrine(situation: dict[str, str]) -> str:
    """What the marine means to do."""
    if situation["Cover"] == "In Cover":
        return "Attack" if situation["Ammo"] == "With Ammo" else "Defend"
    return "Retreat" if (situation["Ammo"], situation["Health"]) == ("Empty", "Hurt") else "Defend"


def battle_log(rows: int, noise: float, seed: int) -> Examples:
    """Random situations with the doctrine's decision, or with chance `noise` a wrong one.

    A seed gives the same situations at every level of noise.
    """
    if not 0 <= noise <= 1:
        raise ValueError(f"noise is a share from 0 to 1, such as 0.1, not {noise}.")
    dice, log = Random(seed), []
    for _ in range(rows):
        situation = {name: dice.choice(values) for name, values in SITUATIONS.items()}
        meant = doctrine(situation)
        slip = dice.choice([decision for decision in DECISIONS if decision != meant])
        log.append(situation | {"Decision": slip if dice.random() < noise else meant})
    return Examples(log)
