"""What a hero knows. It is told as if the hero lived on the left, so one brain fits both sides."""

from typing import Any

from gameai.worlds.moba.arena import FORWARDS, distance, in_lane
from gameai.worlds.moba.field import Field
from gameai.worlds.moba.units import NEAR, SPECIAL_REACH

NOWHERE = 200.0  # the distance to something that is dead


def observe(field: Field, side: int) -> dict[str, Any]:
    them, ahead, tick = 1 - side, FORWARDS[side], field.tick
    me, enemy, ogre = field.heroes[side], field.heroes[them], field.ogre
    ours, theirs, goblin = field.front(side), field.front(them), me.nearest(field.goblins)
    gap = distance(me.at, enemy.at) if me.health and enemy.health else NOWHERE
    allies, enemies = field.creeps_near(me.at, side, NEAR), field.creeps_near(me.at, them, NEAR)
    health, enemy_health, under_tower = me.percent, enemy.percent, field.covered(me.at, them)
    return {
        "tick": tick,
        "class": me.kind,
        "alive": health > 0,
        "health": health,
        "level": me.level,
        "position": ahead * me.at[0] + 0.0,  # the sum turns -0.0 into 0.0
        "at_home": me.at_home,
        "in_lane": in_lane(me.at),
        "hurt": 100 * me.hurt / me.max_health,
        "blow_ready": me.ready_at <= tick,
        "special_ready": me.special_at <= tick,
        "special_would_hit": me.special_at <= tick and gap < SPECIAL_REACH,
        "last_action": me.action,
        "kills": me.kills,
        "deaths": me.deaths,
        "enemy_class": enemy.kind,
        "enemy_alive": enemy_health > 0,
        "enemy_health": enemy_health,
        "enemy_distance": gap,
        "enemy_position": ahead * enemy.at[0] + 0.0,
        "enemy_special_ready": enemy.special_at <= tick,
        "enemy_action": enemy.action,
        "enemy_hit_me": field.provoked(me, them),
        "enemy_sheltered": field.covered(enemy.at, them) or enemy.at_home,
        "health_lead": health - enemy_health,
        "level_lead": me.level - enemy.level,
        "allies_near": allies,
        "enemies_near": enemies,
        "creep_lead": allies - enemies,
        "front": field.vanguard(side) + 0.0,
        "escort": field.creeps_near(theirs.at, side, NEAR),
        "besiegers": field.creeps_near(ours.at, them, NEAR),
        "sheltered": field.covered(me.at, side),
        "under_tower": under_tower,
        "tower_on_me": under_tower and any(tower.target is me for tower in field.standing[them]),
        "towers": len(field.standing[side]) - 1,
        "enemy_towers": len(field.standing[them]) - 1,
        "structure_health": ours.percent,
        "enemy_structure_health": theirs.percent,
        "enemy_structure_distance": distance(me.at, theirs.at),
        "goblin_distance": distance(me.at, goblin.at) if goblin else NOWHERE,
        "ogre_distance": distance(me.at, ogre.at) if ogre.health else NOWHERE,
        "ogre_health": ogre.percent,
    }
