"""Hidden cases and known wrong answers for sheet 02.

Run this file to write the public logs, exercises/data/veterans.json, again.
"""

import json
from collections import Counter
from itertools import pairwise
from math import log, log2
from pathlib import Path
from random import Random
from statistics import median

from gameai.course import Case, Hidden, Wrong
from gameai.trees import Below, Branch, Examples, Leaf, entropy, gains, highest_gain, id3, prune
from gameai.worlds.bridge import ACTIONS, SWORD_REACH, Land, raid

# 1. Gains by hand

BY_HAND = {"entropy": 1.5, "light": 0.549, "band": 0.906, "horde or not": 0.549, "next": 0.918}

# 2. Mend the gain


def weighted_gain(logarithm=log2, share=sum):
    def doubt(pairs):
        totals = Counter()
        for decision, weight in pairs:
            totals[decision] += weight
        return -sum(w / totals.total() * logarithm(w / totals.total()) for w in totals.values())

    def gain(values, decisions, weights):
        pairs, left = list(zip(decisions, weights, strict=True)), 0
        for value in dict.fromkeys(values):
            group = [pair for pair, v in zip(pairs, values, strict=True) if v == value]
            left += share([weight for _, weight in group]) / share(weights) * doubt(group)
        return doubt(pairs) - left

    return gain


def gain_cases(dice):
    for size in range(3, 18):
        weights = [dice.uniform(0.05, 3) for _ in range(size)]
        given = dice.choices("abc", k=size), dice.choices(["eat", "leave", "play"], k=size), weights
        yield Case(given, weighted_gain()(*given))


# 3. The best cut


def cuts(numbers, decisions):
    """The gain of every cut midway between neighbouring numbers."""
    found = {}
    for low, high in pairwise(sorted(set(numbers))):
        sides = [n < high for n in numbers]
        found[(low + high) / 2] = weighted_gain()(sides, decisions, [1] * len(numbers))
    return found


def best_cut(numbers, decisions):
    found = cuts(numbers, decisions)
    return max(found, key=found.get, default=None)


def cut_cases(dice):
    for size in range(4, 44, 2):
        numbers = [dice.randint(-8, 30) / dice.choice([1, 10]) for _ in range(size)]
        limit = dice.choice(numbers)
        decisions = [dice.choice("aaab" if n < limit else "bbbc") for n in numbers]
        yield Case((numbers, decisions), max(cuts(numbers, decisions).values(), default=None))


def cut_on_the_lower_number(numbers, decisions):
    cut = best_cut(numbers, decisions)
    return cut and max(n for n in numbers if n < cut)


# 4. The gain ratio


def ratios(examples, attributes):
    spread = {name: entropy(examples.column(name)) for name in attributes}
    return {
        name: gains(examples)[name] / spread[name] if spread[name] else 0 for name in attributes
    }


def ratio_cases(dice):
    for _ in range(25):
        widths = {"a": 1, "b": 2, "c": 3, "d": 6, "e": 30}
        rows = [{n: str(dice.randrange(w)) for n, w in widths.items()} for _ in range(24)]
        cause = dice.choice("bcd")
        for row in rows:
            row["do"] = dice.choice(["hide", "fight", "fight" if row[cause] < "1" else "hide"])
        attributes = dice.sample(list(widths), dice.randint(2, 5))
        ratio = ratios(Examples(rows), attributes)
        best = [name for name in attributes if ratio[name] > max(ratio.values()) - 1e-7]
        yield Case((Examples(rows), attributes), best)


def gain_per_value(examples, attributes):
    return max(attributes, key=lambda name: gains(examples)[name] / len(set(examples.column(name))))


def ratio_of_any_column(examples, attributes):
    ratio = ratios(examples, examples.attributes)
    return max(ratio, key=ratio.get)


# 5. Grow a tree on numbers


class Tie(Exception):
    """The task would let a student go either way here."""


def grow(examples, depth, reuse=True, used=(), strict=False):
    tally = Counter(examples.decisions).most_common()
    options = [
        (gain, name, cut)
        for name in examples.attributes
        if name not in used and depth and len(tally) > 1
        for cut, gain in cuts(examples.column(name), examples.decisions).items()
    ]
    options.sort(reverse=True)
    scores = [option[0] for option in options or [(n,) for _, n in tally]]
    if strict and (scores[0] < 1e-6 or (len(scores) > 1 and scores[0] - scores[1] < 1e-6)):
        raise Tie
    if not options:
        return Leaf(examples.majority)
    _, name, cut = options[0]
    sides = {
        answer: examples.subset(n for n, v in enumerate(examples.column(name)) if (v < cut) == yes)
        for answer, yes in (("yes", True), ("no", False))
    }
    used = () if reuse else (*used, name)
    children = {a: grow(side, depth - 1, reuse, used, strict) for a, side in sides.items()}
    return Branch(Below(name, cut), children)


def growing_cases(dice):
    """Only tables with no ties, so that every correct answer sorts the rows in the same way."""
    depths = [1, 2, 2, 2, 3, 3, 3, 3]
    while depths:
        rows = [{"x": dice.randint(0, 14), "y": dice.randint(-9, 9) / 2} for _ in range(50)]
        low, high = dice.randint(3, 6), dice.randint(8, 11)
        for row in rows:
            meant = "fight" if low <= row["x"] < high else "hide" if row["y"] < 1 else "flee"
            row["do"] = meant if dice.random() < 0.9 else "sing"
        try:
            tree = grow(Examples(rows), depths[-1], strict=True)
        except Tie:
            continue
        paths = [tree.explain(row) for row in rows]
        yield Case((Examples(rows), depths.pop()), [[p.decision, len(p.steps)] for p in paths])


# 6. The apprentice

NAMES = ["wight", "grub", "drake", "imp", "troll", "shade", "harpy", "ghoul", "wisp"]


def veteran(seen, land):
    archer, knight, ogre = land.names
    if seen["winding_up"] and seen["raider"] != ogre:
        return "block"
    if seen["raider"] == knight:
        return "stab" if seen["distance"] < SWORD_REACH else "make arrow"
    if seen["arrows"] and seen["distance"] < land.bow_range:
        return "shoot"
    return "advance" if seen["arrows"] and seen["raider"] == archer else "make arrow"


def foreign_land(dice, names=None):
    land, log = Land(names or dice.sample(NAMES, 3), dice.randint(9, 15)), []

    def fumbling(seen):
        return dice.choice(ACTIONS) if dice.random() < 0.1 else veteran(seen, land)

    while len(log) < 1000:
        turns = raid(fumbling, dice.randrange(10**9), land).turns
        log += [turn.observation | {"action": turn.action} for turn in turns]
    return {"land": land, "seeds": [dice.randrange(10**9) for _ in range(10)], "log": log[:1000]}


def fair_land(dice, names=None):
    """One whose log is enough to tell the bow's range, so that no mark hangs on luck."""
    while True:
        given = foreign_land(dice, names)
        rows = [row for row in given["log"] if row["action"] in ("shoot", "advance")]
        cut = best_cut([row["distance"] for row in rows], [row["action"] for row in rows])
        if cut == given["land"].bow_range - 0.25:
            return given


def banded(limit):
    def apprentice(log):
        def features(seen):
            bands = {"far": seen["distance"] >= limit, "close": seen["distance"] < SWORD_REACH}
            return (
                {n: seen[n] for n in ("raider", "winding_up")}
                | bands
                | {"armed": seen["arrows"] > 0}
            )

        examples = Examples(features(row) | {"action": row["action"]} for row in log)
        tree = prune(id3(examples), examples)
        return lambda seen: tree.decide(features(seen))

    return apprentice


HIDDEN = {
    "gains_by_hand": Hidden(
        [
            Wrong(BY_HAND | {"entropy": 1.040}, "base 2"),
            Wrong(BY_HAND | {"band": 0.861}, "in proportion to its size"),
            Wrong(BY_HAND | {"light": 0.951}, "doubt that remains"),
        ]
    ),
    "mend_the_gain": Hidden(
        [Wrong(weighted_gain(logarithm=log), "base 2"), Wrong(weighted_gain(share=len), "weight")],
        gain_cases,
    ),
    "best_cut": Hidden(
        [
            Wrong(cut_on_the_lower_number, "is not below"),
            Wrong(lambda ns, _: median(ns) if len(set(ns)) > 1 else None, "gains more"),
            Wrong(lambda ns, ds: best_cut(ns, ds) or ns[0], "no cut"),
        ],
        cut_cases,
    ),
    "highest_gain_ratio": Hidden(
        [
            Wrong(highest_gain, "highest plain gain"),
            Wrong(gain_per_value, "highest plain gain"),
            Wrong(ratio_of_any_column, "not one of"),
        ],
        ratio_cases,
    ),
    "grow_numeric": Hidden(
        [
            Wrong(lambda examples, depth: grow(examples, depth, reuse=False), "more than once"),
            Wrong(lambda examples, depth: grow(examples, depth + 1), "deeper than"),
            Wrong(
                lambda examples, depth: id3(examples) if depth else grow(examples, 0), "only Below"
            ),
        ],
        growing_cases,
    ),
    "apprentice": Hidden(
        [
            Wrong(lambda log: id3(Examples(log)).decide, "too many values"),
            Wrong(
                lambda log: id3(
                    Examples({"far": row["distance"] > 9, "do": row["action"]} for row in log)
                ),
                "same columns in play",
            ),
            Wrong(banded(12), "bow"),
        ],
        lambda dice: [Case(fair_land(dice)) for _ in range(6)],
    ),
}


def public_lands():
    names = ["wisp", "troll", "grub"], ["troll", "grub", "imp"]
    return [fair_land(Random(seed), chosen) for seed, chosen in zip((1, 2), names, strict=True)]


if __name__ == "__main__":
    text = json.dumps(public_lands(), separators=(",", ":")).replace('{"raider"', '\n{"raider"')
    (Path(__file__).parents[2] / "exercises/data/veterans.json").write_text(text + "\n")
