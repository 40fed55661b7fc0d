"""Mamdani inference against scikit-fuzzy: three inputs, nine rules, the same samples."""

import warnings
from random import Random

import numpy as np
from fuzzy.systems import twin_systems
from timing import seconds

from gameai.fuzzy import FuzzyMachine

SINGLES, BATCH = 30, 1_000


def compare(name, ours, theirs, inputs, size):
    def job(system):
        return lambda: [system(facts) for facts in inputs]

    gap = np.abs(np.array(job(ours)()) - np.array(job(theirs)())).max()
    own, peer = (size / taken for taken in seconds(job(ours), job(theirs), rounds=5))
    print(
        f"{name}: {own:,.0f} a second against {peer:,.0f}, {own / peer:.0f} times as many; "
        f"they differ by at most {gap:.3f} in 100"
    )


def run():
    warnings.filterwarnings("ignore", category=DeprecationWarning, module="skfuzzy")
    for points in 101, 1001:
        ours, theirs = twin_systems(Random(1), points=points, rules=9)
        arrays = dict(zip("abc", np.random.default_rng(1).uniform(0, 100, (3, BATCH)), strict=True))
        singles = [{name: float(arrays[name][n]) for name in arrays} for n in range(SINGLES)]
        compare(f"One at a time, {points} points", ours, theirs, singles, SINGLES)
        ours, theirs = twin_systems(Random(1), points=points, rules=9)  # theirs keeps state
        compare(f"Arrays of {BATCH:,}, {points} points", ours, theirs, [arrays], BATCH)
    rules = [rule.text.replace("out is ", "") for rule in ours.rules]
    me = FuzzyMachine(ours.inputs, list(ours.output.terms), rules, inertia=0.9).start()
    [taken] = seconds(lambda: [me(facts) for facts in singles * 100], rounds=5)
    print(f"A fuzzy machine with the same rules: {100 * SINGLES / taken:,.0f} ticks a second")
