"""Which states a transition leaves and enters. This is worked out once, and then looked up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from gameai.machines.parts import Action, State, Transition

Path = tuple[State, ...]  # from an outermost state inwards


def states_kept(source: Path, target: Path) -> int:
    """How many outer states a transition stays inside: those that lie around both of its ends."""
    kept = 0
    while kept < min(len(source), len(target)) - 1 and source[kept] is target[kept]:
        kept += 1
    return kept


def descend(path: Path, history: str | None = None, last: Path | None = None) -> Path:
    """Go on from a target to an innermost state. `last` is where the target was when last left."""
    if last and history == "deep":
        return last
    if last and history == "shallow":
        path = last[: len(path) + 1]
    while path[-1].states:
        path = (*path, path[-1].states[0])
    return path


@dataclass(slots=True, eq=False)
class Route:
    """A transition, as it is taken from one innermost state."""

    transition: Transition
    depth: int  # of its source
    kept: int
    exits: Path  # innermost first
    remember: tuple[str, ...]  # those of them that some history leads back to
    leaving: tuple[Action, ...]  # the exit actions, and then the transition's own
    arrival: "Arrival | None" = None  # once known, unless it depends on history


@dataclass(slots=True, eq=False)
class Place:
    """An innermost state, with all that it inherits from the states around it."""

    path: Path
    tick: tuple[Action, ...]
    routes: dict[str | None, list[Route]] = field(default_factory=dict)  # by event; None if polled


Arrival = tuple[Place, tuple[Action, ...]]  # where a route ends, and its entry actions
History = Mapping[str, Place]


class Map:
    def __init__(self, paths: dict[str, Path], transitions: Sequence[Transition]) -> None:
        self.paths = paths
        self.timed = any(transition.after for transition in transitions)
        self._resumed = {transition.target for transition in transitions if transition.history}
        self._leaving: dict[str, list[Transition]] = {}
        self._places: dict[str, Place] = {}
        for transition in transitions:
            self._leaving.setdefault(transition.source, []).append(transition)

    def first(self) -> Arrival:
        return self._arrival(descend(next(iter(self.paths.values()))), kept=0)

    def arrive(self, route: Route, history: History) -> Arrival:
        transition = route.transition
        last = history[transition.target].path if transition.target in history else None
        path = descend(self.paths[transition.target], transition.history, last)
        arrival = self._arrival(path, route.kept)
        route.arrival = None if transition.history else arrival
        return arrival

    def place(self, path: Path) -> Place:
        """Its routes are in order of priority: inner states first, and then as they were listed."""
        if (place := self._places.get(path[-1].name)) is None:
            place = Place(path, tuple(action for state in path for action in state.tick))
            for state in reversed(path):
                for transition in self._leaving.get(state.name, ()):
                    place.routes.setdefault(transition.on, []).append(self._route(path, transition))
            self._places[path[-1].name] = place
        return place

    def _route(self, path: Path, transition: Transition) -> Route:
        source = self.paths[transition.source]
        kept = states_kept(source, self.paths[transition.target])
        exits = path[kept:][::-1]
        remember = tuple(state.name for state in exits if state.name in self._resumed)
        leaving = (*(action for state in exits for action in state.exit), *transition.do)
        return Route(transition, len(source) - 1, kept, exits, remember, leaving)

    def _arrival(self, path: Path, kept: int) -> Arrival:
        return self.place(path), tuple(action for state in path[kept:] for action in state.enter)
