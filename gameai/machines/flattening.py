"""Turning a statechart into a flat machine that behaves in the same way."""

from collections import Counter

from gameai.machines.analysis import live_routes
from gameai.machines.machine import MAX_STATES, Machine
from gameai.machines.parts import State, Transition
from gameai.machines.routes import Place, Route, descend

# All that decides what a chart does next: where it is, and where each history would resume.
Situation = tuple[Place, frozenset[tuple[str, Place]]]


def flatten(machine: Machine) -> Machine:
    """A machine with one state for each situation that the chart can reach.

    Its transitions run the exit and entry actions, so every action runs in the same order.
    """
    _require_no_shared_clock(machine)
    deep = {move.target for move in machine.transitions if move.history == "deep"}

    names: dict[Situation, str] = {}
    uses: Counter[str] = Counter()

    def name_of(situation: Situation) -> str:
        if situation not in names:
            uses[name := _describe(situation)] += 1
            names[situation] = name if uses[name] == 1 else f"{name} #{uses[name]}"
        return names[situation]

    def follow(situation: Situation, route: Route) -> tuple[Situation, Transition]:
        place, history = situation[0], dict(situation[1])
        for name in route.remember:
            resumed = descend(
                machine.paths[name], "deep" if name in deep else "shallow", place.path
            )
            history[name] = machine._map.place(resumed)
        end, entering = machine._map.arrive(route, history)
        for state in end.path:  # it will be written again before it is next read
            history.pop(state.name, None)
        after, move = (end, frozenset(history.items())), route.transition
        ends, actions = (name_of(situation), name_of(after)), route.leaving + entering
        return after, Transition(*ends, on=move.on, when=move.when, after=move.after, do=actions)

    place, entering = machine._map.first()
    situations: list[Situation] = [(place, frozenset())]
    seen, transitions = set(situations), []
    for situation in situations:
        for route in live_routes(situation[0]):
            after, transition = follow(situation, route)
            transitions.append(transition)
            if after not in seen:
                seen.add(after)
                situations.append(after)
        if len(situations) > MAX_STATES:
            raise ValueError(f"Flat, this chart would have over {MAX_STATES:,} states.")
    states = [State(name_of(situation), tick=situation[0].tick) for situation in situations]
    return Machine(states, transitions, setup=machine.setup + entering, events=machine.events)


def _describe(situation: Situation) -> str:
    place, history = situation
    names = [end.path[-1].name for _, end in sorted(history, key=lambda entry: entry[0])]
    return place.path[-1].name + (f" (from {', '.join(names)})" if names else "")


def _require_no_shared_clock(machine: Machine) -> None:
    for move in machine.transitions:
        if move.after and machine.paths[move.source][-1].states:
            raise ValueError(
                f"The timeout on the superstate {move.source!r} cannot be flattened: its clock "
                "runs on while the states inside it change."
            )
