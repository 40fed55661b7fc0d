"""Lecture 02's pet, which comes upon things and learns from its owner which ones to eat."""

from itertools import product
from random import Random

from gameai.trees import OnlineLearner

__all__ = ["Pet"]

SITUATIONS = [
    {"time": time, "belly": belly, "thing": thing}
    for thing, belly, time in product(
        ["grain", "sheep", "villager", "rock"], ["empty", "full"], ["day", "night"]
    )
]
OTHER_CHOICE = {"eat": "leave", "leave": "eat"}


class Pet:
    """It eats everything until taught better. With `remember=n` it keeps its last n lessons."""

    def __init__(self, seed: int, remember: int | None = None) -> None:
        self.mind = OnlineLearner("eat", remember)
        self._dice = Random(seed)
        self.wander()

    def wander(self) -> None:
        """Move on to a new situation."""
        self.situation = dict(self._dice.choice(SITUATIONS))

    @property
    def choice(self) -> str:
        return str(self.mind.decide(self.situation))

    def reward(self) -> None:
        """Teach it that its choice was right, and move on."""
        self.mind.teach(self.situation, self.choice)
        self.wander()

    def scold(self) -> None:
        """Teach it that the other choice was right, and move on."""
        self.mind.teach(self.situation, OTHER_CHOICE[self.choice])
        self.wander()
