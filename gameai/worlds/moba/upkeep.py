"""What follows the fighting on each tick: deaths, rewards, healing and new arrivals."""

from collections.abc import Iterator

from gameai.worlds.moba.arena import ARENA, FORWARDS, distance
from gameai.worlds.moba.events import Event
from gameai.worlds.moba.field import Field
from gameai.worlds.moba.units import KINDS, LONG_AGO, Hero

WAVE_EVERY, FILES = 60, (-2.0, 0.0, 2.0)  # ticks, and the y at which each creep marches
EXTRA = 0.25  # the chance of a fourth creep, and of a fifth
SHARING = 12  # a hero this near a dying enemy creep gains its experience
CREDIT = 20  # a hero's death is a kill if the other hero hit it within this many ticks
RESPAWN, RESPAWN_PER_LEVEL = 50, 8
RETURN = {"goblin": 150, "ogre": 400}
CALM = 20  # a neutral that is left alone for this long is healed
BRUTES = 2  # waves that get one, for slaying the ogre
MOMENTUM = 4  # levels that a side's creeps gain for each tower that it has felled
HEALING = 4  # per cent of health a tick, at home
TOP_LEVEL = 10


def keep_up(field: Field) -> Iterator[Event]:
    _clear_creeps(field)
    yield from _clear_structures(field)
    yield from _tend_neutrals(field)
    for hero in field.heroes:
        if not hero.health and not hero.back_at:
            yield from _bury(field, hero)
    for hero in field.heroes:
        yield from _tend_hero(field, hero)
    if field.tick % WAVE_EVERY == 0:
        _send_waves(field)


def _clear_creeps(field: Field) -> None:
    for creeps, hero in zip(field.creeps, field.heroes[::-1], strict=True):
        for creep in [creep for creep in creeps if not creep.health]:
            creeps.remove(creep)
            if hero.health and distance(hero.at, creep.at) < SHARING:
                hero.experience += KINDS[creep.kind].worth


def _clear_structures(field: Field) -> Iterator[Event]:
    for side in 0, 1:
        if not (fallen := field.front(side)).health:
            yield Event(field.tick, fallen.kind, 1 - side, fallen.at, f"fells a {fallen.kind}")
            if fallen.kind == "tower":
                field.standing[side].pop(0)


def _tend_neutrals(field: Field) -> Iterator[Event]:
    for neutral in field.neutrals:
        if neutral.health == neutral.max_health:
            continue
        if not neutral.health and field.tick in neutral.hit_by_hero:
            neutral.back_at = field.tick + RETURN[neutral.kind]
            for hero in field.heroes:
                if neutral.hit_by_hero[hero.side] == field.tick:  # the last blow takes the prize
                    hero.experience += KINDS[neutral.kind].worth
                    hero.neutrals += 1
                    hero.brutes += BRUTES if neutral is field.ogre else 0
                    text = f"slays the {neutral.kind}"
                    yield Event(field.tick, "neutral", hero.side, neutral.at, text)
        elif field.tick >= max(neutral.back_at, max(neutral.hit_by_hero) + CALM):
            neutral.health = neutral.max_health


def _bury(field: Field, hero: Hero) -> Iterator[Event]:
    enemy = field.heroes[1 - hero.side]
    yield Event(field.tick, "death", hero.side, hero.at, "loses its hero")
    if field.tick - hero.hit_by_hero[enemy.side] <= CREDIT:
        enemy.kills += 1
        enemy.experience += KINDS[hero.kind].worth + 20 * hero.level
        yield Event(field.tick, "kill", enemy.side, hero.at, "makes a kill")
    hero.deaths += 1
    hero.back_at = field.tick + RESPAWN + RESPAWN_PER_LEVEL * hero.level
    hero.at, hero.hit_by_hero = hero.home, [LONG_AGO, LONG_AGO]


def _tend_hero(field: Field, hero: Hero) -> Iterator[Event]:
    while hero.level < TOP_LEVEL and hero.experience >= (needed := 70 + 30 * hero.level):
        hero.experience -= needed
        hero.rise_to(hero.level + 1)
        yield Event(field.tick, "level", hero.side, hero.at, f"reaches level {hero.level}")
    if not hero.health and field.tick >= hero.back_at:
        hero.health, hero.back_at = hero.max_health, 0
        yield Event(field.tick, "respawn", hero.side, hero.at, "has its hero back")
    elif 0 < hero.health < hero.max_health and hero.at_home:
        hero.health = min(hero.max_health, hero.health + hero.max_health * HEALING // 100)


def _send_waves(field: Field) -> None:
    """Each wave is a level above the last, so that no siege can be held off for ever."""
    for side, hero in enumerate(field.heroes):
        level = 1 + field.tick // WAVE_EVERY + MOMENTUM * (3 - len(field.standing[1 - side]))
        wave = [("creep", y) for y in FILES] + [("brute", 1.0)] * (hero.brutes > 0)
        wave += [("creep", y) for y in (-1.0, 3.0) if field.dice.random() < EXTRA]
        hero.brutes = max(0, hero.brutes - 1)
        for kind, y in wave:
            x = ARENA.cores[side][0] + FORWARDS[side] * 4 * field.dice.random()
            creep = field.new(kind, side, (x, y), level)
            creep.state, creep.goal = "march", (ARENA.cores[1 - side][0], y)
            field.creeps[side].append(creep)
