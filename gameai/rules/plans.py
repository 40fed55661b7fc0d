"""Working out in advance how to complete a rule's match, once a fact fits one of its conditions.

A match in progress is one flat row: the rule's number and fixed words, and then each fact that
has been joined on, with its stamp. So a variable is simply a place in the row, known beforehand,
and extending a match is adding two tuples.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gameai.rules.facts import Bindings, Pattern, Variable, Word, is_variable
from gameai.rules.memory import Index, Memory, Pick, Row, Stamp, picker
from gameai.rules.parts import Comparison, Negation
from gameai.rules.rule import Rule, working_order

Match = Row  # a finished one: see Layout
Check = Callable[[Row], bool]
Judge = Callable[[Negation | Comparison, Bindings], bool]


class Join(NamedTuple):
    """Extend a row with each fact that the index holds under the row's key."""

    facts: Index
    key: Pick


Step = Join | Check


class Plan(NamedTuple):
    start: Row
    steps: list[Step]
    finish: Pick


class Layout:
    """What a finished match holds: the rule's number, a stamp for each pattern, and its words.

    So matches sort by rule, and then by the age of their facts.
    """

    def __init__(self, rule: Rule, number: int) -> None:
        self.rule, self.number, self._words_at = rule, number, 1 + len(rule.patterns)
        asserted = (word for action in rule.then if isinstance(action, Pattern) for word in action)
        self.words = list(dict.fromkeys([*rule.variables, *asserted]))
        self.actions = [(a, self._filler(a) if isinstance(a, Pattern) else None) for a in rule.then]

    def stamps(self, match: Match) -> tuple[Stamp, ...]:
        return match[1 : self._words_at]

    def bindings(self, match: Match) -> Bindings:
        return dict(zip(self.rule.variables, match[self._words_at :], strict=False))

    def _filler(self, pattern: Pattern) -> Pick:
        return picker([self._words_at + self.words.index(word) for word in pattern])


class Planner:
    """Makes one plan, keeping track of the place in the row where each word will be."""

    def __init__(self, layout: Layout, memory: Memory, judge: Judge) -> None:
        self.layout, self.rule, self.memory, self.judge = layout, layout.rule, memory, judge
        words = dict.fromkeys([*layout.words, *(w for p in self.rule.patterns for w in p)])
        self.start = (layout.number, *(word for word in words if not is_variable(word)))
        self.places: dict[Word, int] = {word: n for n, word in enumerate(self.start[1:], 1)}
        self.stamps: dict[Pattern, int] = {}
        self.width = len(self.start)
        self.steps: list[Step] = []

    def plan(self, first: Pattern | Negation | None) -> Plan:
        """The plan to follow when a fact fits `first`, or with None, when there is no fact."""
        if first is not None:
            self._append(first.pattern if isinstance(first, Negation) else first)
        for condition in working_order(self.rule, first.variables if first else ()):
            if isinstance(condition, Negation | Comparison):
                self._check(condition)
            elif isinstance(condition, Pattern) and condition is not first:
                self._join(condition)
        stamps = [self.stamps[pattern] for pattern in self.rule.patterns]
        words = [self.places[word] for word in self.layout.words]
        return Plan(self.start, self.steps, picker([0, *stamps, *words]))

    def _join(self, pattern: Pattern) -> None:
        known = tuple(n for n, word in enumerate(pattern) if word in self.places)
        key = picker([self.places[pattern[n]] for n in known])
        self.steps.append(Join(self.memory.index(len(pattern), known), key))
        self._append(pattern)

    def _append(self, pattern: Pattern) -> None:
        """Note that a fact which fits this pattern is now on the end of the row."""
        for place, word in enumerate(pattern, self.width):
            if is_variable(word) and self.width <= self.places.setdefault(word, place) < place:
                self.steps.append(partial(_same, self.places[word], place))  # as in "?x heals ?x"
        self.stamps[pattern] = self.width + len(pattern)
        self.width += len(pattern) + 1

    def _check(self, condition: Negation | Comparison) -> None:
        names = [name for name in condition.variables if name in self.rule.variables]
        places = {name: self.places[name] for name in names}
        self.steps.append(partial(_judged, partial(self.judge, condition), places))


def _same(one: int, other: int, row: Row) -> bool:
    return bool(row[one] == row[other])


def _judged(holds: Callable[[Bindings], bool], places: dict[Variable, int], row: Row) -> bool:
    return holds({name: row[place] for name, place in places.items()})
