"""The game for sheets 01 and 02: a ranger holds a bridge against raiders who come one by one."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from gameai._words import count, suggest
from gameai.worlds import wake

__all__ = ["ACTIONS", "SWORD_REACH", "Land", "raid"]


ACTIONS = ("shoot", "stab", "block", "advance", "make arrow")
HEARTS, QUIVER, STRIDE, SWORD_REACH, TICKS = 3, 2, 2.0, 2.0, 150


class Breed(NamedTuple):
    hearts: int
    speed: float
    reach: float
    hurt_by: tuple[str, ...]
    blockable: bool


BREEDS = (  # the archer, the knight and the ogre
    Breed(hearts=2, speed=0.0, reach=30.0, hurt_by=("shoot",), blockable=True),
    Breed(hearts=3, speed=1.5, reach=1.5, hurt_by=("stab",), blockable=True),
    Breed(hearts=4, speed=1.0, reach=3.0, hurt_by=("shoot",), blockable=False),
)


class Land(NamedTuple):
    """What the three breeds are called here, and how far a bow carries."""

    names: Sequence[str] = ("archer", "knight", "ogre")
    bow_range: float = 12.0


HOME = Land()


class Turn(NamedTuple):
    observation: dict[str, Any]
    action: str
    events: str
    raider_health: float  # from 0 to 1, before the action


class Raid(NamedTuple):
    turns: list[Turn]
    outcome: str  # "won", "fell" or "ran out of time"
    beaten: int

    @property
    def summary(self) -> str:
        time = count(len(self.turns), "tick")
        return f"she {self.outcome} after {time}, with {self.beaten} of 6 beaten"


@dataclass
class _Duel:
    """The ranger and the raider in front of her."""

    land: Land
    breed: Breed
    distance: float
    hearts: int
    arrows: int
    wounds: int = 0
    winding_up: bool = False

    @property
    def name(self) -> str:
        return self.land.names[BREEDS.index(self.breed)]

    def observe(self) -> dict[str, Any]:
        return {
            "raider": self.name,
            "distance": self.distance,
            "winding_up": self.winding_up,
            "arrows": self.arrows,
            "hearts": self.hearts,
        }

    def ranger_acts(self, action: str) -> str:
        match action:
            case "shoot" if self.arrows:
                self.arrows -= 1
                return self._attack(action, "arrow", self.land.bow_range)
            case "shoot":
                return "She has no arrow to shoot."
            case "stab":
                return self._attack(action, "sword", SWORD_REACH)
            case "block":
                return "She raises her shield."
            case "advance":
                self.distance = max(1.0, self.distance - STRIDE)
                return "She advances."
            case "make arrow" if self.arrows < QUIVER:
                self.arrows += 1
                return "She makes an arrow."
            case "make arrow":
                return "Her quiver is full, so she waits."
        raise ValueError(f"The ranger cannot {action!r}. {suggest(action, ACTIONS)}")

    def _attack(self, action: str, weapon: str, reach: float) -> str:
        if self.distance >= reach:
            return f"Her {weapon} falls short."
        if action not in self.breed.hurt_by:
            return f"Her {weapon} does the {self.name} no harm."
        self.wounds += 1
        return f"Her {weapon} hits."

    def raider_acts(self, blocking: bool) -> str:
        if self.wounds == self.breed.hearts:
            return f"The {self.name} is beaten."
        if self.winding_up:
            self.winding_up = False
            if blocking and self.breed.blockable:
                return "She blocks the blow."
            self.hearts -= 1 if self.breed.blockable else self.hearts
            return f"The {self.name} hits her."
        if self.distance <= self.breed.reach:
            self.winding_up = True
            return f"The {self.name} winds up."
        self.distance = max(1.0, self.distance - self.breed.speed)
        return f"The {self.name} comes closer."


def raid(brain: Any, seed: int, land: Land = HOME) -> Raid:
    """Two raiders of each breed, in an order and from distances that the seed decides."""
    think, dice, hearts, arrows = wake(brain, seed), Random(seed), HEARTS, 0
    turns: list[Turn] = []
    for beaten, breed in enumerate(dice.sample(BREEDS * 2, 6)):
        duel = _Duel(land, breed, dice.randrange(34, 47) / 2, hearts, arrows)
        while duel.wounds < breed.hearts:
            if len(turns) == TICKS:
                return Raid(turns, "ran out of time", beaten)
            seen, health = duel.observe() | {"tick": len(turns)}, 1 - duel.wounds / breed.hearts
            action = think(dict(seen))
            events = f"{duel.ranger_acts(action)} {duel.raider_acts(action == 'block')}"
            turns.append(Turn(seen, action, events, health))
            if not duel.hearts:
                return Raid(turns, "fell", beaten)
        hearts, arrows = duel.hearts, duel.arrows
    return Raid(turns, "won", 6)
