"""Public checks and hints for sheet 02."""

import json
from collections import Counter
from math import log
from pathlib import Path
from statistics import fmean

from gameai.course import Case, Exercise, Fault, at_the_end, brief, by_hand, by_parts, same, within
from gameai.trees import Branch, Examples, Tree, entropy, highest_gain, information_gain
from gameai.worlds import recorded
from gameai.worlds.bridge import Land, raid


def table(text, convert=str):
    """Examples from rows such as 'x do / 1 hide / 2 fight'."""
    names, *rows = (row.split() for row in text.split("/"))
    return Examples(
        dict(zip(names, [*map(convert, row[:-1]), row[-1]], strict=True)) for row in rows
    )


def listed(examples):
    names = [*examples.attributes, examples.target]
    return "".join(f"\n{name} = {examples.column(name)}" for name in names)


# 1. Gains by hand

GOBLIN = table(
    "light band do / dark horde fight / dark horde fight / bright horde fight / dark pair fight"
    "/ dark pair hide / dark alone hide / bright alone flee / bright alone flee"
)
PARTS = {
    "entropy": (GOBLIN, None),
    "light": (GOBLIN, "light"),
    "band": (GOBLIN, "band"),
    "horde or not": (Examples(row | {"band": row["band"] == "horde"} for row in GOBLIN), "band"),
    "next": (GOBLIN.split_by("band")["alone"], "light"),
}


def gain_part(part):
    examples, attribute = PARTS[part]
    before = entropy(examples.decisions)
    right = information_gain(examples, attribute) if attribute else before
    slips = {
        "That is what natural logarithms give. Bits need base 2.": right * log(2),
        "That is what logarithms in base 10 give. Bits need base 2.": right * log(2, 10),
        "The sign is wrong. Neither entropy nor gain is ever negative.": -right,
    }
    if attribute:
        plain = fmean(entropy(group.decisions) for group in examples.split_by(attribute).values())
        slips["Each group's entropy counts in proportion to its size."] = before - plain
        slips["That is the doubt that remains. The gain is the doubt removed."] = before - right
    if examples is not GOBLIN:
        slips["Start from the entropy of the rows in hand, not of the whole table."] = (
            entropy(GOBLIN.decisions) - before + right
        )
    point = "Count the decisions in each group again."
    return Case(part, right, repr(part), slips, point)


gains_by_hand = by_hand(
    name="gains_by_hand",
    marks=2,
    variable="by_hand",
    judge=within(0.011),
    parts=map(gain_part, PARTS),
    hints=[
        "Begin with a tally: how many fight, hide and flee, overall and in each group?",
        "A decision with share p adds p × log2(1/p). A group that agrees has entropy 0.",
        "For 'horde or not' there are two groups, of 3 and 5 rows. For 'next' only 3 rows count.",
    ],
)

# 2. Mend the gain

NATURAL = "The result is 0.693 of what it should be. Bits need logarithms in base 2."
NOT_ONE = "The groups' shares do not add up to 1. Divide like by like."
BY_ROWS = "A group's share is being measured in rows. It should be measured in weight."


def gain_case(values, decisions, weights, expected, slips):
    about = f"values={values}, decisions={decisions}, weights={weights}"
    return Case((values, decisions, weights), expected, about, slips)


mend_the_gain = Exercise(
    name="mend_the_gain",
    marks=2,
    variable="weighted_gain",
    run=lambda answer, given: answer(*given),
    cases=[
        gain_case(["a", "b"], ["eat", "leave"], [1, 1], 1.0, {NATURAL: 0.6931472}),
        gain_case(["a", "a"], ["eat", "leave"], [1, 3], 0.0, {NOT_ONE: -0.8112781}),
        gain_case(
            ["a", "a", "b"],
            ["eat", "leave", "eat"],
            [1, 1, 6],
            0.2935644,
            {NATURAL: 0.2034834, BY_ROWS: -0.1231022},
        ),
        gain_case(
            ["a", "a", "b", "b", "c"],
            ["eat", "leave", "eat", "play", "play"],
            [0.5, 0.25, 2, 1, 0.1],
            0.282603,
            {NATURAL: 0.1958855, BY_ROWS: 0.4424103},
        ),
    ],
    hints=[
        "There is one fault in each function.",
        "Try a case with a weight of 2, and the same case with that row written out twice.",
        "A lesson of weight 6 should count just as six copies of it would, everywhere.",
    ],
)

# 3. The best cut


def judge_cut(case, got):
    """`expected` is the best gain that any cut has, or None if there is no cut."""
    numbers, decisions = case.given
    if case.expected is None:
        return None if got is None else Fault("There is no cut to make here.", "None", brief(got))
    wanted = f"a cut that gains {case.expected:.3f} bits"
    if got is None:
        return Fault("It gave None, but these numbers can be cut.", wanted, "None")

    def gain(sides):
        rows = ({"side": side, "do": do} for side, do in zip(sides, decisions, strict=True))
        return information_gain(Examples(rows), "side")

    sides = [number < got for number in numbers]
    if same(gain(sides), case.expected) and len(set(sides)) == 2:
        return None
    mistake = "Another cut gains more. Is every gap tried, and each side weighted by its size?"
    if len(set(sides)) == 1:
        mistake = "That cut leaves one side empty."
    if got in numbers and same(gain([number <= got for number in numbers]), case.expected):
        mistake = (
            "A number is not below itself, so the threshold must lie above all of the low group."
        )
    return Fault(mistake, wanted, f"{brief(got)}, which gains {gain(sides):.3f} bits")


def cut_case(numbers, letters, best_gain):
    decisions = [{"a": "stab", "b": "shoot", "c": "wait"}[letter] for letter in letters]
    return Case((numbers, decisions), best_gain, f"numbers={numbers}, decisions={decisions}")


best_cut = Exercise(
    name="best_cut",
    marks=3,
    variable="best_cut",
    run=lambda answer, given: answer(*given),
    judge=judge_cut,
    cases=[
        cut_case([1, 5], "ab", 1.0),
        cut_case([4, 4], "ab", None),
        cut_case([1, 2, 3], "aaa", 0.0),
        cut_case([1, 2, 3, 4, 20], "aaaab", 0.7219281),
        cut_case([9, 1, 7, 3, 5, 2], "bababa", 1.0),
        cut_case([1, 1, 2, 2, 3, 3, 3], "aaabbbb", 0.5216406),
        cut_case([0.1, 0.4, 0.2, 0.3, 0.6, 0.5, 0.7], "abbbcac", 0.8631206),
    ],
    hints=[
        "Only the gaps between neighbouring values matter: sorted(set(numbers)) lines them up.",
        "For one cut, make two lists of decisions, below and not below, and use entropy on each.",
        "The entropy before the cut never changes, so the best cut leaves the least doubt.",
    ],
)

# 4. The gain ratio


def judge_ratio(case, got):
    """`expected` lists every attribute that ties for the best ratio."""
    examples, attributes = case.given
    if got in case.expected:
        return None
    mistake = (
        "Another attribute has a higher ratio. Divide by the entropy of the attribute's column."
    )
    if not isinstance(got, str):
        mistake = "Return the name of the attribute, and not its ratio."
    elif got not in attributes:
        mistake = "That is not one of the attributes that are still on offer."
    elif got == highest_gain(examples, attributes):
        mistake = "That attribute has the highest plain gain, but not the highest ratio."
    return Fault(mistake, " or ".join(map(repr, case.expected)), brief(got))


def ratio_case(text, attributes, best):
    return Case((table(text), attributes), [best], f"attributes={attributes}{listed(table(text))}")


NAMED = "name size do / Ug big fight / Og big fight / Ig small hide / Ag small hide"
gain_ratio = Exercise(
    name="highest_gain_ratio",
    marks=3,
    variable="highest_gain_ratio",
    run=lambda answer, given: answer(*given),
    judge=judge_ratio,
    cases=[
        ratio_case("hat size do / red big fight / red small hide", ["hat", "size"], "size"),
        ratio_case(NAMED, ["name", "size"], "size"),
        ratio_case(NAMED, ["name"], "name"),
        ratio_case(
            "name hat size do / Ug red big fight / Og blue big fight / Ig red big fight"
            "/ Ag blue small fight / Eg red small hide / Yg blue small hide",
            ["name", "hat", "size"],
            "size",
        ),
        ratio_case(
            "size mood do / big calm fight / big calm fight / big cross hide / small cross hide"
            "/ small shy flee / small shy flee",
            ["size", "mood"],
            "mood",
        ),
        ratio_case(
            "size crown do / big no fight / big no fight / big no fight / big no fight"
            "/ small no fight / small no hide / small no fight / small yes hide",
            ["size", "crown"],
            "crown",
        ),
    ],
    hints=[
        "Work out the ratio of a single attribute first, and try it on the example in the task.",
        "The function that measures doubt about the decisions can measure any other column too.",
        "When every row has the same value, the column's entropy is 0. Do not divide by it.",
    ],
)

# 5. Grow a tree on numbers


def run_grow(answer, given):
    rows = list(given[0])
    if not isinstance(tree := answer(*given), Tree):
        raise TypeError(f"It must return a Branch or a Leaf, but gave {type(tree).__name__}.")
    kinds = {type(node.test).__name__ for node in tree.nodes() if isinstance(node, Branch)}
    paths = [tree.explain(row) for row in rows]
    return kinds, [(why.decision, len(why.steps)) for why in paths], [str(why) for why in paths]


def judge_grow(case, got):
    """`expected` has, for each row, the tree's decision and the number of tests that it takes."""
    (examples, depth), (kinds, results, paths) = case.given, got
    if set(kinds) - {"Below"}:
        return Fault("Use only Below tests.", got=", ".join(kinds))
    for row, wanted, result, path in zip(examples, case.expected, results, paths, strict=True):
        if result[1] > depth:
            mistake = "The tree is deeper than max_depth."
        elif result[1] < wanted[1] and examples.column("x") == [-1, 1]:
            mistake = "It stops too soon. A threshold of 0 still counts: compare with `is None`."
        elif result[1] < wanted[1]:
            mistake = "It stops too soon, or cuts badly. A column may be cut more than once."
        elif result[1] > wanted[1]:
            mistake = (
                "It takes extra tests. Compare columns by their best cuts; stop when rows agree."
            )
        elif result[0] != wanted[0]:
            mistake = "A leaf is wrong. It takes the majority of its own rows, and yes means below."
        else:
            continue
        return Fault(mistake, f"{wanted[0]!r} at depth {wanted[1]}, for the row {row}", path)
    return None


def grow_case(text, depth, expected):
    examples = table(text, int)
    results = [[word[:-1], int(word[-1])] for word in expected.split()]
    return Case((examples, depth), results, f"max_depth={depth}{listed(examples)}")


BAND = "x do / 1 flee / 2 fight / 3 fight / 4 fight / 5 flee / 6 flee"
grow_numeric = Exercise(
    name="grow_numeric",
    marks=5,
    variable="grow_numeric",
    run=run_grow,
    judge=judge_grow,
    cases=[
        grow_case("x do / 1 hide / 2 hide", 3, "hide0 hide0"),
        grow_case("x do / 1 hide / 2 fight / 3 fight", 0, "fight0 fight0 fight0"),
        grow_case("x do / 1 hide / 2 fight / 3 fight", 3, "hide1 fight1 fight1"),
        grow_case("x do / 7 hide / 7 fight / 7 fight", 3, "fight0 fight0 fight0"),
        grow_case("x y do / 1 5 hide / 2 1 fight / 3 6 hide / 4 2 fight", 2, "hide1 fight1 " * 2),
        grow_case("x do / -1 hide / 1 fight", 1, "hide1 fight1"),
        grow_case(BAND, 1, "fight1 fight1 fight1 fight1 flee1 flee1"),
        grow_case(BAND, 2, "flee2 fight2 fight2 fight2 flee1 flee1"),
    ],
    hints=[
        "Follow the shape of grow in the lecture: base cases, choose, split, recurse.",
        "Find the best cut of each column, then compare those cuts by the doubt that they leave.",
        "examples.subset(positions) gives the rows on one side. Pass max_depth - 1 down with them.",
    ],
)

# 6. The apprentice

WINS_NEEDED = 8
LANDS = json.loads((Path(__file__).parents[1] / "data/veterans.json").read_text("utf-8"))


def run_apprentice(apprentice, given):
    brain = apprentice(given["log"])
    if not (isinstance(brain, Tree) or callable(brain)):
        raise TypeError(f"It must return a function or a tree, but gave {type(brain).__name__}.")
    raids = (raid(brain, seed, Land(*given["land"])) for seed in given["seeds"])
    return [[turn.action for turn in played.turns] for played in raids]


def diagnose(defeats):
    turns = [turn for defeat in defeats for turn in defeat]
    if len({turn.action for turn in turns}) == 1:
        return (
            "She does the same thing on every tick. A tree falls back on its majority when it "
            "cannot find an attribute: give it the same columns in play as in learning."
        )
    if sum("arrow falls short" in turn.events for turn in turns) > len(turns) / 20:
        return "She shoots from beyond the range of her bow, which differs from land to land."
    if len(turns) < 40 * len(defeats):
        return "She soon falls. Is the learner lost among too many values, or short of a key fact?"
    return "In some situation she does not act as the veteran does. The replay ends in it."


def judge_apprentice(case, got):
    land, plays = Land(*case.given["land"]), dict(zip(case.given["seeds"], got, strict=True))
    raids = {seed: raid(recorded(actions), seed, land) for seed, actions in plays.items()}
    lost = [seed for seed, played in raids.items() if played.outcome != "won"]
    if len(raids) - len(lost) >= WINS_NEEDED:
        return None
    mistake = diagnose([raids[seed].turns for seed in lost])

    def replay():
        from gameai.show.scenes.bridge import raid_scene

        scene = raid_scene(recorded(plays[lost[0]]), lost[0], land)
        scene.title = "One of her defeats"
        return at_the_end(scene)

    outcomes = Counter(played.outcome for played in raids.values())
    summary = ", ".join(f"{outcome} {times}" for outcome, times in outcomes.items())
    return Fault(mistake, f"at least {WINS_NEEDED} of 10 raids won", summary, replay)


apprentice = Exercise(
    name="apprentice",
    marks=5,
    variable="apprentice",
    run=run_apprentice,
    judge=judge_apprentice,
    credit=by_parts,
    seconds=20,
    cases=[Case(land, about=f"the land in lands[{n}]") for n, land in enumerate(LANDS)],
    hints=[
        "Print tree.test and tree.size for the starter's tree. Why is that a bad first test?",
        "Write features(observation), giving a dict of a few values that matter. Use it twice: "
        "on each row of the log, and on each observation in play.",
        "Two distances matter. You know the sword's. For the bow's, look only at the rows where "
        "the veteran chose between shooting and advancing.",
    ],
)

EXERCISES = [gains_by_hand, mend_the_gain, best_cut, gain_ratio, grow_numeric, apprentice]
