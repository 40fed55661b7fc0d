"""The paper's two plain heroes: a behaviour tree, and a fuzzy machine over the same branches.

The paper gives the states and what each is for. The conditions and numbers are this course's.
"""

from collections.abc import Callable
from typing import Any

from gameai.behaviour import Do, Guard, Node, Selector
from gameai.conditions import AllOf, AnyOf, AtLeast, Below, Equals, Flag, Not
from gameai.fuzzy import FuzzyMachine, Variable, falling, rising

Threshold = float | str  # a number, or the name of one on the blackboard

CALM = {
    "nerve": -20,  # it gives way to a nearby hero if its health lead is below this
    "pursuit": 9,  # it engages a hero who is nearer than this
    "caution": 35,  # it goes home if its health is below this
    "roam": 20,  # it hunts a goblin that is nearer than this
}


def first_of(name: str, *children: Node) -> Node:
    return Selector(*children, remember=False, name=name)


def defensive() -> Node:
    """Fall back to a tower if fit, and otherwise go home."""
    fit = AllOf(
        AtLeast("health", 60), Not(AnyOf(Flag("at_home"), Flag("tower_on_me"))), label="fit"
    )
    alone = AllOf(AtLeast("enemy_distance", 14), Below("enemies_near", 1))
    safe = AllOf(alone, Not(Flag("under_tower")), label="safe")
    return first_of("defensive", Guard(fit, Do("defend")), Guard(safe, Do("recall")), Do("retreat"))


def engagement() -> Node:
    """A subtree for each class of enemy. A knight will come to us, but an archer must be caught."""
    point_blank = AllOf(Flag("special_would_hit"), Below("enemy_distance", 4), label="point-blank")
    reloading = AllOf(Equals("class", "archer"), Not(Flag("blow_ready")), label="reloading")
    knight = [Guard(point_blank, Do("special")), Guard(reloading, Do("retreat")), Do("attack")]
    archer = [Guard(Flag("special_would_hit"), Do("special")), Do("attack")]
    return first_of(
        "engage",
        Guard(Equals("enemy_class", "knight"), first_of("fight a knight", *knight)),
        first_of("fight an archer", *archer),
    )


def aggressive(pursuit: Threshold) -> Node:
    """Fight the enemy hero, or a structure, or creeps."""
    exposed = AllOf(Below("enemy_distance", pursuit), Not(Flag("enemy_sheltered")), label="exposed")
    push = Guard(AtLeast("escort", 1), Do("push"))
    return first_of("aggressive", Guard(exposed, engagement()), push, Do("farm"))


def training(roam: Threshold) -> Node:
    """Gain experience from neutrals, or failing that from creeps."""
    return first_of("training", Guard(Below("goblin_distance", roam), Do("hunt")), Do("farm"))


def branches(
    nerve: Threshold, pursuit: Threshold, caution: Threshold, roam: Threshold
) -> list[Node]:
    """The three branches, the first two behind the conditions that call for them."""
    healing = AllOf(Flag("at_home"), Below("health", 90))
    weaker = AnyOf(Below("health_lead", nerve), Below("level_lead", -1))
    outmatched = AnyOf(AllOf(Below("enemy_distance", 9), weaker), Below("creep_lead", -3))
    in_danger = [Below("health", caution), healing, Flag("tower_on_me"), outmatched]
    creeps = [AtLeast(fact, 1) for fact in ("enemies_near", "escort", "besiegers")]
    a_fight = AnyOf(Below("enemy_distance", pursuit), *creeps, label="there is a fight")
    return [
        Guard(AnyOf(*in_danger, label="in danger"), defensive()),
        Guard(a_fight, aggressive(pursuit)),
        training(roam),
    ]


def hero_tree(nerve: Threshold, pursuit: Threshold, caution: Threshold, roam: Threshold) -> Node:
    """The hero's tree. Its shape is the same whatever the thresholds."""
    return first_of("hero", *branches(nerve, pursuit, caution, roam))


plain_hero = hero_tree(**CALM)


def acting(branch: Node) -> Callable[[Any], Any]:
    """A branch as a state's action. It remembers nothing, so it can start afresh on each tick."""
    return lambda me: branch.start()(me)


# Each slope is half true about where the tree draws its line.
fuzzy_hero = FuzzyMachine(
    [
        Variable("health", 0, 100, low=falling(20, 50), full=rising(80, 100)),
        Variable("enemy_distance", 0, 20, near=falling(6, 12)),
        Variable("health_lead", -100, 100, behind=falling(-40, 0)),
        Variable("level_lead", -9, 9, behind=falling(-3, 0)),
        Variable("creep_lead", -9, 9, outnumbered=falling(-6, -1)),
        *(Variable(n, 0, 9, some=rising(0, 1)) for n in ("enemies_near", "escort", "besiegers")),
        *(Variable(flag, 0, 1) for flag in ("at_home", "tower_on_me")),
    ],
    {
        "defensive": acting(defensive()),
        "aggressive": acting(aggressive(CALM["pursuit"])),
        "training": acting(training(CALM["roam"])),
    },
    """
    if health is low or tower_on_me or creep_lead is outnumbered then defensive
    if at_home and health is not full then defensive
    if enemy_distance is near and (health_lead is behind or level_lead is behind) then defensive
    if health is not low and enemy_distance is near and health_lead is not behind then aggressive
    if health is not low and (enemies_near is some or besiegers is some) then aggressive
    if health is not low and escort is some then aggressive
    if health is not low and enemy_distance is not near and not at_home then training
    if at_home and health is full then training
    """,
)
