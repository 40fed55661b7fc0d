"""Hidden cases and known wrong answers for sheet 10."""

from math import prod

from gameai.course import Case, Hidden, Wrong, series
from gameai.fuzzy import FuzzyMachine, System, Variable, falling, rising, triangle
from gameai.worlds.moba import fuzzy_hero

WOLF = {"rule 1": 0.3, "rule 2": 0.7, "stalking": 0.225}

# 2. Mend the merchant


def merchant(scarce=90, plenty=10, joined="or", method="centroid"):
    return System(
        [
            Variable("stock", 0, 100, scarce=falling(10, scarce), plenty=rising(plenty, 90)),
            Variable("trust", 0, 100, low=falling(10, 90), high=rising(10, 90)),
        ],
        Variable("price", 0, 40, cheap=triangle(0, 10, 20), dear=triangle(20, 30, 40)),
        [
            f"if stock is scarce {joined} trust is low then price is dear",
            "if stock is plenty and trust is high then price is cheap",
        ],
        method=method,
    )


# 3. A cheaper blend


def blender(both=prod, divides=True):
    def sugeno(rules, degrees, default):
        degrees = degrees | {f"not {word}": 1 - degree for word, degree in degrees.items()}
        strengths = [both(degrees[word] for word in words) for words, _ in rules]
        total = sum(s * number for s, (_, number) in zip(strengths, rules, strict=True))
        return total / (sum(strengths) if divides else 1) if any(strengths) else default

    return sugeno


def blend_cases(dice):
    names = ["hurt", "near", "tired", "noisy"]
    words = [*names, *(f"not {name}" for name in names)]
    for _ in range(40):
        degrees = {name: dice.choice([0, 1, dice.random(), dice.random()]) for name in names}
        rules = [(dice.sample(words, dice.randint(1, 3)), dice.randint(-9, 9)) for _ in range(3)]
        yield Case(given := (rules, degrees, dice.randint(-9, 9)), blender()(*given))


# 4. A stubborn winner


def chooser(slack=0, stale=False):
    def stubborn(history, margin):
        acting, held = [], -9
        for degrees in history:
            best = sorted(degrees, key=lambda state: -degrees[state])[0]
            held = degrees[acting[-1]] if acting and not stale else held
            acting.append(best if degrees[best] > held + margin - slack else acting[-1])
            held = degrees[acting[-1]]
        return acting

    return stubborn


def stubborn_cases(dice):
    for _ in range(30):
        states = dice.sample(["flee", "fight", "rest", "hunt"], 3)
        history = [{state: dice.randint(0, 8) / 8 for state in states} for _ in range(15)]
        yield Case(given := (history, dice.randint(0, 4) / 8), chooser()(*given))


def always(action):
    return FuzzyMachine([Variable("alive", 0, 1)], [action], [f"if alive then {action}"])


HIDDEN = {
    "work_out_the_wolf": Hidden(
        [
            Wrong(WOLF | {"rule 1": 0.24}, "is the smaller"),
            Wrong(WOLF | {"stalking": 0.15}, "keeps half"),
        ]
    ),
    "mend_the_merchant": Hidden(
        [
            Wrong(merchant(scarce=40, plenty=60), "No rule fires"),
            Wrong(merchant(joined="and"), "rules miss a mix"),
            Wrong(merchant(method="mean of maximum"), "cliff"),
        ]
    ),
    "a_cheaper_blend": Hidden(
        [Wrong(blender(both=min), "multiplies"), Wrong(blender(divides=False), "Divide")],
        blend_cases,
    ),
    "a_stubborn_winner": Hidden(
        [Wrong(chooser(slack=1e-9), "exactly the margin"), Wrong(chooser(stale=True), "this tick")],
        stubborn_cases,
    ),
    "beat_the_novice": Hidden(
        [Wrong(always("push"), "dies far more often"), Wrong(fuzzy_hero, "plain list")],
        lambda dice: [series("novice", range(first := 8 * dice.randrange(10**8), first + 12), 7)],
    ),
}
