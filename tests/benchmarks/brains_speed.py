"""Machines against `transitions`, and behaviour trees against py_trees, with recording off."""

import py_trees
import transitions
from timing import peak_bytes, seconds
from transitions.extensions import HierarchicalMachine

from gameai import behaviour as bt
from gameai.machines import Machine, State, Transition

ROUNDS = 2_000
RING = [("a", "b"), ("b", "c"), ("c", "d"), ("d", "a")]
EVENTS = [f"leave{source}" for source, _ in RING] * ROUNDS
INSIDE = {"a": "x", "b": "x", "c": "y", "d": "y"}


def nothing(*_):
    """Every state on both sides calls this on entry and on exit."""


def our_machine(nested):
    def state(name, *inner):
        return State(name, inner, enter=nothing, exit=nothing)

    a, b, c, d = map(state, "abcd")
    states = [state("top", state("x", a, b), state("y", c, d))] if nested else [a, b, c, d]
    return Machine(states, [Transition(s, t, on=f"leave{s}") for s, t in RING])


def their_machine(nested):
    def state(name, *inner):
        children = {"children": list(inner)} if inner else {}
        return {"name": name, "on_enter": nothing, "on_exit": nothing} | children

    def full(name):
        return f"top_{INSIDE[name]}_{name}" if nested else name

    a, b, c, d = map(state, "abcd")
    states = [state("top", state("x", a, b), state("y", c, d))] if nested else [a, b, c, d]
    moves = [[f"leave{s}", full(s), full(t)] for s, t in RING]
    kind = HierarchicalMachine if nested else transitions.Machine
    return kind(states=states, transitions=moves, initial=full("a"), auto_transitions=False)


def trees(sequence, selector, condition, action):
    """30 nodes, all ticked: seven options that fail at their third leaf, then a running action."""
    options = [sequence(condition(True), action("SUCCESS"), condition(False)) for _ in range(7)]
    return selector(*options, action("RUNNING"))


def our_tree():
    return trees(
        lambda *children: bt.Sequence(*children, remember=False),
        lambda *children: bt.Selector(*children, remember=False),
        lambda truth: bt.Condition(lambda me: truth),
        lambda name: bt.Action(lambda me, status=bt.Status[name]: status),
    )


class TheirLeaf(py_trees.behaviour.Behaviour):
    def __init__(self, status):
        super().__init__(status)
        self.result = py_trees.common.Status[status]

    def update(self):
        return self.result


def their_tree():
    return trees(
        lambda *children: py_trees.composites.Sequence("", False, list(children)),
        lambda *children: py_trees.composites.Selector("", False, list(children)),
        lambda truth: TheirLeaf("SUCCESS" if truth else "FAILURE"),
        TheirLeaf,
    )


def compare(name, ours, theirs, arguments):
    def job(function):
        return lambda: [function(*argument) for argument in arguments]

    own, peer = (len(arguments) / s for s in seconds(job(ours), job(theirs), rounds=9))
    print(f"{name}: {own:,.0f} a second against {peer:,.0f}, {own / peer:.1f} times as many")


def run():
    for nested in (False, True):
        ours, theirs = our_machine(nested).start(), their_machine(nested)
        name = f"Events, {'nested' if nested else 'flat'}"
        compare(name, ours.send, theirs.trigger, [(event,) for event in EVENTS])
    tree = our_tree()
    compare(f"Ticks, {tree.size} nodes", tree.start().tick, their_tree().tick_once, [()] * ROUNDS)

    def crowd(brain):
        characters = [brain.start() for _ in range(10_000)]
        for me in characters:
            me({"health": 100, "enemy": "none", "events": ["leavea", "leaveb"]})
        return characters

    for name, brain in [("nested machine", our_machine(True)), ("tree", tree)]:
        size = peak_bytes(lambda brain=brain: crowd(brain)) / 10_000
        print(f"10,000 characters sharing one {name}: {size:.0f} bytes each")
