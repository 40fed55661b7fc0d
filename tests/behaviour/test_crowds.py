import tracemalloc

import pytest

from gameai import behaviour as bt
from gameai.conditions import Below
from gameai.machines import Do, Machine, State, Transition

HURT = Below("health", 30)
CHART = Machine(
    [State("Duty", [State("Look", tick=Do("look")), "Walk"]), State("Flee", tick=Do("flee"))],
    [
        Transition("Look", "Walk", after=5),
        Transition("Duty", "Flee", when=HURT),
        Transition("Flee", "Duty", on="safe", history="deep"),
    ],
)
TREE = bt.Selector(
    bt.Guard(HURT, bt.Timeout(9, bt.Do("flee"))),
    bt.Sequence(bt.Cooldown(5, bt.Invert(bt.Condition(HURT))), bt.Do("look"), remember=True),
    remember=False,
)


@pytest.mark.parametrize("brain", [CHART, TREE], ids=["machine", "tree"])
def test_10_000_characters_sharing_a_brain_take_under_1_kb_each(brain):
    tracemalloc.start()
    try:
        crowd = [brain.start() for _ in range(10_000)]
        for health, action in [(100, "look"), (20, "flee")]:
            assert all(me({"health": health, "enemy": "big"}) == action for me in crowd)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak / len(crowd) < 1_000
