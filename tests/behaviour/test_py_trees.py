"""Random trees, ticked here and by py_trees."""

from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest
from support import peer

from gameai import behaviour as bt

TREES, TICKS = 1_000, 30
KINDS = ["sequence", "selector", "all", "one", "invert", "guard", "repeat", "retry", "timeout"]


class Script:
    """What each leaf does, which depends only on the seed, the leaf, the tick and its progress."""

    def __init__(self, seed):
        self.seed, self.now, self.notes = seed, 0, []

    def roll(self, name):
        return Random(f"{self.seed} {name} {self.now}").random()

    def check(self, name):
        self.notes.append(("check", name))
        return self.roll(name) < 0.75

    def act(self, name, elapsed, may_fail):
        self.notes.append(("act", name, elapsed))
        roll = self.roll(name)
        return "RUNNING" if roll < 0.55 else "FAILURE" if roll > 0.8 and may_fail else "SUCCESS"

    def interrupt(self, name):
        self.notes.append(("interrupt", name))


def random_pair(seed, ours, theirs):
    """The same random tree in both libraries, each following its own copy of the script."""
    pt, dice = peer("py_trees"), Random(seed)
    status, policy = pt.common.Status, pt.common.ParallelPolicy

    class Leaf(pt.behaviour.Behaviour):
        def __init__(self, name, function):
            super().__init__(name)
            self.function = function

        def initialise(self):
            self.elapsed = -1

        def update(self):
            self.elapsed += 1
            return status[self.function(self.elapsed)]

        def terminate(self, new_status):  # py_trees also tells leaves that have already finished
            if self.status is status.RUNNING and new_status is status.INVALID:
                theirs.interrupt(self.name)

    def action(name, may_fail=True):
        def act(me):
            return bt.Status[ours.act(name, me.elapsed, may_fail)]

        own = bt.Action(act, name, interrupted=lambda me: ours.interrupt(name))
        return own, Leaf(name, lambda elapsed: theirs.act(name, elapsed, may_fail))

    def node(name):
        if len(name) > 4 or (len(name) > 1 and dice.random() < 0.25):
            if dice.random() < 0.7:
                return action(name)
            other = Leaf(name, lambda _: "SUCCESS" if theirs.check(name) else "FAILURE")
            return bt.Condition(lambda me: ours.check(name)), other
        kind, number = dice.choice(KINDS + KINDS[:2] * 2), dice.randint(1, 3)
        names = [f"{name}{n}" for n in range(dice.randint(2, 3) if kind in KINDS[:4] else 1)]
        # The two policies for "one" agree only while no child fails.
        pairs = [action(n, may_fail=False) if kind == "one" else node(n) for n in names]
        own, other = map(list, zip(*pairs, strict=True))
        match kind:
            case "sequence" | "selector":
                kind, remember = kind.title(), dice.random() < 0.5
                composite = getattr(pt.composites, kind)(name, remember, other)
                return getattr(bt, kind)(*own, remember=remember), composite
            case "all" | "one":
                rule = policy.SuccessOnAll(True) if kind == "all" else policy.SuccessOnOne()
                return bt.Parallel(*own, need=kind), pt.composites.Parallel(name, rule, other)
            case "invert":
                return bt.Invert(*own), pt.decorators.Inverter(name, *other)
            case "guard":
                guard = pt.decorators.EternalGuard(name, *other, lambda: theirs.check(name))
                return bt.Guard(lambda me: ours.check(name), *own), guard
            case "timeout":  # at one tick a second, the nth tick comes n - 1 seconds in
                return bt.Timeout(number, *own), pt.decorators.Timeout(name, *other, number - 1.5)
        kind = kind.title()
        return getattr(bt, kind)(number, *own), getattr(pt.decorators, kind)(name, *other, number)

    return node("n")


@pytest.mark.parametrize("record", [False, True])
def test_random_trees_agree_on_status_leaves_ticked_and_interruptions(record, monkeypatch):
    seen = Counter()
    for seed in range(record, TREES, 2):
        ours, theirs = Script(seed), Script(seed)
        clock = SimpleNamespace(monotonic=lambda script=theirs: script.now)
        monkeypatch.setattr(peer("py_trees.decorators"), "time", clock)
        tree, other = random_pair(seed, ours, theirs)
        me = tree.start(record=record)
        for now in range(TICKS):
            for script in (ours, theirs):
                script.now, script.notes = now, []
            status = me.tick()
            other.tick_once()
            assert (status.name, ours.notes) == (other.status.name, theirs.notes), (seed, now)
            seen.update([status, *(note[0] for note in ours.notes)])
    assert len(seen) == 6 and min(seen.values()) > 1_000


def test_one_failure_ends_a_parallel_that_needs_one_success_only_in_py_trees():
    pt = peer("py_trees")
    children = [pt.behaviours.Failure("a"), pt.behaviours.Running("b")]
    other = pt.composites.Parallel("", pt.common.ParallelPolicy.SuccessOnOne(), children)
    other.tick_once()
    tree = bt.Parallel(bt.Condition(lambda me: False), bt.Do("b"), need="one")
    assert (tree.start().tick().name, other.status.name) == ("RUNNING", "FAILURE")
