"""What each of a hero's actions means: whom to go for, or where to walk."""

from gameai.worlds.moba.arena import FORWARDS, distance
from gameai.worlds.moba.field import Field
from gameai.worlds.moba.units import NEAR, Hero

ACTIONS = (
    *("farm", "push", "attack", "special", "defend"),
    *("retreat", "recall", "hunt", "raid", "wait"),
)


def direct_hero(field: Field, hero: Hero, action: str) -> None:
    """A hero who waits, recalls or uses a special ability has no target and no goal."""
    hero.action = hero.state = action
    hero.target = hero.goal = None
    them, enemy = 1 - hero.side, field.heroes[1 - hero.side]
    match action:
        case "farm":
            _farm(field, hero)
        case "push":
            hero.target = field.front(them)
        case "attack":
            hero.target = enemy if enemy.health else None
        case "defend":
            _defend(field, hero)
        case "retreat":
            hero.goal = hero.home
        case "hunt":
            ours, theirs = field.goblins[hero.side], field.goblins[them]
            hero.target, hero.goal = hero.nearest([ours, theirs]), ours.at
        case "raid":
            hero.target, hero.goal = hero.nearest([field.ogre]), field.ogre.at


def _farm(field: Field, hero: Hero) -> None:
    """Fight creeps, or else walk behind our own, but stop short of the enemy's tower."""
    ahead, tower = FORWARDS[hero.side], field.front(1 - hero.side)
    line = ahead * tower.at[0] - tower.reach - 1
    hero.target = hero.nearest([c for c in field.creeps[1 - hero.side] if ahead * c.at[0] < line])
    if not hero.target:
        hero.goal = ahead * min(line, field.vanguard(hero.side) - 2), 0.0


def _defend(field: Field, hero: Hero) -> None:
    """Stand behind our front structure, and fight whatever comes near it: creeps first."""
    post, them = field.front(hero.side), 1 - hero.side
    raiders = [creep for creep in field.creeps[them] if distance(creep.at, post.at) < NEAR]
    hero.target = hero.nearest(raiders) or post.nearest([field.heroes[them]], NEAR - 2)
    hero.goal = post.at[0] - 3 * FORWARDS[hero.side], 0.0
