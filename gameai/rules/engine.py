"""Forward chaining: match the rules, choose one match, fire it, and go round again."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from random import Random
from typing import Any

from gameai._words import count, suggest
from gameai.rules.agenda import Agenda
from gameai.rules.facts import (
    Bindings,
    Fact,
    Facts,
    Written,
    as_fact,
    as_list,
    as_pattern,
    fill,
    quote,
)
from gameai.rules.matching import Matcher
from gameai.rules.memory import Memory, Stamp
from gameai.rules.obstacles import Obstacle, obstacles
from gameai.rules.parts import Function, Retraction, Speech
from gameai.rules.plans import Layout, Match
from gameai.rules.proofs import Proof, by_rule
from gameai.rules.rule import Rule, as_rules

LIMIT = 100_000  # firings in one run


@dataclass(frozen=True, repr=False)
class Activation:
    """A rule that is ready to fire, and the facts that its patterns matched."""

    rule: Rule
    bindings: Bindings
    facts: Facts

    def __repr__(self) -> str:
        values = ", ".join(f"{variable} = {word}" for variable, word in self.bindings.items())
        return f"{self.rule.name} ({values})" if values else self.rule.name


@dataclass(frozen=True, repr=False)
class Firing(Activation):
    """An activation that has fired, and what that changed."""

    added: Facts
    retracted: Facts
    said: list[str]

    def __repr__(self) -> str:
        done = [f"retracted {quote(fact)}" for fact in self.retracted]
        done += [f"added {quote(fact)}" for fact in self.added]
        done += [f"said {quote(text)}" for text in self.said]
        return f"{super().__repr__()}: {', '.join(done) or 'nothing changed'}"


class Engine:
    """Rules, and the facts that they work on. Call `run`, or `step` to fire one at a time.

    `strategy` is "order", "priority", "specificity", "recency" or "random", or a list of these
    in which each settles the ties of the one before. Any tie that is left goes to the first rule,
    then to the oldest fact for its first pattern, and so on. With `refraction`, a match that has
    fired cannot fire again until it has stopped holding. With `record`, `history` lists firings.
    """

    def __init__(
        self,
        rules: Rule | Iterable[Rule],
        facts: Iterable[Written] = (),
        *,
        strategy: str | Iterable[str] = "order",
        refraction: bool = True,
        seed: int | Random | None = None,
        record: bool = False,
    ) -> None:
        self.rules = as_rules(rules)
        self.said: list[str] = []
        self.history: list[Firing] = []
        self._refraction, self._record = refraction, record
        self._layouts = [Layout(rule, number) for number, rule in enumerate(self.rules)]
        dice = seed if isinstance(seed, Random) else Random(seed)
        self._memory, self._agenda = Memory(), Agenda(self._layouts, strategy, dice)
        self._matcher = Matcher(self._layouts, self._memory, self._agenda)
        self._causes: list[Match | None] = []  # by stamp: what added each fact, or None if given
        self._retractions: list[tuple[Fact, Rule | None]] = []
        for fact in as_list(facts):
            self.add(fact)

    @property
    def facts(self) -> Facts:
        """Working memory, oldest first."""
        return Facts(self._memory.rows)

    @property
    def conflict_set(self) -> list[Activation]:
        """Everything that is ready to fire, best first."""
        return [self._activation(m) for m in self._agenda.in_order() if self._passes(m)]

    @property
    def tries(self) -> int:
        """How many times a fact has been put to a pattern, to keep the conflict set right."""
        return self._matcher.tries

    def add(self, fact: Written) -> None:
        """Assert a fact. If it is there already, nothing changes."""
        self._add(as_fact(fact), None)

    def retract(self, fact: Written) -> None:
        """Take a fact away. Whatever was concluded from it stays."""
        if (fact := as_fact(fact)) not in self._memory.rows:
            hint = suggest(fact, map(str, self._memory.rows))
            raise ValueError(f"{quote(fact)} is not a fact, so it cannot be retracted. {hint}")
        self._retract(fact, None)

    def ask(self, pattern: Written) -> list[Bindings]:
        """The bindings for each fact that matches, oldest first. No rule fires."""
        return self._memory.matches(as_pattern(pattern), {})

    def step(self) -> Firing | None:
        """Fire the best activation and say what it did, or give None if there is none."""
        match = self._choose()
        return None if match is None else self._fire_and_report(match)

    def run(self, limit: int = LIMIT) -> int:
        """Fire until nothing is ready, and give the number of firings. Past `limit`, raise."""
        if not (isinstance(limit, Integral) and limit >= 1):
            raise ValueError(f"The limit must be a whole number, 1 or more, not {limit!r}.")
        fire = self._fire_and_report if self._record else self._fire
        fired, latest = 0, deque[Match](maxlen=min((limit + 1) // 2, 1000))
        while (match := self._choose()) is not None:
            if fired == limit:
                raise self._runaway(limit, latest)
            fire(match)
            fired += 1
            latest.append(match)
        return fired

    def why(self, fact: Written) -> Proof:
        """How a fact came to be here. Its premises held then, though some may have gone since."""
        if (fact := as_fact(fact)) not in self._memory.rows:
            reasons = " ".join(map(str, self.why_not(fact)[:5]))
            raise ValueError(f"{quote(fact)} is not a fact, so it has no proof. {reasons}")
        proofs: dict[Stamp, Proof] = {}
        for stamp in sorted(self._grounds(self._memory.rows[fact][-1])):  # premises come first
            step, cause = self._memory.arrivals[stamp], self._causes[stamp]
            if cause is None:
                proofs[stamp] = Proof(step)
            else:
                layout = self._layouts[cause[0]]
                premises = [proofs[premise] for premise in layout.stamps(cause)]
                proofs[stamp] = by_rule(step, layout.rule, layout.bindings(cause), premises)
        return proofs[stamp]

    def why_not(self, fact: Written) -> list[Obstacle]:
        """What took the fact away, if anything did, and what stops each rule that concludes it."""
        if (fact := as_fact(fact)) in self._memory.rows:
            return [Obstacle("holds", f"{quote(fact)} is a fact.")]
        ready = {(a.rule, frozenset(a.bindings.items())) for a in self.conflict_set}
        found = obstacles(
            fact, self.rules, self._memory, lambda r, b: (r, frozenset(b.items())) in ready
        )
        for gone, rule in reversed(self._retractions):
            if gone == fact:
                by = f"by rule {quote(rule.name)}" if rule else "from outside the rules"
                return [Obstacle("retracted", f"{quote(fact)} was retracted {by}.", rule), *found]
        return found

    def __repr__(self) -> str:
        return f"Engine({count(len(self.rules), 'rule')}, {count(len(self._memory.rows), 'fact')})"

    def _choose(self) -> Match | None:
        while (match := self._agenda.best()) is not None:
            if not self.rules[match[0]].functions or self._passes(match):
                return match
            self._agenda.take(match)
        return None

    def _passes(self, match: Match) -> bool:
        """Do the conditions that are Python functions hold?"""
        layout = self._layouts[match[0]]
        return all(test.holds(layout.bindings(match)) for test in layout.rule.functions)

    def _fire(self, match: Match) -> None:
        self._agenda.take(match)  # this is refraction: only a change of facts can bring it back
        if not self._refraction:
            self._agenda.add([match])
        layout = self._layouts[match[0]]
        for action, filled in layout.actions:
            if filled:
                self._add(Fact(filled(match)), match)
            elif isinstance(action, Retraction):
                self._retract(Fact(fill(action.pattern, layout.bindings(match))), layout.rule)
            elif isinstance(action, Speech):
                self.said.append(action.spoken(layout.bindings(match)))
            elif isinstance(action, Function):
                for fact in action.call(layout.bindings(match), _as_facts):
                    self._add(fact, match)

    def _fire_and_report(self, match: Match) -> Firing:
        arrived, gone, said = len(self._causes), len(self._retractions), len(self.said)
        self._fire(match)
        firing = Firing(
            **vars(self._activation(match)),
            added=Facts(self._memory.arrivals[arrived:]),
            retracted=Facts(fact for fact, _ in self._retractions[gone:]),
            said=self.said[said:],
        )
        if self._record:
            self.history.append(firing)
        return firing

    def _add(self, fact: Fact, cause: Match | None) -> None:
        if fact not in self._memory.rows:
            self._causes.append(cause)
            self._matcher.add(fact)

    def _retract(self, fact: Fact, rule: Rule | None) -> None:
        if fact in self._memory.rows:
            self._retractions.append((fact, rule))
            self._matcher.retract(fact)

    def _activation(self, match: Match) -> Activation:
        layout = self._layouts[match[0]]
        facts = Facts(self._memory.arrivals[stamp] for stamp in layout.stamps(match))
        return Activation(layout.rule, layout.bindings(match), facts)

    def _grounds(self, stamp: Stamp) -> set[Stamp]:
        """This fact, its premises, their premises, and so on."""
        found, stack = set(), [stamp]
        while stack:
            if (stamp := stack.pop()) not in found:
                found.add(stamp)
                if cause := self._causes[stamp]:
                    stack += self._layouts[cause[0]].stamps(cause)
        return found

    def _runaway(self, limit: int, latest: deque[Match]) -> RuntimeError:
        tally = Counter(self.rules[match[0]].name for match in latest)
        names = ", ".join(f"{quote(name)} ({count(n, 'time')})" for name, n in tally.most_common())
        advice = (
            "Look for rules that undo each other's work, or that keep making new facts."
            if self._refraction
            else "With refraction off, a rule fires again and again while its conditions hold."
        )
        return RuntimeError(
            f"The rules were still firing at the limit of {count(limit, 'firing')}. The last "
            f"{len(latest):,} came from {names}. {advice} If they just need longer, give `run` "
            "a higher limit."
        )


def _as_facts(result: Any) -> list[Fact]:
    """What a function returned: nothing, a fact, or a list of facts."""
    if result is None:
        return []
    return list(map(as_fact, result if isinstance(result, list) else [result]))
