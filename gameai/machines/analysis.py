"""Reading a machine without running it. Every condition is taken to be possible."""

from collections.abc import Iterator

from gameai.machines.machine import Machine
from gameai.machines.routes import Place, Route, descend


def transition_table(machine: Machine) -> list[list[str]]:
    """A header of triggers, then a row for each state with where each trigger takes it."""
    triggers = list(dict.fromkeys(transition.trigger for transition in machine.transitions))
    cells: dict[tuple[str, str], list[str]] = {}
    for move in machine.transitions:  # two triggers can read alike, as any two lambdas do
        cells.setdefault((move.source, move.trigger), []).append(move.target + move._history_mark)
    rows = [[s, *(", else ".join(cells.get((s, t), ())) for t in triggers)] for s in machine.paths]
    return [["state", *(trigger.replace("\n", " ") for trigger in triggers)], *rows]


def unreachable(machine: Machine) -> list[str]:
    """States that no run can ever enter. One that is in doubt, through history, is left out."""
    chart = machine._map
    found, resumed = {chart.first()[0]}, set[str]()
    waiting = set(found)
    while waiting:
        moves = [route.transition for place in waiting for route in live_routes(place)]
        newly = {move.target for move in moves if move.history == "shallow"} - resumed
        resumed |= newly
        ends = [descend(chart.paths[move.target]) for move in moves]
        # Shallow history can start afresh a state that was entered midway.
        for place in found if newly else waiting:
            outer = (chart.paths[state.name] for state in place.path if state.name in resumed)
            ends += [descend(path, "shallow", place.path) for path in outer]
        waiting = set(map(chart.place, ends)) - found
        found |= waiting
    entered = {state.name for place in found for state in place.path}
    return [name for name in machine.paths if name not in entered]


def dead_ends(machine: Machine) -> list[str]:
    """The innermost states from which no transition, their own or inherited, leads elsewhere."""

    def leaves(place: Place, route: Route) -> bool:
        move = route.transition
        target = machine.paths[move.target]
        last = place.path if target[-1] in place.path else None
        return descend(target, move.history, last) != place.path

    places = (machine._map.place(path) for path in machine.paths.values() if not path[-1].states)
    return [p.path[-1].name for p in places if not any(leaves(p, r) for r in live_routes(p))]


def live_routes(place: Place) -> Iterator[Route]:
    """A place's routes, less those that an earlier one with no condition always beats."""
    for routes in place.routes.values():
        for route in routes:
            yield route
            if route.transition.when is None and not route.transition.after:
                break
