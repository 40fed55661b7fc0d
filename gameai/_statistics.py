"""95% confidence intervals. SciPy is slow to load, so it waits until one is wanted."""

from collections.abc import Sequence
from math import inf
from statistics import fmean


def rate_interval(wins: int, trials: int) -> tuple[float, float]:
    """Wilson's interval for a rate, which holds up near 0 and 1."""
    from scipy.stats import binomtest

    low, high = binomtest(wins, trials).proportion_ci(method="wilson")
    return float(low), float(high)


def mean_interval(values: Sequence[float]) -> tuple[float, float]:
    """Student's t interval for a mean, which is endless for fewer than two values."""
    from scipy.stats import sem, t

    if len(values) < 2:
        return -inf, inf
    mean, margin = fmean(values), float(t.ppf(0.975, len(values) - 1) * sem(values))
    return mean - margin, mean + margin
