"""The scenes for machines and behaviour trees, and the layout of nested diagrams."""

from itertools import combinations
from random import Random

import pytest
from shapely import Point, box

from gameai import behaviour
from gameai.conditions import Below, Equals
from gameai.machines import Do, Machine, State, Transition
from gameai.show import Player
from gameai.show.layout import Edge, Node, lay_out
from gameai.show.scenes.guard import intruder_scene, watch_scene
from gameai.show.scenes.machines import events_scene
from gameai.show.scenes.marine import pacing_scene
from gameai.trees import Branch, Chance
from gameai.worlds.guard import Rules, keep_watch

SMALL = Equals("enemy", "small")
GUARD = Machine(
    [
        State("On Guard", tick=Do("patrol")),
        State("Fight", tick=Do("attack")),
        State("Run Away", tick=Do("flee")),
    ],
    [
        Transition("On Guard", "Fight", on="small enemy"),
        Transition("Fight", "Run Away", when=Below("health", 90)),
    ],
)
DOG = behaviour.Selector(
    behaviour.Guard(SMALL, behaviour.Do("attack")), behaviour.Do("patrol"), remember=False
)
SMALL_ONLY = Rules(intruders=["small"])


@pytest.mark.parametrize("brain", [GUARD, DOG, lambda seen: "patrol"])
def test_the_replay_is_the_night_that_was_played(brain):
    scene, watch = watch_scene(brain, 3, SMALL_ONLY), keep_watch(brain, 3, SMALL_ONLY)
    assert scene.result == watch.summary
    for step, action in zip(scene.steps[:-1], watch.actions, strict=True):
        assert f"Action: {action}." in step.caption


def test_a_caption_gives_the_transition_and_the_fact_behind_it():
    healths = []
    me = GUARD.start()
    keep_watch(lambda seen: healths.append(seen["health"]) or me(seen), 3, SMALL_ONLY)
    tick, health = next((n, health) for n, health in enumerate(healths) if health < 90)
    step = watch_scene(GUARD, 3, SMALL_ONLY).steps[tick]
    assert step.caption.startswith(f"Fight → Run Away: health {health} is below 90") and step.mark


def test_the_intruder_can_be_put_down_in_front_of_the_guard():
    scene = intruder_scene(GUARD)
    scene.panels[0].on_click((0, 0))
    assert "only in the yard" in scene.steps[-1].caption
    scene.panels[0].on_click((10, 2))
    assert "On Guard → Fight: small enemy" in scene.steps[-1].caption


def test_a_brains_error_is_shown_and_not_raised():
    player = Player(lambda: watch_scene(behaviour.Action(lambda me: None, "wave"), 0))
    assert "'wave' must return" in player.error


def test_events_fired_by_hand_say_what_became_of_them():
    machine = Machine(["A", "B"], [Transition("A", "B", on="go")])
    _, first, second = events_scene(machine, ["go", "go"]).steps
    assert first.caption == "A → B: go." and second.caption == "B ignores go."


@pytest.mark.parametrize("seed", range(15))
def test_nested_boxes_hold_their_children_and_arrows_reach_their_ends(seed):
    dice = Random(seed)
    nodes = tuple(Node((60, 24), dice.choice([None, *range(n)]), False) for n in range(9))
    edges = tuple(Edge(dice.randrange(9), dice.randrange(9), (30, 12)) for _ in range(8))
    layout = lay_out(nodes, edges, True, seed % 2 == 0)
    boxes = [box(*sides) for sides in layout.boxes]
    for shape, node in zip(boxes, nodes, strict=True):
        around = box(0, 0, *layout.size) if node.parent is None else boxes[node.parent]
        assert around.contains(shape)
    for a, b in combinations(range(9), 2):
        assert nodes[a].parent != nodes[b].parent or not boxes[a].intersects(boxes[b])
    for edge, route in zip(edges, layout.routes, strict=True):
        assert boxes[edge.tail].exterior.distance(Point(route.points[0])) < 6
        assert boxes[edge.head].exterior.distance(Point(route.tip)) < 6


def test_a_marine_who_waits_at_a_door_and_walks_back_has_turned():
    coin = Branch(Chance({"heads": 1, "tails": 1}, hold=60), heads="left", tails="right")
    assert pacing_scene({"held": coin}, seed=6).result == "held, 1 about-turn"
