"""Matching the plain way, which is slow and easy to trust."""

from collections.abc import Callable, Iterable

from gameai.rules.facts import Bindings, Fact, Pattern, Written, as_fact, as_list, match
from gameai.rules.rule import Rule

Matcher = Callable[[Pattern, Fact, Bindings], Bindings | None]


def all_matches(rule: Rule, facts: Iterable[Written], match: Matcher = match) -> list[Bindings]:
    """Every way to satisfy the rule's conditions, found by trying every fact on every pattern."""
    known = dict.fromkeys(map(as_fact, as_list(facts)))  # each once, in order
    ways: list[Bindings] = [{}]
    for pattern in rule.patterns:
        tried = (match(pattern, fact, way) for way in ways for fact in known)
        ways = [way for way in tried if way is not None]
    for negation in rule.negations:
        ways = [way for way in ways if all(match(negation.pattern, f, way) is None for f in known)]
    for test in rule.comparisons + rule.functions:
        ways = [way for way in ways if test.holds(way)]
    return ways
