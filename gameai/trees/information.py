"""Entropy measures doubt about a decision. Information gain is the doubt that a test removes."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cache
from math import log2

import numpy as np
from numpy.typing import NDArray

from gameai.trees.examples import Examples, tally_all


def entropy(labels: Iterable[Hashable]) -> float:
    """Bits of doubt about a label drawn at random from `labels`."""
    counts = Counter(labels).values()
    total = sum(counts)
    return sum((count / total * log2(total / count) for count in counts), 0.0)


def information_gain(examples: Examples, attribute: str) -> float:
    """Bits of doubt about the decision that knowing `attribute` removes."""
    groups = [group for group in examples.split_by(attribute).values() if group]
    remaining = sum(len(group) / len(examples) * entropy(group.decisions) for group in groups)
    return max(0.0, entropy(examples.decisions) - remaining)  # rounding can dip below zero


def gains(examples: Examples) -> dict[str, float]:
    """The information gain of every attribute, from one count of the whole table.

    For a group of n rows whose decisions have counts c, n × entropy = n log n − Σ c log c.
    So no group need be built: the counts are enough.
    """
    if not examples or not examples.attributes:
        return dict.fromkeys(examples.attributes, 0.0)
    counts, starts = tally_all(examples)
    n_log_n = _n_log_n(len(examples).bit_length())
    each_group = n_log_n[counts.sum(axis=0)] - n_log_n[counts].sum(axis=0)
    remaining = np.add.reduceat(each_group, starts) / len(examples)
    gain = np.maximum(0.0, entropy(examples.decisions) - remaining)
    return dict(zip(examples.attributes, gain.tolist(), strict=True))


@cache
def _n_log_n(bits: int) -> NDArray[np.float64]:
    """A look-up table of n × log2(n), for every n that fits in so many bits."""
    n = np.arange(2**bits, dtype=np.float64)
    return np.asarray(n * np.log2(np.maximum(n, 1)))
