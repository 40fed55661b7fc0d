"""One character running a machine."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from gameai._blackboard import Blackboard
from gameai._words import count
from gameai.conditions import for_the_record, holds
from gameai.machines.parts import Transition
from gameai.machines.routes import Place, Route

if TYPE_CHECKING:
    from gameai.machines.machine import Machine

MAX_CHAIN = 1_000  # transitions and events that set one another off


class EndlessLoop(RuntimeError):
    """Transitions that set one another off for ever."""


class Change(NamedTuple):
    """A line of the log: a transition or, where that is None, an event that was ignored."""

    before: str
    after: str
    why: str
    transition: Transition | None = None
    exited: tuple[str, ...] = ()
    entered: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.transition is None:
            return f"{self.before} ignores {self.why}"
        return f"{self.before} → {self.after}: {self.why}"


class Run(Blackboard):
    """A character's blackboard, which also knows what state the character is in.

    Conditions and actions are given this. Calling it with an observation makes it a brain.
    """

    __slots__ = ("_busy", "_clock", "_history", "_place", "_queue", "_since", "log", "machine")

    def __init__(self, machine: Machine, facts: Mapping[str, Any], record: bool) -> None:
        super().__init__(facts)
        self.machine = machine
        self.log: list[Change] | None = [] if record else None
        self._place, entering = machine._map.first()
        self._history: dict[str, Place] = {}
        self._queue: list[str] = []
        self._clock = 0
        self._since = [0] * len(self._place.path)  # when each active state was entered
        self._busy = True
        for action in (*machine.setup, *entering):
            action(self)
        self._settle(poll=False)  # there may be no facts to poll yet

    @property
    def state(self) -> str:
        """The innermost active state."""
        return self._place.path[-1].name

    @property
    def active(self) -> tuple[str, ...]:
        """Every active state, outermost first."""
        return tuple(state.name for state in self._place.path)

    def send(self, event: str) -> None:
        """Handle an event: now or, if an action sent it, when the present step is complete."""
        if event not in self.machine.events:
            raise self.machine._unknown_event(event)
        if self._busy:
            self._queue.append(event)
        else:
            self._settle(event)

    def tick(self) -> None:
        """Take any transitions that are due, then run the active states' tick actions."""
        if self._busy:
            raise RuntimeError("An action cannot tick the machine that is running it.")
        self._settle()
        self._busy = True
        try:
            for action in self._place.tick:
                action(self)
        except BaseException:
            self._queue.clear()
            raise
        finally:
            self._busy = False
        self._clock += 1
        if self._queue:
            self._settle()

    def __call__(self, observation: Mapping[str, Any]) -> Any:
        """Note the observation, hear any of its `events` that matter, tick, and give an action."""
        self.update(observation)
        if isinstance(events := observation.get("events") or (), str):
            raise TypeError(f"An observation's events go in a list: write [{events!r}].")
        for event in events:
            if event in self.machine.events:
                self.send(event)
        self.tick()
        return self.pop("action", None)

    def _settle(self, outside: str | None = None, poll: bool = True) -> None:
        """Take steps until none is left: polled ones, then actions' events, then `outside`."""
        self._busy, queue, visited, steps = True, self._queue, [self._place], 0
        try:
            while (steps := steps + 1) <= MAX_CHAIN + 1:
                routes, event = self._place.routes, None
                route = self._choose(routes[None]) if poll and None in routes else None
                if route is None:
                    if queue:
                        event = queue.pop(0)
                    elif outside:
                        event, outside = outside, None
                    else:
                        return
                    route = self._choose(routes[event]) if event in routes else None
                if route:
                    self._take(route)
                    visited.append(self._place)
                elif self.log is not None:
                    self.log.append(Change(self.state, self.state, str(event)))
            raise _endless(visited)
        except BaseException:
            queue.clear()
            raise
        finally:
            self._busy = False

    def _choose(self, routes: list[Route]) -> Route | None:
        """The first that is enabled."""
        for route in routes:
            transition = route.transition
            if transition.after and self._clock - self._since[route.depth] < transition.after:
                continue
            if transition.when is None or holds(transition.when, self):
                return route
        return None

    def _take(self, route: Route) -> None:
        chart = self.machine._map
        for name in route.remember:
            self._history[name] = self._place
        place, entering = route.arrival or chart.arrive(route, self._history)
        if self.log is not None:
            self.log.append(self._describe(route, place))
        for action in route.leaving:
            action(self)
        self._place = place
        if chart.timed:
            self._since[route.kept :] = [self._clock] * (len(place.path) - route.kept)
        for action in entering:
            action(self)

    def _describe(self, route: Route, end: Place) -> Change:
        move = route.transition
        causes = [
            move.on,
            move.after and f"{count(move.after, 'tick')} in {move.source}",
            move.when is not None and (for_the_record(move.when, self) or f"{move.when} yes"),
        ]
        reason = ", and ".join(cause for cause in causes if cause).replace("\n", " ") or "at once"
        exited, entered = (tuple(s.name for s in p) for p in (route.exits, end.path[route.kept :]))
        return Change(self.state, end.path[-1].name, reason, move, exited, entered)

    def __repr__(self) -> str:
        return f"Run(in {' / '.join(self.active)}, {dict(self)})"


def _endless(visited: list[Place]) -> EndlessLoop:
    names = [place.path[-1].name for place in visited[-200:]]
    if period := next((n for n in range(1, 101) if names[n:] == names[:-n]), 0):
        loop = names[-period:]
        first = loop.index(min(loop))
        shown = [*loop[first:], *loop[: first + 1]]
    else:  # the loop is long, or differs each time round
        shown = ["…", *names[-10:], "…"]
    return EndlessLoop(
        f"The machine took {MAX_CHAIN:,} steps without settling: {' → '.join(shown)}. "
        "Each of these transitions is enabled as soon as the one before it is taken."
    )
