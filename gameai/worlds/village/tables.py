"""The village's prices and maps. Prices and times follow Age of Kings, to the nearest 5 seconds."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

RESOURCES = ("food", "wood", "gold", "stone")
AGES = ("dark-age", "feudal-age", "castle-age")
CENTRE = "town-center"  # as scripts spell it
HOUSING, MAX_POPULATION = {CENTRE: 5, "house": 5}, 75
LOAD, SHORT_WALK = 10, 4  # what a villager carries, and the seconds to a nearby camp and back
FARM_FOOD, COLLAR_FOOD = 175, 75


class Item(NamedTuple):
    """Something to train, build or research."""

    cost: Mapping[str, int]
    seconds: int
    at: str = ""  # the building that it keeps busy; with none, it keeps a villager busy
    needs: str = ""  # a building or an age


UNITS = {
    "villager": Item({"food": 50}, 25, CENTRE),
    "militiaman": Item({"food": 60, "gold": 20}, 20, "barracks"),
}
BUILDINGS = {
    "house": Item({"wood": 30}, 25),
    "mill": Item({"wood": 100}, 35),
    "lumber-camp": Item({"wood": 100}, 35),
    "mining-camp": Item({"wood": 100}, 35),
    "farm": Item({"wood": 60}, 15, needs="mill"),
    "barracks": Item({"wood": 175}, 50),
    "blacksmith": Item({"wood": 150}, 40, needs="feudal-age"),
    "market": Item({"wood": 175}, 60, needs="feudal-age"),
    CENTRE: Item({"wood": 275, "stone": 100}, 150, needs="castle-age"),
}
TECHNOLOGIES = {
    "feudal-age": Item({"food": 500}, 130, CENTRE),
    "castle-age": Item({"food": 800, "gold": 200}, 160, CENTRE, "feudal-age"),
    "ri-loom": Item({"gold": 50}, 25, CENTRE),
    "ri-wheel-barrow": Item({"food": 175, "wood": 50}, 75, CENTRE, "feudal-age"),
    "ri-double-bit-axe": Item({"food": 100, "wood": 50}, 25, "lumber-camp", "feudal-age"),
    "ri-horse-collar": Item({"food": 75, "wood": 75}, 20, "mill", "feudal-age"),
    "ri-gold-mining": Item({"food": 100, "wood": 75}, 30, "mining-camp", "feudal-age"),
}
ITEMS = UNITS | BUILDINGS | TECHNOLOGIES
TWO_OF = {  # an age needs two different buildings from the age before
    "feudal-age": ("mill", "lumber-camp", "mining-camp", "barracks"),
    "castle-age": ("blacksmith", "market"),
}
BOOSTS = {  # how many times faster each makes the gathering
    "ri-wheel-barrow": dict.fromkeys(RESOURCES, 1.1),
    "ri-double-bit-axe": {"wood": 1.2},
    "ri-gold-mining": {"gold": 1.15},
}


@dataclass
class Source:
    """Somewhere to gather."""

    name: str
    resource: str
    left: float
    rate: float  # what one villager gathers in a second, when not walking
    room: int = MAX_POPULATION  # how many can work there
    walk: int = SHORT_WALK  # seconds to carry a load home and come back
    found: int = 0  # when the scout comes upon it
    camp: str = ""  # the building that shortens the walk


class Map(NamedTuple):
    stock: dict[str, float]
    sources: list[Source]  # in the order that villagers prefer them
    wolf: int  # when it comes


def draw_map(seed: int) -> Map:
    dice = Random(seed)

    def between(low: int, high: int, step: int = 5) -> int:
        return dice.randrange(low, high + 1, step)

    def distant(earliest: int, latest: int, camp: str) -> tuple[int, int, str]:
        return between(20, 45), between(earliest, latest), camp

    stock = between(150, 250, 25), between(150, 250, 25), between(50, 100, 25), 200
    sources = [
        Source("sheep", "food", between(500, 900, 100), 0.38, 8),
        Source("berries", "food", between(500, 1000, 125), 0.35, 8, *distant(30, 210, "mill")),
        Source("stray trees", "wood", between(100, 200, 50), 0.4, 4),
        Source("forest", "wood", 20_000, 0.45, 40, *distant(20, 180, "lumber-camp")),
        Source("gold", "gold", 5_000, 0.4, 20, *distant(90, 360, "mining-camp")),
        Source("stone", "stone", 2_000, 0.4, 20, *distant(120, 480, "mining-camp")),
    ]
    return Map(dict(zip(RESOURCES, stock, strict=True)), sources, between(240, 420))


def new_farm(food: int) -> Source:
    return Source("farm", "food", food, 0.35, room=1)
