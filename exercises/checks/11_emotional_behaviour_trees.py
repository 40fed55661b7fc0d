"""Public checks and hints for sheet 11."""

from gameai.course import Case, Exercise, Fault, by_hand, judge_series, run_series, series, within
from gameai.worlds import wake
from gameai.worlds.moba import HEROES, Match, novice, regular, veteran

# 1. Read his mind

SUM = "Start from the calm value, and add each emotion's strength times its number in the table."
MIND = {
    "pursuit": (13, SUM),
    "caution, everywhere": (27, SUM),
    "caution, engagement": (35, "Which thresholds does that reach move?"),
}


read_his_mind = by_hand(
    name="read_his_mind",
    marks=2,
    variable="mind",
    judge=within(0.06),
    parts=[Case(part, right, repr(part), point=advice) for part, (right, advice) in MIND.items()],
    hints=[
        "Each threshold is a row of the table, and all three emotions add to it.",
        "Mind the signs: some emotions lower a threshold.",
    ],
)

# 2. Mend the grudge


def grudge_case(provocations, up, down, history, point, slips=None):
    about = f"{provocations=}, {up=}, {down=}"
    return Case((provocations, up, down), history, about, slips or {}, point)


mend_the_grudge = Exercise(
    name="mend_the_grudge",
    marks=3,
    variable="grudge",
    run=lambda answer, given: answer(*given),
    cases=[
        grudge_case(
            *([1], 0.25, 0.9, [0.75], "One tick of rising anger is wrong."),
            {"Inertia is the share of the old value that is kept.": [0.25]},
        ),
        grudge_case([1, 1], 0.5, 0.5, [0.5, 0.75], "Anger must carry over from tick to tick."),
        grudge_case([1, 0], 0, 0.9, [1, 0.9], "With no provocation, it fades by `down`."),
        grudge_case([1, 0.5], 0, 0.9, [1, 0.95], "A provocation below his anger lets it fade."),
    ],
    hints=[
        "Work the first case by hand. With an inertia of 0.25, how far should it get in a tick?",
        "What should be remembered between ticks? And what is the provocation compared with?",
    ],
)

# 3. Could it be luck?


def luck_case(a, b, p, point, slips=None):
    return Case((a, b), p, f"{a=}, {b=}", slips or {}, f"This case tests {point}.")


could_it_be_luck = Exercise(
    name="could_it_be_luck",
    marks=4,
    variable="p_value",
    run=lambda answer, given: answer(*given),
    cases=[
        luck_case(
            *([3, 4], [1, 2], 2 / 6, "two groups of two"),
            {
                "Count a gap in either direction.": 1 / 6,
                "A gap as large as the real one counts.": 0,
            },
        ),
        luck_case([1, 2], [3, 4], 2 / 6, "a first group that scores less"),
        luck_case([2, 3, 4], [2, 2, 0], 0.3, "equal scores, which are still different games"),
        luck_case([9], [1, 2, 3], 1 / 4, "groups of different sizes, which need means"),
        luck_case([0.1, 0.2, 0.4], [0.3, 0.6, 0.7], 0.2, "gaps that differ only by rounding"),
    ],
    hints=[
        "First work out the real gap. Then loop over combinations(a + b, len(a)).",
        "The other group's total is the total of all the scores, less this group's.",
    ],
)

# 4. A sharper watcher


def watcher_case(watched, later, share, point):
    """Each action is a letter."""
    words = {"a": "attack", "f": "farm", "p": "push", "r": "retreat"}
    watched, later = ([words[letter] for letter in text] for text in (watched, later))
    return Case((watched, later), share, f"{watched=}, {later=}", point=f"This case tests {point}.")


a_sharper_watcher = Exercise(
    name="a_sharper_watcher",
    marks=4,
    variable="predictability",
    run=lambda answer, given: answer(*given),
    cases=[
        watcher_case("fpf", "fpf", 1, "that the first action is not counted as a guess"),
        watcher_case("fpf", "fpp", 0.5, "one right guess and one wrong"),
        watcher_case("fafpfpfr", "fp", 1, "that the guess is the commonest action to follow"),
        watcher_case("frfa", "fa", 1, "a tie, which goes to the first in the alphabet"),
        watcher_case("fp", "rrrr", 0, "an action that was never watched, and is not learnt later"),
        watcher_case("fp", "pf", 0, "an action that was watched, but never followed by anything"),
    ],
    hints=[
        "pairwise(actions) gives each action with the one after it.",
        "Keep a Counter for each action, of what followed it.",
        "max gives the first of several equal items, so sort them first.",
    ],
)

# 5. Your own hero

WORTH = {"novice": 2, "regular": 2, "veteran": 3}
SCRIPTS = {"novice": novice, "regular": regular, "veteran": veteran}


def plays_as(hero, given, got):
    """Would this hero have taken every one of these actions?"""
    opponent, seeds = given
    for seed, actions in zip(seeds, got, strict=True):
        match, side = Match(seed), seed // 4 % 2
        brain, rival = wake(hero, seed, side), wake(SCRIPTS[opponent], seed, 1 - side)
        for action in actions:
            if brain(match.observe(side)) != action:
                return False
            match.step(*[action, rival(match.observe(1 - side))][:: -1 if side else 1])
    return True


def judge_hero(case, got):
    if fault := judge_series(case, got):
        return fault
    if any(plays_as(hero, case.given, got) for hero in (HEROES | SCRIPTS).values()):
        return Fault("It plays exactly as one of the course's heroes does. Build your own.")
    return None


def by_opponent(trials):
    """An opponent's marks need every series against it."""
    failed = {trial.case.given[0] for trial in trials if trial.fault}
    return sum(marks for name, marks in WORTH.items() if name not in failed) / sum(WORTH.values())


your_own_hero = Exercise(
    name="your_own_hero",
    marks=7,
    variable="my_hero",
    run=run_series,
    judge=judge_hero,
    credit=by_opponent,
    seconds=60,
    cases=[
        series("novice", range(8), wins=6),
        series("regular", range(12), wins=8),
        series("veteran", range(24), wins=16),
    ],
    hints=[
        "First stay alive: go home when hurt, and stay until healed. Then push with creeps.",
        "Which prize off the lane is worth most, and how early can it be had?",
        "Change one thing at a time, and judge it on many matches. A dozen can mislead.",
    ],
)

EXERCISES = [read_his_mind, mend_the_grudge, could_it_be_luck, a_sharper_watcher, your_own_hero]
