"""Blows, abilities and movement. Everyone acts at once: all blows land before anyone moves."""

from collections.abc import Iterator

from gameai.worlds.moba.arena import Point, distance, walk
from gameai.worlds.moba.events import Event
from gameai.worlds.moba.field import Field
from gameai.worlds.moba.units import (
    NEAR,
    RECALL_TICKS,
    RELOAD,
    SPECIAL_REACH,
    SPECIAL_RELOAD,
    Body,
    Hero,
)

LIMP_BELOW, LIMP = 30, 0.75  # per cent of health, and the share of its speed that is left
STUN_TICKS, SLOW_TICKS, SLOW = 4, 12, 0.5
CLUB, THROWN = 3, 0.6  # beyond its club's reach, the ogre throws stones, which hurt less
FORTIFIED = 0.2  # the share of a blow that a structure feels, with no enemy creeps beside it
CRUMBLING = 600  # structures feel blows twice as much at this tick, and thrice at twice this


def resolve(field: Field) -> Iterator[Event]:
    """Those who can reach their targets strike, and the others walk."""
    tick, moves = field.tick, []
    heroes = [hero for hero in field.heroes if hero.health and hero.stunned_until <= tick]
    neutrals = [neutral for neutral in field.neutrals if neutral.target and neutral.health]
    speeds: dict[Body, float] = {hero: _speed(hero, tick) for hero in heroes}
    towers = field.standing[0][:-1] + field.standing[1][:-1]
    for hero in field.heroes:
        hero.hurt = 0
    for body in (*heroes, *field.creeps[0], *field.creeps[1], *towers, *neutrals):
        goal = body.target.at if body.target else body.goal
        if body.target and distance(body.at, body.target.at) <= body.reach:
            if body.ready_at <= tick:
                body.ready_at = tick + RELOAD
                _strike(field, body, body.target, body.damage)
        elif goal and body.speed:
            moves.append((body, walk(body.at, goal, speeds.get(body, body.speed), body.side)))
    for hero in heroes:
        if hero.action == "special" and hero.special_at <= tick:
            hero.special_at, name = tick + SPECIAL_RELOAD, SPECIALS[hero.kind].__name__
            moves.append((hero, SPECIALS[hero.kind](field, hero)))
            yield Event(tick, "ability", hero.side, hero.at, f"uses {name}")
    for body, place in moves:
        body.at = place
    for hero in field.heroes:
        _recall(hero)


def leap(field: Field, knight: Hero) -> Point:
    """Land on the enemy hero, for a double blow that stuns. Out of reach, it is wasted."""
    if not (enemy := _enemy_in_reach(field, knight)):
        return knight.at
    _strike(field, knight, enemy, 2 * knight.damage)
    enemy.stunned_until = field.tick + 1 + STUN_TICKS
    return enemy.at


def volley(field: Field, archer: Hero) -> Point:
    """A double blow to every enemy in reach, which also slows their hero."""
    for creep in field.creeps[1 - archer.side]:
        if distance(archer.at, creep.at) < SPECIAL_REACH:
            _strike(field, archer, creep, 2 * archer.damage)
    if enemy := _enemy_in_reach(field, archer):
        _strike(field, archer, enemy, 2 * archer.damage)
        enemy.slowed_until = field.tick + 1 + SLOW_TICKS
    return archer.at


SPECIALS = {"knight": leap, "archer": volley}


def _enemy_in_reach(field: Field, hero: Hero) -> Hero | None:
    enemy = field.heroes[1 - hero.side]
    return enemy if not enemy.at_home and distance(hero.at, enemy.at) < SPECIAL_REACH else None


def _strike(field: Field, attacker: Body, victim: Body, damage: float) -> None:
    damage *= 0.75 + 0.5 * field.dice.random()
    if isinstance(victim, Hero):
        if victim.at_home:
            return
        if attacker is field.ogre and distance(attacker.at, victim.at) > CLUB:
            damage *= THROWN
        victim.hurt += round(damage)
    if isinstance(attacker, Hero):
        victim.hit_by_hero[attacker.side] = field.tick
    if victim.kind in ("tower", "core"):
        damage *= 1 + field.tick / CRUMBLING
        damage *= 1 if field.creeps_near(victim.at, attacker.side, NEAR) else FORTIFIED
    victim.health = max(0, victim.health - round(damage))


def _speed(hero: Hero, tick: int) -> float:
    limp = LIMP if hero.percent < LIMP_BELOW else 1
    return hero.speed * limp * (SLOW if hero.slowed_until > tick else 1)


def _recall(hero: Hero) -> None:
    """A hero who keeps it up for long enough, unhurt, is carried home."""
    hero.recalling = hero.recalling + 1 if hero.action == "recall" and not hero.hurt else 0
    if hero.recalling >= RECALL_TICKS:
        hero.at, hero.recalling = hero.home, 0
