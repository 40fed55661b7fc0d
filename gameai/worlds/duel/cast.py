"""The designer's orc, and the scripted builds that stand in for players."""

from gameai.learning.engine import Brain, Contestant
from gameai.worlds.duel.rules import ARMOUR, BOW, DAGGER, POTION, SHIELD, SLING, SWORD, WAND, Item

ORC = Contestant(
    "orc",
    (DAGGER, SLING, POTION),
    Brain({"melee": 40, "heal": 30}, {"heal": {"health < 50": 60}}),
)

WHEN_HURT = {"heal": {"health < 50": 100}}
KNIGHT = Contestant("knight", (DAGGER, SHIELD, POTION), Brain({"melee": 40, "heal": 60}, WHEN_HURT))
THIEF = Contestant(
    "thief",
    (BOW, DAGGER, POTION),
    Brain(
        {"ranged": 20, "melee": 20, "change weapon": 1, "heal": 50},
        {"change weapon": {"distance < 2": 100}, **WHEN_HURT},
    ),
)
WIZARD = Contestant("wizard", (WAND, DAGGER), Brain({"spell": 90, "melee": 10}))


def _promoted(level: int, *loot: object) -> list[Contestant]:
    return [
        Contestant(f"{name}, level {level}", (*kit, *loot), brain)
        for name, kit, brain in (KNIGHT, THIEF, WIZARD)
    ]


BUILDS = {
    1: [KNIGHT, THIEF, WIZARD],
    2: _promoted(2, ARMOUR),
    3: _promoted(3, ARMOUR, SWORD),
}

# For sheet 13.
HUNTERS_KIT = (BOW, SWORD, POTION)
OGRE = Contestant("ogre", (Item("club", "melee", 50),), Brain({"melee": 100}))
SNIPER = Contestant(
    "sniper",
    (Item("crossbow", "ranged", 36),),
    Brain({"ranged": 90, "flee": 10}, {"flee": {"distance < 2": 100}}),
)
