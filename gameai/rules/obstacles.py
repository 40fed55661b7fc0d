"""Why a fact does not hold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from gameai.rules.facts import Bindings, Fact, Pattern, fill, match, quote
from gameai.rules.memory import Memory
from gameai.rules.parts import Condition, Function, Negation, describe
from gameai.rules.rule import Rule, working_order

IsReady = Callable[[Rule, Bindings], bool]


@dataclass(frozen=True, repr=False)
class Obstacle:
    """One part of the answer to "why not?"."""

    kind: Literal["failed", "ready", "fired", "retracted", "no rule", "holds"]
    text: str
    rule: Rule | None = None
    condition: str | None = None  # the one that failed, with its bindings filled in
    bindings: Bindings = field(default_factory=dict)

    def __repr__(self) -> str:
        return self.text


def obstacles(
    fact: Fact, rules: tuple[Rule, ...], memory: Memory, ready: IsReady
) -> list[Obstacle]:
    """For each rule that could conclude the fact, what stands in the way of its best attempt."""
    found = []
    for rule in rules:
        if attempts := list(_attempts(fact, rule, memory, ready)):
            found.append(max(attempts, key=lambda attempt: attempt[0])[1])
    return found or [_no_rule(fact, rules)]


def _attempts(
    fact: Fact, rule: Rule, memory: Memory, ready: IsReady
) -> Iterator[tuple[int, Obstacle]]:
    """For each action that could assert the fact, how far the rule gets, and what stops it."""
    for action in rule.then:
        if not isinstance(action, Pattern) or (start := match(action, fact)) is None:
            continue
        ways = [start]
        for done, condition in enumerate(working_order(rule, start)):
            if not (further := [new for way in ways for new in _extend(condition, way, memory)]):
                yield done, _failed(rule, condition, ways[0], memory)
                break
            ways = further
        else:
            name, done = quote(rule.name), len(rule.when)
            if waiting := [way for way in ways if ready(rule, way)]:
                text = f"Rule {name} is ready, but has not fired yet."
                yield done + 1, Obstacle("ready", text, rule, None, waiting[0])
            else:
                text = f"Rule {name} has fired on these facts, so refraction holds it back."
                yield done, Obstacle("fired", text, rule, None, ways[0])


def _extend(condition: Condition, way: Bindings, memory: Memory) -> list[Bindings]:
    if isinstance(condition, Pattern):
        return memory.matches(condition, way)
    if isinstance(condition, Negation):
        return [] if memory.matches(condition.pattern, way) else [way]
    return [way] if condition.holds(way) else []


def _failed(rule: Rule, condition: Condition, way: Bindings, memory: Memory) -> Obstacle:
    needed = describe(condition, way)
    if isinstance(condition, Negation):
        blocker = fill(condition.pattern, memory.matches(condition.pattern, way)[0])
        trouble = f"{quote(blocker)} is a fact"
    else:
        trouble = "there is no such fact" if isinstance(condition, Pattern) else "that is false"
    text = f"Rule {quote(rule.name)} needs {quote(needed)}, but {trouble}."
    return Obstacle("failed", text, rule, needed, way)


def _no_rule(fact: Fact, rules: tuple[Rule, ...]) -> Obstacle:
    unknown = [quote(r.name) for r in rules if any(isinstance(a, Function) for a in r.then)]
    unless = f", unless a function in {' or '.join(unknown)} does" if unknown else ""
    return Obstacle("no rule", f"No rule concludes {quote(fact)}{unless}.")
