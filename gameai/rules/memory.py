"""Working memory: the facts, indexed so that a pattern meets only those that might fit it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter

from gameai.rules.facts import Bindings, Fact, Pattern, Word, fill, is_variable, match

Stamp = int  # when a fact arrived: 0 for the first, 1 for the next...
Row = tuple[Word, ...]  # a stored fact is a row of its words and then its stamp
Places = tuple[int, ...]
Pick = Callable[[Row], Row]
Index = defaultdict[Row, dict[Stamp, Row]]  # the facts that have these words in certain places


class Memory:
    """Facts in order of arrival. Each index is made when it is first wanted, then kept up."""

    def __init__(self) -> None:
        self.rows: dict[Fact, Row] = {}
        self.arrivals: list[Fact] = []  # by stamp, with those that have gone again
        self._indexes: dict[int, dict[Places, tuple[Pick, Index]]] = defaultdict(dict)

    def add(self, fact: Fact) -> Row:
        stamp = len(self.arrivals)
        self.arrivals.append(fact)
        self.rows[fact] = row = fact + (stamp,)  # noqa: RUF005 (unpacking is slower)
        for key, index in self._indexes[len(fact)].values():
            index[key(row)][stamp] = row
        return row

    def remove(self, fact: Fact) -> Row:
        row = self.rows.pop(fact)
        for key, index in self._indexes[len(fact)].values():
            del index[key(row)][row[-1]]
            if not index[key(row)]:
                del index[key(row)]
        return row

    def index(self, length: int, places: Places) -> Index:
        """The facts of this length, grouped by the words that they have in these places."""
        if places not in self._indexes[length]:
            key, index = self._indexes[length][places] = picker(places), Index(dict)
            for fact, row in self.rows.items():
                if len(fact) == length:
                    index[key(row)][row[-1]] = row
        return self._indexes[length][places][1]

    def candidates(self, pattern: Pattern) -> Iterator[Fact]:
        """The facts that agree with the pattern's fixed words, oldest first."""
        places = fixed_places(pattern)
        stamps = self.index(len(pattern), places).get(tuple(pattern[n] for n in places), ())
        return (self.arrivals[stamp] for stamp in stamps)

    def matches(self, pattern: Pattern, bindings: Bindings) -> list[Bindings]:
        facts = self.candidates(fill(pattern, bindings))
        return [way for fact in facts if (way := match(pattern, fact, bindings)) is not None]


def fixed_places(pattern: Pattern) -> Places:
    return tuple(n for n, word in enumerate(pattern) if not is_variable(word))


def picker(places: Sequence[int]) -> Pick:
    """A quick function that takes these places from a row, and always gives a tuple."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))
