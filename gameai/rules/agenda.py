"""Conflict resolution: of all the matches that are ready to fire, which goes first?"""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from random import Random

from gameai._words import suggest
from gameai.rules.facts import as_list
from gameai.rules.memory import Row, Stamp
from gameai.rules.plans import Layout, Match
from gameai.rules.rule import Rule

Score = Callable[[Rule, int, tuple[Stamp, ...]], float]

# Each strategy scores a match from its rule, the rule's number and its facts. The lowest wins.
SCORES: dict[str, Score] = {
    "order": lambda rule, number, stamps: number,
    "priority": lambda rule, number, stamps: -rule.priority,
    "specificity": lambda rule, number, stamps: -len(rule.when),
    "recency": lambda rule, number, stamps: -max(stamps, default=-1),
}
STRATEGIES = [*SCORES, "random"]


class Agenda:
    """A heap of entries. Each is a match's scores and then the match, which settles any tie."""

    def __init__(self, layouts: list[Layout], strategy: str | Iterable[str], dice: Random) -> None:
        self.layouts, self.dice, self.strategies = layouts, dice, _strategies(strategy)
        self.entries: dict[Match, Row] = {}
        self._heap: list[Row] = []
        self._clocks: dict[Row, float] = {}

    def add(self, matches: list[Match]) -> None:
        for match in matches:
            self.entries[match] = entry = self._scores(match) + match if self.strategies else match
            heappush(self._heap, entry)

    def remove(self, matches: list[Match]) -> None:
        for match in matches:
            self.entries.pop(match, None)  # it stays in the heap, until `best` meets it

    def best(self) -> Match | None:
        while self._heap:
            entry = self._heap[0]
            match = entry[len(self.strategies) :]
            if self.entries.get(match) is entry:
                return match
            heappop(self._heap)
        return None

    def take(self, best: Match) -> None:
        """Remove the match that `best` has just given."""
        entry = heappop(self._heap)
        del self.entries[best]
        if "random" in self.strategies:
            place = self.strategies.index("random")
            self._clocks[entry[:place]] = entry[place]

    def in_order(self) -> list[Match]:
        return sorted(self.entries, key=self.entries.__getitem__)

    def _scores(self, match: Match) -> Row:
        layout = self.layouts[match[0]]
        scores: Row = ()
        for name in self.strategies:
            if name == "random":
                scores += (self._alarm(scores),)
            else:
                scores += (SCORES[name](layout.rule, layout.number, layout.stamps(match)),)
        return scores

    def _alarm(self, tied_on: Row) -> float:
        """A random time to fire, on a clock shared by the matches that have tied so far.

        An exponential wait has no memory: however long each has waited, all are equally likely
        to be next. A plain random score would leave an unlucky match waiting for ever.
        """
        return self._clocks.get(tied_on, 0.0) + self.dice.expovariate(1.0)


def _strategies(strategy: str | Iterable[str]) -> list[str]:
    names = as_list(strategy)
    for name in names:
        if name not in STRATEGIES:
            raise ValueError(f"There is no strategy called {name!r}. {suggest(name, STRATEGIES)}")
    return names[:-1] if names[-1:] == ["order"] else names  # a tie goes by order anyway
