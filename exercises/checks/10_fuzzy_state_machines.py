"""Public checks and hints for sheet 10."""

import numpy as np

from gameai.course import (
    Case,
    Exercise,
    Fault,
    brief,
    by_hand,
    judge_series,
    one_point,
    run_series,
    series,
    within,
)
from gameai.fuzzy import FuzzyMachine, System

# 1. Work out the wolf

WOLF = {
    "rule 1": (0.3, "Fuzzify both inputs. `not` is 1 minus a degree, and `and` is the smaller."),
    "rule 2": (0.7, "Fuzzify both inputs. `not` is 1 minus a degree, and `or` is the larger."),
    "stalking": (0.225, "On each tick it keeps half of itself, and takes half of its rule."),
}


work_out_the_wolf = by_hand(
    name="work_out_the_wolf",
    marks=3,
    variable="wolf",
    judge=within(0.006),
    parts=[Case(part, right, repr(part), point=advice) for part, (right, advice) in WOLF.items()],
    hints=[
        "Sketch each slope. How far along it is the value, as a share of its length?",
        "A falling slope starts at 1, so take that share away from 1.",
    ],
)

# 2. Mend the merchant


def run_merchant(system, offset):
    """The price for each whole stock and trust, moved on by the offset. None is no rule."""
    if not isinstance(system, System):
        raise TypeError(f"This needs a System, but has {type(system).__name__}.")
    strict = System(
        system.inputs,
        system.output,
        [r.text for r in system.rules],
        method=system.method,
        default=-1e6,
        points=201,
    )
    values = np.clip(np.arange(-1, 101) + offset, 0, 100)
    return strict(stock=values[:, None], trust=values[None, :])


def judge_merchant(case, got):
    prices, values = np.array(got, float), np.clip(np.arange(-1, 101) + case.given, 0, 100)

    def place(mask):
        row, column = np.argwhere(mask)[0]
        return f"stock {values[row]:g}, trust {values[column]:g}"

    if prices.shape != (102, 102) or not np.isfinite(prices).all():
        return Fault("The result is not a table of prices.")
    if (gaps := prices == -1e6).any():
        mistake = "No rule fires in some case: the terms leave a gap, or the rules miss a mix."
        return Fault(mistake, "a price", f"none at {place(gaps)}")
    if prices[-1, -1] > 15:
        return Fault(
            "He is too dear with full stock and trust.", "at most 15", brief(prices[-1, -1].item())
        )
    if (cheap := (prices < 25) & ((values == 0)[:, None] | (values == 0))).any():
        mistake = "He is too cheap when one of the two is 0. Either alone should make him dear."
        return Fault(mistake, "at least 25", f"{prices[cheap][0]:.1f} at {place(cheap)}")
    for axis in (0, 1):
        if (jumps := abs(np.diff(prices, axis=axis))).max() > 1:
            mistake = "There is a cliff. Does the method blend? Do the terms overlap widely enough?"
            return Fault(
                mistake,
                "steps of 1 at most",
                f"the price jumps by {jumps.max():.1f} near {place(jumps == jumps.max())}",
            )
    return None


mend_the_merchant = Exercise(
    name="mend_the_merchant",
    marks=3,
    variable="merchant",
    run=run_merchant,
    judge=judge_merchant,
    cases=[Case(0, about="every whole stock and trust from 0 to 100")],
    hints=[
        "Set the stock to 50, and look at its chart. Then try a stock of 0 with a trust of 100.",
        "The two rules should be opposites. What is the opposite of A and B?",
        "Is a price a choice between rival plans, or an amount?",
    ],
)

# 3. A cheaper blend


def blend_case(rules, degrees, result, point, slips=None):
    about = f"{rules=}, {degrees=}, default=7"
    return Case((rules, degrees, 7), result, about, slips or {}, f"This case tests {point}.")


a_cheaper_blend = Exercise(
    name="a_cheaper_blend",
    marks=4,
    variable="sugeno",
    run=lambda answer, given: answer(*given),
    cases=[
        blend_case([(["a"], 10)], {"a": 1}, 10, "one rule at full strength"),
        blend_case(
            *([(["a"], 10), (["b"], 0)], {"a": 0.1, "b": 0.3}, 2.5, "the weighted average"),
            {"Divide by the total strength.": 1, "Weight each number by its strength.": 5},
        ),
        blend_case(
            *([(["a", "b"], 10), (["c"], 0)], {"a": 0.5, "b": 0.5, "c": 0.25}, 5, "two words"),
            {"Here `and` multiplies the degrees. It does not take the smaller.": 20 / 3},
        ),
        blend_case([(["not a"], 10), (["a"], 0)], {"a": 0.2}, 8, "a word with `not`"),
        blend_case(
            [(["not tough"], 10), (["notable"], 0)],
            {"tough": 0.5, "notable": 0.5},
            5,
            "taking exactly four characters off a word that starts with `not `",
        ),
        blend_case([(["a"], 10)], {"a": 0}, 7, "the default, when no rule fires"),
        blend_case([(["a"], 4), (["b"], -4)], {"a": 0.5, "b": 0.5}, 0, "a true answer of 0"),
    ],
    hints=[
        "Keep two running totals: of the strengths, and of each strength times its number.",
        "word.startswith('not ') finds a negation, and word[4:] is the rest of it.",
    ],
)

# 4. A stubborn winner


def stubborn_case(ticks, acting, point):
    """Each tick is a digit for each state, in eighths. The margin is two eighths."""
    history = [dict(zip("abc", [int(n) / 8 for n in tick], strict=False)) for tick in ticks.split()]
    about = f"{history=}, margin=0.25"
    return Case((history, 0.25), list(acting), about, point=one_point(point))


a_stubborn_winner = Exercise(
    name="a_stubborn_winner",
    marks=4,
    variable="stubborn",
    run=lambda answer, given: answer(*given),
    cases=[
        stubborn_case("45", "b", "On the first tick the strongest acts, however small its lead."),
        stubborn_case("44", "a", "Of equally strong states, the first in the dict is strongest."),
        stubborn_case("53 45", "aa", "A small lead does not unseat the acting state."),
        stubborn_case("32 37", "ab", "A large lead unseats the acting state."),
        stubborn_case("53 35", "aa", "A lead of exactly the margin is not enough."),
        stubborn_case("81 14", "ab", "Compare with the acting state's membership on this tick."),
        stubborn_case(
            "511 167",
            "ac",
            "It is the strongest that takes over, and the acting state that it must beat.",
        ),
        stubborn_case(
            "53 45 35 26 54", "aaabb", "The acting state need not be last tick's strongest."
        ),
    ],
    hints=[
        "max(degrees, key=degrees.get) is the name of the strongest state.",
        "The only thing to remember from tick to tick is the name of the acting state.",
    ],
)

# 5. Beat the novice


def run_champion(machine, given):
    if not isinstance(machine, FuzzyMachine):
        raise TypeError(f"This needs a FuzzyMachine, but has {type(machine).__name__}.")
    plain = len(machine.rules) <= 10 and not any(map(callable, machine.actions.values()))
    return run_series(machine, given) if plain else None


def judge_champion(case, got):
    if got is None:
        return Fault("Use at most 10 rules, and a plain list of action names for the states.")
    return judge_series(case, got)


beat_the_novice = Exercise(
    name="beat_the_novice",
    marks=6,
    variable="fuzzy_champion",
    run=run_champion,
    judge=judge_champion,
    seconds=60,
    cases=[series("novice", range(12), wins=8)],
    hints=[
        "Play a match yourself in the lecture, and put into words when you turned back.",
        "When should he leave home again? As soon as his health is no longer low is too soon.",
        "The novice never uses its special ability, and walks all the way home.",
    ],
)

EXERCISES = [
    work_out_the_wolf,
    mend_the_merchant,
    a_cheaper_blend,
    a_stubborn_winner,
    beat_the_novice,
]
