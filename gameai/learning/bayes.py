"""Naive Bayes: which tactic does a combination of moves belong to?"""

from collections import Counter
from collections.abc import Iterable
from math import exp, inf, log

from gameai._words import suggest
from gameai.learning.logs import moves_in

TIE = 1e-9


class NaiveBayes:
    """Learn from `(combination, tactic)` pairs, by counting.

    `moves` lists any moves of the game that the examples lack. `smoothing` is added to every count.
    """

    def __init__(
        self, examples: Iterable[tuple[str, str]], moves: Iterable[str] = (), smoothing: float = 1
    ) -> None:
        if not 0 <= smoothing < inf:
            raise ValueError(f"smoothing is a number from 0 up, such as 1, not {smoothing}.")
        self.smoothing = smoothing
        self.rows: Counter[str] = Counter()  # how many examples each tactic has
        self.counts: dict[str, Counter[str]] = {}  # how often each tactic used each move
        for combination, tactic in examples:
            self.rows[tactic] += 1
            self.counts.setdefault(tactic, Counter()).update(moves_in(combination))
        if not self.rows:
            raise ValueError("There are no examples. Give some, such as [('jab + jab', 'Outer')].")
        seen = [move for counts in self.counts.values() for move in counts]
        self.moves = tuple(dict.fromkeys([*moves, *seen]))

    def prior(self, tactic: str) -> float:
        """The chance of a tactic, before we have seen any move."""
        return self.rows[tactic] / self.rows.total()

    def likelihood(self, move: str, tactic: str) -> float:
        """The chance that a move made in this tactic is this move."""
        counts, extra = self.counts[tactic], self.smoothing
        return (counts[move] + extra) / (counts.total() + extra * len(self.moves))

    def score(self, combination: str, tactic: str) -> float:
        """The logarithm of the prior times the likelihood of each move."""
        likelihoods = [self.likelihood(move, tactic) for move in self._known(combination)]
        return sum(log(chance) if chance else -inf for chance in [self.prior(tactic), *likelihoods])

    def probabilities(self, combination: str) -> dict[str, float]:
        """The chance of each tactic, now that we have seen these moves."""
        scores = {tactic: self.score(combination, tactic) for tactic in self.rows}
        if (best := max(scores.values())) == -inf:
            raise ValueError(f"Every tactic gives {combination!r} a chance of 0. Add smoothing.")
        sizes = {tactic: exp(score - best) for tactic, score in scores.items()}
        return {tactic: size / sum(sizes.values()) for tactic, size in sizes.items()}

    def classify(self, combination: str) -> str:
        """The likeliest tactic. In a tie, the one that came first in the examples."""
        chances = self.probabilities(combination)
        return next(t for t, chance in chances.items() if chance >= max(chances.values()) - TIE)

    def _known(self, combination: str) -> list[str]:
        for move in (moves := moves_in(combination)):
            if move not in self.moves:
                raise ValueError(
                    f"The classifier has no move {move!r}. {suggest(move, self.moves)}"
                )
        return moves
