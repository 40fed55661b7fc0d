"""Keeping the conflict set right by matching only what has changed."""

from collections import defaultdict

from gameai.rules.agenda import Agenda
from gameai.rules.facts import Bindings, Fact, Pattern, fill, match
from gameai.rules.memory import Memory, Pick, Places, Row, Stamp, fixed_places, picker
from gameai.rules.parts import Comparison, Negation
from gameai.rules.plans import Join, Layout, Match, Plan, Planner, Step

# Plans, filed by the length of the pattern that they start from, and then by its fixed words.
Triggers = dict[int, dict[Places, tuple[Pick, dict[Row, list[Plan]]]]]
NONE: dict[Stamp, Row] = {}


class Matcher:
    """Changes the memory, and tells the agenda which matches were lost and won.

    It leaves out conditions that are Python functions, so a change can never fail half way.
    """

    def __init__(self, layouts: list[Layout], memory: Memory, agenda: Agenda) -> None:
        self.memory, self.agenda, self.tries = memory, agenda, 0
        self.patterns: Triggers = defaultdict(dict)
        self.negations: Triggers = defaultdict(dict)
        for layout in layouts:
            self._prepare(layout)

    def add(self, fact: Fact) -> None:
        """A new fact ends the matches that it contradicts, and begins those that use it."""
        if self.negations:
            self.agenda.remove(self.touched(fact, (*fact, None), self.negations))
        row = self.memory.add(fact)
        self.agenda.add(self.touched(fact, row, self.patterns))

    def retract(self, fact: Fact) -> None:
        """A lost fact ends the matches that used it, and begins those that only it held back."""
        self.agenda.remove(self.touched(fact, self.memory.rows[fact], self.patterns))
        row = self.memory.remove(fact)
        if self.negations:
            self.agenda.add(self.touched(fact, row, self.negations))

    def touched(self, fact: Fact, row: Row, triggers: Triggers) -> list[Match]:
        """The matches that hold now, among those in which this fact fits one of the triggers."""
        found: list[Match] = []
        for key, plans in triggers[len(fact)].values():
            for start, steps, finish in plans.get(key(row), ()):
                self.tries += 1
                found += map(finish, self.complete([start + row], steps))
        return found

    def complete(self, rows: list[Row], steps: list[Step]) -> list[Row]:
        """Extend partial matches with the facts that fit, and drop those that fail a check."""
        for step in steps:
            if isinstance(step, Join):
                index, key = step
                rows = [row + new for row in rows for new in index.get(key(row), NONE).values()]
                self.tries += len(rows)
            else:
                rows = list(filter(step, rows))
        return rows

    def _holds(self, condition: Negation | Comparison, bindings: Bindings) -> bool:
        if isinstance(condition, Comparison):
            return condition.holds(bindings)
        pattern = fill(condition.pattern, bindings)
        for fact in self.memory.candidates(pattern):
            self.tries += 1
            if match(pattern, fact) is not None:
                return False
        return True

    def _prepare(self, layout: Layout) -> None:
        def plan(first: Pattern | Negation | None) -> Plan:
            return Planner(layout, self.memory, self._holds).plan(first)

        for pattern in layout.rule.patterns:
            _file(self.patterns, pattern, plan(pattern))
        for negation in layout.rule.negations:
            _file(self.negations, negation.pattern, plan(negation))
        if not layout.rule.patterns:  # it needs no fact, so it may hold from the very start
            start, steps, finish = plan(None)
            self.agenda.add([finish(row) for row in self.complete([start], steps)])


def _file(triggers: Triggers, pattern: Pattern, plan: Plan) -> None:
    places = fixed_places(pattern)
    key, plans = triggers[len(pattern)].setdefault(places, (picker(places), {}))
    plans.setdefault(key(pattern), []).append(plan)
