"""Public checks and hints for sheet 01."""

from collections import Counter
from itertools import product

from gameai.course import Case, Exercise, Fault, at_the_end, brief, by_hand, compare
from gameai.trees import Angle, Bands, Below, Branch, Chance, Flag, Leaf, Nearer, OneOf, Tree
from gameai.worlds import recorded
from gameai.worlds.bridge import raid


def a_tree(answer):
    if not isinstance(answer, Tree):
        raise TypeError(f"This needs a Branch or a Leaf, but has {type(answer).__name__}.")
    return answer


def kinds_of_test(tree):
    return [type(node.test).__name__ for node in a_tree(tree).nodes() if isinstance(node, Branch)]


def drawn(tree, alt):
    def picture():
        from gameai.show import figure

        return figure(tree, alt, title="The tree in this case")

    return picture


# 1. Trace the sentry

SENTRY = Branch(
    Flag("alarm"),
    yes=Branch(
        Bands("health", [30, 70], ["low", "medium", "high"]),
        low="hide",
        medium=Branch(Below("ammo", 5), yes="hide", no="guard"),
        high="charge",
    ),
    no=Branch(
        Nearer("noise", 10),
        yes=Branch(Angle("noise", "facing", 90, 180), yes="turn", no="challenge"),
        no="patrol",
    ),
)
MOMENTS = {
    "A": ({"alarm": True, "health": 30, "ammo": 5}, 0.10),
    "B": ({"alarm": False, "noise": (7, 8), "facing": (0, 1)}, 0.70),
    "C": ({"alarm": False, "noise": (-3, -4), "facing": (0, 1)}, 0.15),
    "D": ({"alarm": True, "health": 85, "ammo": 0}, 0.05),
}
TRAPS = {
    "A": "Look again at which side of a threshold the value itself belongs to.",
    "B": "The distance is the length of the whole vector, not of one of its parts.",
    "C": "Sketch both vectors. Is the noise in front of the sentry or behind him?",
    "D": "A test that is not on the path is never asked, whatever its answer would be.",
}


def judge_trace(case, got):
    paths = {name: SENTRY.explain(seen) for name, (seen, _) in MOMENTS.items()}
    if case.given == "expected tests":
        if abs(got - sum(len(paths[n].steps) * share for n, (_, share) in MOMENTS.items())) < 0.006:
            return None
        if abs(got - sum(len(path.steps) for path in paths.values()) / len(paths)) < 0.006:
            return Fault(
                "That is the plain average. Weight each moment by its share.", got=brief(got)
            )
        return Fault("Multiply each moment's tests by its share, then add.", got=brief(got))
    decision, tests = got
    if decision.strip().lower() != paths[case.given].decision:
        return Fault(TRAPS[case.given], got=brief(got))
    if tests != len(paths[case.given].steps):
        return Fault(
            "The decision is right. Count the tests asked, but not the leaf.", got=brief(got)
        )
    return None


trace_the_sentry = by_hand(
    name="trace_the_sentry",
    marks=2,
    variable="traces",
    judge=judge_trace,
    parts=[*MOMENTS, "expected tests"],
    hints=[
        "Start at the top, answer one test, and follow only that branch.",
        "The length of (x, y) is the square root of x² + y². An angle over 90° means behind.",
        "If one moment took 1 test and made up 80% of ticks, it would add 0.8 × 1 to the total.",
    ],
)

# 2. Mend the medic

ONE_OF_TWO = "She flees when only one of the two reasons to flee holds. That is OR, not AND."
NO_CARE = "When she is not under fire, she must still go on to look at her ally."
BOTH_NEEDED = "She ignores a patient who has only one of the two needs. That is AND, not OR."


def medic_case(expected, slips, **changes):
    seen = {"under_fire": False, "health": 90, "ally": (1, 2), "ally_health": 90, "poisoned": False}
    seen |= changes
    return Case(seen, expected, ", ".join(f"{k}={v}" for k, v in seen.items()), slips)


mend_the_medic = Exercise(
    name="mend_the_medic",
    marks=2,
    variable="medic",
    run=lambda tree, seen: a_tree(tree).decide(seen),
    cases=[
        medic_case("follow", {"She heals an ally who needs nothing.": "heal"}),
        medic_case("follow", {ONE_OF_TWO: "flee"}, under_fire=True),
        medic_case("follow", {ONE_OF_TWO: "flee"}, health=20),
        medic_case("flee", {}, under_fire=True, health=20),
        medic_case("heal", {NO_CARE: "follow"}, poisoned=True, ally_health=30),
        medic_case("heal", {BOTH_NEEDED: "follow"}, ally_health=30),
        medic_case("heal", {BOTH_NEEDED: "follow"}, poisoned=True),
        medic_case(
            "follow", {"She heals an ally who is out of reach.": "heal"}, poisoned=True, ally=(4, 4)
        ),
        medic_case(
            "heal",
            {"Under fire but healthy, she must still go on to look at her ally.": "follow"},
            under_fire=True,
            poisoned=True,
        ),
        medic_case(
            "flee",
            {"Fleeing comes before healing.": "heal"},
            under_fire=True,
            health=20,
            poisoned=True,
        ),
    ],
    hints=[
        "Compare the picture of your tree with the AND and OR shapes in the lecture.",
        "For A and B, ask B only when A says yes. For A or B, ask B only when A says no.",
        "There are two ways not to flee, and both must lead to the same subtree.",
    ],
)

# 3. Balance the armoury

RANGES = [  # from, to, weapon, share of decisions
    (0, 2, "dagger", 0.45),
    (2, 5, "sword", 0.05),
    (5, 10, "spear", 0.05),
    (10, 20, "sling", 0.05),
    (20, 40, "bow", 0.10),
    (40, 100, "wait", 0.30),
]
BUDGET = 2.05


def run_armoury(tree, distances):
    paths = [a_tree(tree).explain({"distance": distance}) for distance in distances]
    return kinds_of_test(tree), [(path.decision, len(path.steps)) for path in paths]


def judge_armoury(case, got):
    kinds, paths = got
    if set(kinds) - {"Below"}:
        return Fault("Use only Below tests.", got=", ".join(sorted(set(kinds))))
    tests = {}
    for distance, (decision, asked) in zip(case.given, paths, strict=True):
        [weapon] = [weapon for low, high, weapon, _ in RANGES if low <= distance < high]
        if decision != weapon:
            return Fault(
                "It picks the wrong weapon.", f"{weapon!r} at {distance} m", brief(decision)
            )
        tests[weapon] = max(asked, tests.get(weapon, 0))
    average = sum(share * tests[weapon] for *_, weapon, share in RANGES)
    if average > BUDGET + 1e-9:
        mistake = "The weapons are right, but the common cases sit too far from the root."
        return Fault(mistake, f"at most {BUDGET} expected tests", f"{average:.2f}, from {tests}")
    return None


balance_the_armoury = Exercise(
    name="balance_the_armoury",
    marks=3,
    variable="armoury",
    run=run_armoury,
    judge=judge_armoury,
    cases=[
        Case([(low + high) / 2 for low, high, *_ in RANGES], about="the middle of each range"),
        Case(
            [d for low, high, *_ in RANGES for d in (low, high - 0.01)], about="each range's ends"
        ),
    ],
    hints=[
        "First get the weapons right in any order. The check then tells you what each one costs.",
        "An even tree is best only when the cases are equally common. Which two are commonest?",
        "A range at either end can be split off with a single test.",
    ],
)

# 4. The odds of each decision

COIN = Chance({"heads": 1, "tails": 1})
NOT_ADDED = "A decision that two leaves share must add their odds together."
NOT_SHARES = "Weights are not odds until they are divided by their total."
NOT_MULTIPLIED = "The odds of a path are the product of the odds along it."


def judge_odds(case, got):
    if isinstance(got, dict):
        got = {decision: odds for decision, odds in got.items() if odds != 0}
    fault = compare(case, got)
    return fault and Fault(
        fault.mistake, fault.expected, fault.got, drawn(case.given[0], case.about)
    )


decision_odds = Exercise(
    name="decision_odds",
    marks=4,
    variable="decision_odds",
    run=lambda answer, given: answer(*given),
    judge=judge_odds,
    cases=[
        Case((Leaf("rest"), {}), {"rest": 1}, "a tree that is only Leaf('rest')"),
        Case(
            (Branch(Flag("hurt"), yes="rest", no="patrol"), {"hurt": False}),
            {"patrol": 1},
            "one ordinary test, with hurt=False",
            {
                "Only a Chance goes both ways. Other tests have one answer.": {
                    "rest": 0.5,
                    "patrol": 0.5,
                }
            },
        ),
        Case(
            (Branch(Chance({"a": 3, "b": 1}), a="patrol", b="rest"), {}),
            {"patrol": 0.75, "rest": 0.25},
            "one Chance, with weights 3 and 1",
            {
                NOT_SHARES: {"patrol": 3, "rest": 1},
                "The branches are not equally likely. Use the weights.": {
                    "patrol": 0.5,
                    "rest": 0.5,
                },
            },
        ),
        Case(
            (Branch(Chance({"a": 2, "b": 1}), a="patrol", b="rest"), {}),
            {"patrol": 2 / 3, "rest": 1 / 3},
            "one Chance, with weights 2 and 1",
            {"Do not round the odds.": {"patrol": 0.67, "rest": 0.33}},
        ),
        Case(
            (Branch(COIN, heads="rest", tails="rest"), {}),
            {"rest": 1},
            "a coin with 'rest' on both sides",
            {NOT_ADDED: {"rest": 0.5}},
        ),
        Case(
            (Branch(COIN, heads="rest", tails=Branch(COIN, heads="sing", tails="patrol")), {}),
            {"rest": 0.5, "sing": 0.25, "patrol": 0.25},
            "a coin beneath a coin",
            {NOT_MULTIPLIED: {"rest": 0.5, "sing": 0.5, "patrol": 0.5}},
        ),
        Case(
            (
                Branch(
                    Chance({"a": 1, "b": 4}),
                    a="rest",
                    b=Branch(
                        Below("ammo", 5), yes=Branch(COIN, heads="rest", tails="flee"), no="fire"
                    ),
                ),
                {"ammo": 2},
            ),
            {"rest": 0.6, "flee": 0.4},
            "chances above and below an ordinary test, with ammo=2",
        ),
    ],
    hints=[
        "There are three kinds of node to handle: a Leaf, a Chance, and any other test.",
        "Let the function call itself on a subtree, and trust it to give that subtree's odds.",
        "At a Chance, scale each subtree's odds by that branch's share, and add them up.",
    ],
)

# 5. Tidy a tree


def nested(tree):
    """A tree of flags as plain data: a decision, or [attribute, yes, no]."""
    if isinstance(a_tree(tree), Leaf):
        return str(tree.decision)
    return [tree.test.attribute, nested(tree.branches["yes"]), nested(tree.branches["no"])]


def built(plain):
    if isinstance(plain, str):
        return Leaf(plain)
    return Branch(Flag(plain[0]), yes=built(plain[1]), no=built(plain[2]))


def judge_tidy(case, got):
    before, after = case.given, built(got)
    flags = sorted({n.test.attribute for n in before.nodes() if isinstance(n, Branch)})

    def fault(mistake, seen=""):
        def picture():
            from gameai.show import Diagram, Scene, figure

            panels = Diagram(before.to_networkx(), "Given"), Diagram(after.to_networkx(), "Yours")
            return figure(Scene("", *panels), "The tree that was given, beside yours")

        return Fault(mistake, got=seen, picture=picture)

    for values in product([True, False], repeat=len(flags)):
        seen = dict(zip(flags, values, strict=True))
        old, new = before.explain(seen), after.explain(seen)
        asked, allowed = ([s.node.test.attribute for s in why.steps] for why in (new, old))
        if new.decision != old.decision:
            return fault("A decision has changed.", f"{new}, where the old tree had {old}")
        if len(set(asked)) < len(asked):
            return fault(
                "A path still asks the same flag twice. A branch that you keep needs tidying too.",
                str(new),
            )
        if asked != [flag for flag in dict.fromkeys(allowed) if flag in asked]:
            return fault("Only remove tests. Do not add or reorder them.", str(new))
    for node in after.nodes():
        if isinstance(node, Branch) and len({n.decision for n in node.nodes() if not n.depth}) == 1:
            return fault("A test is left that makes no difference.", f"the test {node.test}")
    return None


tidy = Exercise(
    name="tidy",
    marks=4,
    variable="tidy",
    run=lambda answer, tree: nested(answer(tree)),
    judge=judge_tidy,
    cases=[
        Case(built(plain), about=about)
        for about, plain in {
            "a single leaf": "wait",
            "a tree that is already tidy": ["seen", "fight", "wait"],
            "both leaves alike": ["seen", "wait", "wait"],
            "a repeat on the yes side": ["seen", ["seen", "fight", "sing"], "wait"],
            "a repeat on the no side": ["seen", "fight", ["seen", "sing", "wait"]],
            "a repeat further down": ["seen", ["hurt", "flee", ["seen", "fight", "sing"]], "wait"],
            "a repeat that hides another": [
                "seen",
                ["seen", ["seen", "fight", "sing"], "sing"],
                "wait",
            ],
            "one flag on two different paths": [
                "seen",
                ["hurt", "flee", "fight"],
                ["hurt", "rest", "wait"],
            ],
            "leaves that match once tidied": ["seen", ["hurt", "wait", "wait"], "wait"],
        }.items()
    ],
    hints=[
        "Write a helper that also takes a dict of the answers known on the way down.",
        "Give each side its own copy of that dict: known | {name: 'yes'} makes one.",
        "Tidy both subtrees first. Only then can you tell whether they are the same leaf.",
    ],
)

# 6. Hold the bridge

MOST_TESTS = 12
ALLOWED = {kind.__name__ for kind in (Flag, OneOf, Below, Bands)}
WASTE = {
    "falls short": "She runs out of time, attacking from too far away.",
    "no harm": "She runs out of time, using a weapon that cannot hurt that raider.",
    "no arrow": "She runs out of time, shooting with an empty quiver.",
    "quiver is full": "She runs out of time, waiting for a raider who never comes to her.",
}


def run_ranger(tree, seed):
    kinds = kinds_of_test(tree)
    if set(kinds) - ALLOWED:
        return kinds, []
    return kinds, [turn.action for turn in raid(tree.decide, seed).turns]


def judge_ranger(case, got):
    kinds, actions = got
    if set(kinds) - ALLOWED or len(kinds) > MOST_TESTS:
        mistake = f"Use at most {MOST_TESTS} tests, each a Flag, OneOf, Below or Bands."
        return Fault(mistake, got=brief(dict(Counter(kinds))))
    turns, outcome, beaten = raid(recorded(actions), case.given)
    if outcome == "won":
        return None
    if outcome == "fell" and turns[-1].observation["raider"] == "ogre":
        mistake = "An ogre reached her. No shield stops him, so she needs time for four arrows."
    elif outcome == "fell":
        mistake = "She was hit by blows that she could have blocked."
    else:
        late = " ".join(turn.events for turn in turns[-10:])
        wasted = (text for clue, text in WASTE.items() if clue in late)
        mistake = next(wasted, "She runs out of time without pressing the attack.")

    def replay():
        from gameai.show.scenes.bridge import raid_scene

        return at_the_end(raid_scene(recorded(actions), case.given))

    return Fault(mistake, "all 6 raiders beaten", f"she {outcome} with {beaten} beaten", replay)


hold_the_bridge = Exercise(
    name="hold_the_bridge",
    marks=5,
    variable="ranger",
    run=run_ranger,
    judge=judge_ranger,
    cases=[Case(seed, about=f"raid {seed}") for seed in range(1, 11)],
    hints=[
        "Ask which raider it is first, and design one small subtree for each.",
        "Against a raider whose blow can be blocked, winding_up is the most urgent test.",
        "Which raiders come to her, and which must she walk to? What can she do while she waits?",
    ],
)

EXERCISES = [
    trace_the_sentry,
    mend_the_medic,
    balance_the_armoury,
    decision_odds,
    tidy,
    hold_the_bridge,
]
