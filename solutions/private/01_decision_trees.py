"""Hidden cases and known wrong answers for sheet 01."""

from collections import Counter
from fractions import Fraction

from gameai.course import Case, Hidden, Wrong
from gameai.trees import Ask, Bands, Below, Branch, Chance, Flag, Leaf, Nearer, OneOf

# 1. Trace the sentry

TRACES = {
    "A": ("guard", 3),
    "B": ("patrol", 2),
    "C": ("turn", 3),
    "D": ("charge", 2),
    "expected tests": 2.25,
}

# 2. Mend the medic


def medic_cases(dice):
    for _ in range(80):
        seen = {
            "under_fire": dice.random() < 0.5,
            "health": dice.choice([39, 40, dice.randint(1, 100)]),
            "ally": dice.choice([(3, 4), (dice.randint(-5, 5), dice.randint(-5, 5))]),
            "ally_health": dice.choice([49, 50, dice.randint(1, 100)]),
            "poisoned": dice.random() < 0.5,
        }
        near = seen["ally"][0] ** 2 + seen["ally"][1] ** 2 < 25
        heal = near and (seen["ally_health"] < 50 or seen["poisoned"])
        flee = seen["under_fire"] and seen["health"] < 40
        yield Case(seen, "flee" if flee else "heal" if heal else "follow")


def medic(needs, when_healthy=None):
    tend = Branch(Nearer("ally", 5), yes=needs, no="follow")
    weak = Branch(Below("health", 40), yes="flee", no=when_healthy or tend)
    return Branch(Flag("under_fire"), yes=weak, no=tend)


POISONED = Branch(Flag("poisoned"), yes="heal", no="follow")

# 3. Balance the armoury


def armoury_cases(dice):
    edges = [0, 2, 5, 10, 20, 40, 100]
    return [
        Case([dice.uniform(edges[n], edges[n + 1] - 0.001) for n in range(6) for _ in range(8)])
    ]


def split(limit, nearer, farther):
    return Branch(Below("distance", limit), yes=nearer, no=farther)


# 4. The odds of each decision


def random_chances(dice, depth):
    if depth == 0 or dice.random() < 0.15:
        return Leaf(dice.choice(["rest", "sing", "patrol", "flee"]))
    weights = {answer: dice.randint(1, 9) for answer in "abc"[: dice.randint(2, 3)]}
    others = [Flag("hurt"), Below("ammo", dice.randint(1, 9)), OneOf("mood", ["calm", "cross"])]
    test = dice.choice([Chance(weights), Chance(weights, hold=9), dice.choice(others)])
    return Branch(test, {answer: random_chances(dice, depth - 1) for answer in test.answers})


def odds_cases(dice):
    for _ in range(25):
        tree = random_chances(dice, 4)
        mood = dice.choice(["calm", "cross"])
        seen = {"hurt": dice.random() < 0.5, "ammo": dice.randint(0, 9), "mood": mood}
        odds, paths = Counter(), [(tree, Fraction(1))]
        for node, chance in paths:
            if isinstance(node, Leaf):
                odds[node.decision] += chance
            elif isinstance(node.test, Chance):
                weights = node.test.weights
                total = sum(weights.values())
                paths += [(node.branches[a], chance * w / total) for a, w in weights.items()]
            else:
                paths.append((node.branches[node.test.answer(seen)], chance))
        yield Case((tree, seen), {decision: float(p) for decision, p in odds.items()})


def flawed_odds(divide=True, add=True, multiply=True):
    def odds(tree, seen):
        if isinstance(tree, Leaf):
            return {tree.decision: 1}
        if not isinstance(tree.test, Chance):
            return odds(tree.branches[tree.test.answer(seen)], seen)
        found, total = {}, sum(tree.test.weights.values()) if divide else 1
        for answer, weight in tree.test.weights.items():
            for decision, p in odds(tree.branches[answer], seen).items():
                here = weight / total * (p if multiply else 1)
                found[decision] = here + (found.get(decision, 0) if add else 0)
        return found

    return odds


# 5. Tidy a tree


def random_flags(dice, depth):
    if depth == 0 or dice.random() < 0.1:
        return Leaf(dice.choice(["fight", "wait", "wait", "flee"]))
    flag = Flag(dice.choice(["seen", "hurt", "armed", "alone"]))
    return Branch(flag, yes=random_flags(dice, depth - 1), no=random_flags(dice, depth - 1))


def flawed_tidy(remember=True, merge=True, copy=True, go_on=True):
    def walk(tree, known):
        if isinstance(tree, Leaf):
            return tree
        if remember and tree.test.attribute in known:
            kept = tree.branches[known[tree.test.attribute]]
            return walk(kept, known) if go_on else kept
        sides = {}
        for answer, child in tree.branches.items():
            known = dict(known) if copy else known
            known[tree.test.attribute] = answer
            sides[answer] = walk(child, known)
        yes, no = sides.values()
        if merge and not yes.depth and not no.depth and yes.decision == no.decision:
            return yes
        return Branch(tree.test, sides)

    return lambda tree: walk(tree, {})


# 6. Hold the bridge


def volley(when_far):
    aim = Branch(Below("distance", 12), yes="shoot", no=when_far)
    return Branch(Below("arrows", 1), yes="make arrow", no=aim)


def careful(otherwise):
    return Branch(Flag("winding_up"), yes="block", no=otherwise)


def ranger(**changes):
    plans = {"archer": careful(volley("advance")), "knight": careful("stab")}
    plans |= {"ogre": volley("make arrow")} | changes
    return Branch(OneOf("raider", list(plans)), plans)


HIDDEN = {
    "trace_the_sentry": Hidden(
        [
            Wrong(TRACES | {"A": ("hide", 2)}, "which side of a threshold"),
            Wrong(TRACES | {"B": ("patrol", 3)}, "but not the leaf"),
            Wrong(TRACES | {"expected tests": 2.5}, "plain average"),
        ]
    ),
    "mend_the_medic": Hidden(
        [
            Wrong(
                medic(Branch(Below("ally_health", 50), yes=POISONED, no="follow")), "AND, not OR"
            ),
            Wrong(
                medic(Branch(Below("ally_health", 50), yes="heal", no=POISONED), "follow"),
                "must still go on",
            ),
        ],
        medic_cases,
    ),
    "balance_the_armoury": Hidden(
        [
            Wrong(
                split(
                    10,
                    split(2, "dagger", split(5, "sword", "spear")),
                    split(20, "sling", split(40, "bow", "wait")),
                ),
                "too far from the root",
            ),
            Wrong(split(2, "dagger", split(40, "bow", "wait")), "wrong weapon"),
            Wrong(Branch(Bands("distance", [2], ["a", "b"]), a="dagger", b="wait"), "only Below"),
        ],
        armoury_cases,
    ),
    "decision_odds": Hidden(
        [
            Wrong(flawed_odds(divide=False), "divided by their total"),
            Wrong(flawed_odds(add=False), "add their odds"),
            Wrong(flawed_odds(multiply=False), "product of the odds"),
        ],
        odds_cases,
    ),
    "tidy": Hidden(
        [
            Wrong(flawed_tidy(remember=False), "same flag twice"),
            Wrong(flawed_tidy(go_on=False), "needs tidying too"),
            Wrong(flawed_tidy(merge=False), "makes no difference"),
            Wrong(flawed_tidy(copy=False), "decision has changed"),
        ],
        lambda dice: [Case(random_flags(dice, 5)) for _ in range(25)],
    ),
    "hold_the_bridge": Hidden(
        [
            Wrong(ranger(archer=volley("advance")), "could have blocked"),
            Wrong(
                ranger(ogre=careful("stab")),
                "An ogre reached her",
            ),
            Wrong(ranger(archer=careful(volley("make arrow"))), "never comes to her"),
            Wrong(ranger(knight=careful(volley("advance"))), "cannot hurt that raider"),
            Wrong(Branch(Ask("win?", bool), yes="shoot", no="stab"), "each a Flag"),
        ],
        lambda dice: [Case(dice.randrange(10**9)) for _ in range(30)],
    ),
}
