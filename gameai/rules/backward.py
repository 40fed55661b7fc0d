"""Backward chaining: start from a goal, and ask only what is needed to settle it.

Each subgoal is asked once, and has a table of its answers. A rule that needs a subgoal waits
at its table, and goes on once with each answer, whether old or new. So a rule that leads back to
its own goal does not go round for ever: it waits there like any other.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gameai.rules.facts import (
    Bindings,
    Fact,
    Pattern,
    Word,
    Written,
    as_fact,
    as_list,
    as_pattern,
    fill,
    is_variable,
    match,
    quote,
)
from gameai.rules.memory import Memory, fixed_places
from gameai.rules.parts import Condition, Negation
from gameai.rules.proofs import Proof, by_rule
from gameai.rules.rule import Rule, as_rules, working_order


class Answers(list[Proof]):
    """A proof for each answer. It also has the `subgoals` that were asked, in order."""

    subgoals: list[Pattern]
    tries: int  # how many of the given facts were put to a subgoal


def prove(goal: Written, rules: Rule | Iterable[Rule], facts: Iterable[Written] = ()) -> Answers:
    """A proof of each fact that matches the goal and follows from these rules and facts.

    A negation holds if its pattern cannot be proved. Only actions that assert a pattern are
    used: nothing is retracted or said, and no function is called for its facts.
    """
    goal, prover = as_pattern(goal), Prover(as_rules(rules), map(as_fact, as_list(facts)))
    found = prover.solve(goal)
    answers = Answers(replace(prover.proofs[f], bindings=match(goal, f) or {}) for f in found)
    answers.subgoals, answers.tries = list(prover.asked.values()), prover.tries
    return answers


@dataclass
class Table:
    goal: Pattern
    answers: dict[Fact, None] = field(default_factory=dict)  # a set that keeps its order
    waiting: list["Attempt"] = field(default_factory=list)


class Attempt(NamedTuple):
    """A rule that is part of the way to answering a table's goal."""

    table: Table
    rule: Rule
    conclusion: Pattern
    to_do: tuple[Condition, ...]
    bindings: Bindings

    def onward(self, bindings: Bindings) -> "Attempt":
        return Attempt(self.table, self.rule, self.conclusion, self.to_do[1:], bindings)

    def given(self, answer: Fact) -> "Attempt":
        """Go on with an answer to the pattern at which this was waiting."""
        pattern = self.to_do[0]
        assert isinstance(pattern, Pattern)
        return self.onward(match(pattern, answer, self.bindings) or {})


@dataclass
class Inquiry:
    """The work on one question. A negation needs every answer, so it has its own inquiry."""

    tables: dict[Pattern, Table] = field(default_factory=dict)
    attempts: list[Attempt] = field(default_factory=list)


class Prover:
    def __init__(self, rules: tuple[Rule, ...], facts: Iterable[Fact]) -> None:
        self.conclusions, self.memory, self.tries = Conclusions(rules), Memory(), 0
        for fact in dict.fromkeys(facts):
            self.memory.add(fact)
        self.proofs: dict[Fact, Proof] = {}
        self.asked: dict[Pattern, Pattern] = {}  # these three go by a goal's standard form
        self.finished: dict[Pattern, Table] = {}
        self.inquiries: dict[Pattern, Inquiry] = {}  # a stack: only the last is at work

    def solve(self, goal: Pattern) -> list[Fact]:
        self.inquire(goal)
        while self.inquiries:
            inquiry = next(reversed(self.inquiries.values()))
            if inquiry.attempts:
                self.advance(inquiry.attempts.pop(), inquiry)
            else:
                self.finished |= self.inquiries.popitem()[1].tables
        return list(self.finished[standard(goal)].answers)

    def advance(self, attempt: Attempt, inquiry: Inquiry) -> None:
        """Deal with the attempt's next condition, or if none is left, draw its conclusion."""
        if not attempt.to_do:
            return self.conclude(attempt, inquiry)
        condition, bindings = attempt.to_do[0], attempt.bindings
        if isinstance(condition, Pattern):
            table = self.table(fill(condition, bindings), inquiry)
            table.waiting.append(attempt)
            inquiry.attempts += map(attempt.given, reversed(table.answers))
        elif isinstance(condition, Negation):
            self.negate(fill(condition.pattern, bindings), attempt, inquiry)
        elif condition.holds(bindings):
            inquiry.attempts.append(attempt.onward(bindings))

    def table(self, goal: Pattern, inquiry: Inquiry) -> Table:
        """The goal's table. A new one starts with the given facts, and sets its rules to work."""
        key = standard(goal)
        if table := self.finished.get(key) or inquiry.tables.get(key):
            return table
        self.asked.setdefault(key, goal)
        table = inquiry.tables[key] = Table(goal)
        for fact in self.memory.candidates(goal):
            self.tries += 1
            if match(goal, fact) is not None:
                self.proofs.setdefault(fact, Proof(fact))
                table.answers[fact] = None
        inquiry.attempts += reversed(list(self.conclusions.attempts(table)))
        return table

    def conclude(self, attempt: Attempt, inquiry: Inquiry) -> None:
        table, rule, conclusion, _, bindings = attempt
        fact = Fact(fill(conclusion, bindings))
        if fact in table.answers or match(table.goal, fact) is None:
            return
        if fact not in self.proofs:
            premises = [self.proofs[Fact(fill(pattern, bindings))] for pattern in rule.patterns]
            self.proofs[fact] = by_rule(fact, rule, bindings, premises)
        table.answers[fact] = None
        inquiry.attempts += [waiter.given(fact) for waiter in reversed(table.waiting)]

    def negate(self, goal: Pattern, attempt: Attempt, inquiry: Inquiry) -> None:
        if table := self.finished.get(standard(goal)):
            if not table.answers:
                inquiry.attempts.append(attempt.onward(attempt.bindings))
        elif standard(goal) in self.inquiries:
            raise ValueError(
                f"{quote(goal)} depends on its own negation, through rule "
                f"{quote(attempt.rule.name)}. To know that it cannot be proved, we would have "
                "to know that already. Change the rules so that no loop passes through a "
                '"not", or run them forwards with an Engine.'
            )
        else:
            inquiry.attempts.append(attempt)  # to be tried again when the answers are in
            self.inquire(goal)

    def inquire(self, goal: Pattern) -> None:
        self.table(goal, self.inquiries.setdefault(standard(goal), Inquiry()))


class Conclusions:
    """The patterns that rules assert, indexed by each word. None stands for any variable."""

    def __init__(self, rules: tuple[Rule, ...]) -> None:
        self.all = [(rule, a) for rule in rules for a in rule.then if isinstance(a, Pattern)]
        self.index: dict[tuple[int, Word], list[int]] = defaultdict(list)
        for number, (_, pattern) in enumerate(self.all):
            for place, word in enumerate(pattern):
                self.index[place, None if is_variable(word) else word].append(number)

    def attempts(self, table: Table) -> Iterator[Attempt]:
        """A start on each rule that might answer the table's goal, in the order written."""
        goal = table.goal
        choices = [(self.index[n, goal[n]], self.index[n, None]) for n in fixed_places(goal)]
        fewest = min(choices, key=lambda c: len(c[0]) + len(c[1]), default=None)
        for number in sorted(fewest[0] + fewest[1]) if fewest else range(len(self.all)):
            rule, conclusion = self.all[number]
            if (bindings := _fit(conclusion, goal)) is not None:
                to_do = tuple(working_order(rule, bindings))
                yield Attempt(table, rule, conclusion, to_do, bindings)


def _fit(conclusion: Pattern, goal: Pattern) -> Bindings | None:
    """Match a conclusion against the fixed words of a goal, passing over the goal's variables."""
    if len(conclusion) != len(goal):
        return None
    places = fixed_places(goal)
    return match(Pattern(conclusion[n] for n in places), Fact(goal[n] for n in places))


def standard(goal: Pattern) -> Pattern:
    """The goal with its variables numbered, so that `?x flees` and `?who flees` are the same."""
    return fill(goal, {variable: f"?_{n}" for n, variable in enumerate(goal.variables)})
