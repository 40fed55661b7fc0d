"""Seeded random statecharts, whose every action notes itself on the blackboard."""

from dataclasses import dataclass
from random import Random

from gameai.conditions import Flag
from gameai.machines import EndlessLoop, Machine, State, Transition

EVENTS = ["a", "b", "c"]
FLAGS = ["p", "q", "r"]


@dataclass(frozen=True)
class Note:
    text: str
    event: str | None = None

    def __call__(self, me):
        me["notes"].append(self.text)
        if self.event:
            me.send(self.event)


def random_chart(seed, *, history=True, polled=True, shared_clocks=True, most_moves=16):
    dice = Random(seed)
    names, outer = [], set()

    def note(text):
        return Note(text, dice.choice(EVENTS) if dice.random() < 0.04 else None)

    def state(depth):
        names.append(name := f"s{len(names)}")
        nests = depth < 4 and len(names) < 9 and dice.random() < 0.55
        inner = [state(depth + 1) for _ in range(dice.randint(1, 3) * nests)]
        outer.update([name] * nests)
        actions = {when: note(f"{when} {name}") for when in ("enter", "tick", "exit")}
        return State(name, inner, **actions)

    def transition(number):
        source, target = dice.choice(names), dice.choice(names)
        if outer and dice.random() < 0.3:
            target = dice.choice(sorted(outer))
        on = None if polled and dice.random() < 0.2 else dice.choice(EVENTS)
        timed = (shared_clocks or source not in outer) and dice.random() < (0.1 if on else 0.6)
        guarded = dice.random() < 0.3 or not (on or timed)
        resumes = history and target in outer
        return Transition(
            source,
            target,
            on=on,
            when=Flag(dice.choice(FLAGS)) if guarded else None,
            after=dice.randint(1, 3) if timed and polled else None,
            history=dice.choice([None, "shallow", "deep"]) if resumes else None,
            do=note(f"do {number}"),
        )

    states = [state(1) for _ in range(dice.randint(2, 3))]
    moves = [transition(number) for number in range(dice.randint(most_moves // 2, most_moves))]
    return Machine(states, moves, events=EVENTS)


def random_inputs(seed, length=40):
    """Pairs of new facts and an event, or None for a tick."""
    dice = Random(seed)
    for _ in range(length):
        yield {flag: dice.random() < 0.25 for flag in FLAGS}, dice.choice([*EVENTS, None])


def start(machine, **options):
    return machine.start({"notes": []} | dict.fromkeys(FLAGS, False), **options)


def play(machine, seed, **options):
    """The notes and active states after starting and after each input, up to any endless loop."""
    try:
        me = start(machine, **options)
        yield me["notes"], me.active
        for facts, event in random_inputs(seed):
            me.update(facts, notes=[])
            me.send(event) if event else me.tick()
            yield me["notes"], me.active
    except EndlessLoop:
        yield "endless", ()
