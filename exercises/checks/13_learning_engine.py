"""Public checks and hints for sheet 13."""

from collections import Counter

from gameai.course import Case, Exercise, Fault, brief, by_hand, by_parts, compare, one_point
from gameai.learning.engine import Brain, Contestant
from gameai.worlds.duel import HUNTERS_KIT, OGRE, SNIPER, each_duel, play

# 1. Read an orc's mind

ORC = Brain(
    {"melee": 40, "ranged": 10, "heal": 30, "flee": 20},
    {
        "melee": {"enemy health < 50": 25, "distance < 2": 30},
        "heal": {"health < 50": 60, "distance >= 4": 40},
        "flee": {"health < 25": 50, "enemy health < 25": 40},
    },
)
MELEE, RANGED, HEAL, FLEE = (
    ORC.score(ability, {"health": 40, "enemy health": 60, "distance": 1})
    for ability in ("melee", "ranged", "heal", "flee")
)
IMPOSSIBLE = "That counts an ability whose requirement is not met."


def judge_mind(case, got):
    if not isinstance(got, int | float):
        return Fault("Give a number.", got=brief(got))
    if abs(got - case.expected) < 0.008:
        return None
    slips = {"Give a chance from 0 to 1, not a percentage.": 100 * case.expected, **case.slips}
    told = (slip for slip, value in slips.items() if abs(got - value) < 0.008 * max(1, value))
    return Fault(next(told, case.point), got=brief(got))


def chance_case(part, possible, slips):
    slips |= {
        IMPOSSIBLE: MELEE / (possible + RANGED),
        "A chance is a share of the total of the scores, which need not be 100.": MELEE / 100,
        "When two cues fail, add their weights, and take that share off once.": (
            MELEE / (possible - FLEE + 20 * 0.5 * 0.6)
        ),
        "That keeps only the cues that hold. Start from the whole preference.": (
            12 / (12 + possible - MELEE - FLEE)
        ),
    }
    point = "Score every ability that is possible, and find melee's share of their total."
    return Case(part, MELEE / possible, part, slips, point)


read_an_orcs_mind = by_hand(
    name="read_an_orcs_mind",
    marks=3,
    variable="orc_mind",
    judge=judge_mind,
    parts=[
        Case(
            "score of heal",
            HEAL,
            "score of heal",
            {
                "It is a cue that fails which takes off its weight, not one that holds.": 12,
                "One of heal's cues fails.": 30,
                "A weight is a percentage of the preference, not a number to subtract.": -10,
            },
            "Find which cues fail, and take that percentage off the preference.",
        ),
        chance_case("chance of melee", MELEE + HEAL + FLEE, {}),
        chance_case(
            "with no potion",
            MELEE + FLEE,
            {"With no potion heal scores 0, so the total changes.": MELEE / (MELEE + HEAL + FLEE)},
        ),
    ],
    hints=[
        "Go down the table, and mark each cue as holding or failing.",
        "Before you add up the scores, look at each ability's requirement in the lecture.",
    ],
)

# 2. Mend the league table


def league_case(results, rates, point):
    return Case(results, rates, f"{results=}", point=one_point(point))


mend_the_league_table = Exercise(
    name="mend_the_league_table",
    marks=3,
    variable="league_table",
    run=lambda answer, results: answer(results),
    cases=[
        league_case(
            {("Ug", "Og"): (3, 1, 0)},
            {"Ug": 0.75, "Og": 0.25},
            "Both contestants need a rate, and one's losses are the other's wins.",
        ),
        league_case(
            {("Ug", "Og"): (2, 1, 1)},
            {"Ug": 0.5, "Og": 0.25},
            "A draw counts as a duel, but is a win for nobody.",
        ),
        league_case(
            {("Ug", "Og"): (1, 1, 0), ("Ug", "Zog"): (2, 0, 0)},
            {"Ug": 0.75, "Og": 0.5, "Zog": 0},
            "All of a contestant's matches count, and one who never wins has a rate too.",
        ),
        league_case(
            {("Ug", "Og"): (0, 2, 0), ("Zog", "Og"): (1, 1, 0)},
            {"Ug": 0, "Og": 0.75, "Zog": 0.5},
            "All of a contestant's matches count, even when he is named second.",
        ),
        league_case(
            {("Ug", "Og"): (2, 0, 0), ("Ug", "Zog"): (0, 8, 0)},
            {"Ug": 0.2, "Og": 0, "Zog": 1},
            "Every duel counts equally, so a long match counts for more than a short one.",
        ),
        league_case(
            {("Ug", "Og"): (1, 1, 0), ("Og", "Zog"): (6, 0, 2)},
            {"Ug": 0.5, "Og": 0.7, "Zog": 0},
            "A contestant may be named second in one match and first in another.",
        ),
    ],
    hints=[
        "Work the failing case by hand, and then follow the code through it, line by line.",
        "An orc wins 1 of 1, and then 0 of 99. What is his win rate? What would this code say?",
    ],
)

# 3. A counter-picker who sees patterns


def pattern_case(moves, longest, move, point):
    names = {"j": "jab", "k": "knee", "c": "cross", "p": "push"}
    moves = [names[letter] for letter in moves]
    point = one_point(point)
    return Case((moves, longest), names.get(move), f"{moves=}, {longest=}", point=point)


see_the_pattern = Exercise(
    name="see_the_pattern",
    marks=4,
    variable="next_move",
    run=lambda answer, given: answer(*given),
    cases=[
        pattern_case("", 2, None, "With no moves, there is nothing to predict."),
        pattern_case("jkj", 1, "k", "Predict the move that came after the context before."),
        pattern_case("jjk", 0, "j", "An empty context is followed by every move in the list."),
        pattern_case("j", 0, "j", "An empty context is followed by the first move too."),
        pattern_case("jjk", 1, "j", "If even the last move is new, back off to no context."),
        pattern_case("jkcj", 2, "k", "If the context is new, drop its oldest move and try again."),
        pattern_case("jkj", 5, "k", "There may be fewer moves than `longest`."),
        pattern_case("jkjkjcj", 1, "k", "Take the commonest follower, not the latest."),
        pattern_case("jkjcj", 1, "c", "A tie goes to the move that followed most recently."),
        pattern_case("jcjkcj", 1, "k", "In a tie, look only at the times that a move followed."),
        pattern_case("jkjcjcjkj", 1, "k", "In a tie, compare the last time that each followed."),
        pattern_case("cjkpjpjpcj", 2, "k", "Use the longest context that has been seen before."),
        pattern_case("cjkpjpjpcj", 1, "p", "A context is never longer than `longest`."),
        pattern_case("jjkjjjj", 2, "j", "Places may overlap, and the last may end the list."),
    ],
    hints=[
        "First write a helper that lists the moves which followed one given context.",
        "Try sizes of context from the longest down to 0. Stop at the first that has followers.",
        "Print your context when its size is 0. What does `moves[-0:]` give?",
    ],
)

# 4. Stop measuring the hopeless


def run_halving(answer, given):
    """Each orc has a list of the wins that his trials will give, one after another."""
    wins, duels = given
    asked = {name: [] for name in wins}

    def trial(name, n):
        asked[name].append(n)
        return wins[name][min(len(asked[name]), len(wins[name])) - 1]

    return answer(list(wins), trial, duels), asked


def judge_halving(case, got):
    (winner, asked), (best, rounds) = got, case.expected
    wanted = {name: [case.given[1] * 2**n for n in range(rounds[name])] for name in rounds}
    if {name: len(trials) for name, trials in asked.items()} != rounds:
        mistake = case.point or "The wrong orcs were kept, or tried too often."
        return Fault(mistake, f"trials of {wanted}", f"trials of {brief(asked)}")
    if asked != wanted:
        mistake = "A trial has the wrong number of duels. They start at `duels`, and double."
        return Fault(mistake, f"trials of {wanted}", f"trials of {brief(asked)}")
    return compare(Case(case.given, best, point=case.point if winner in rounds else ""), winner)


def halving_case(best, point, **wins):
    """Each orc is listed with just the trials that he should be given."""
    rounds = {name: len(found) for name, found in wins.items()}
    about = f"names={list(wins)}, duels=10, and the trials' wins, round by round, are {wins}"
    wins = {name: found or [0] for name, found in wins.items()}
    return Case((wins, 10), (best, rounds), about, point=one_point(point))


halve_the_field = Exercise(
    name="halve_the_field",
    marks=4,
    variable="best_by_halving",
    run=run_halving,
    judge=judge_halving,
    cases=[
        halving_case("Og", "Try each orc once, and return the one with most wins.", Ug=[3], Og=[7]),
        halving_case("Ug", "An orc who is alone needs no trial.", Ug=[]),
        halving_case("Ug", "A tie goes to the orc that is earlier in `names`.", Ug=[5], Og=[5]),
        halving_case("Og", "A tie goes by `names`, not by the alphabet.", Og=[5], Ug=[5]),
        halving_case(
            "Zog",
            "The better half go on to another round.",
            **{"Ug": [1], "Og": [6, 8], "Zog": [5, 15], "Mog": [2]},
        ),
        halving_case("Og", "Half of three rounds up to two.", Ug=[6, 8], Og=[5, 15], Zog=[1]),
        halving_case(
            "Ug",
            "Rank by the total of the wins in all the rounds, not by the latest.",
            **{"Ug": [9, 10], "Og": [4, 12], "Zog": [1]},
        ),
        halving_case(
            "Ug",
            "A tie goes by the order of `names`, not by the last round's ranking.",
            **{"Ug": [4, 12], "Og": [6, 10], "Zog": [1]},
        ),
        halving_case(
            "Zog",
            "Five orcs become three, then two, then one.",
            **{"Ug": [7, 9], "Og": [2], "Zog": [5, 14, 30], "Mog": [8, 12, 20], "Nog": [3]},
        ),
    ],
    hints=[
        "Keep two things from round to round: who is left, and each orc's wins so far.",
        "Do not call `trial` inside a sort's key. Call it once for each orc, and store the result.",
        "A sort's key can be a tuple, whose second item settles the ties of the first.",
    ],
)

# 5. The monster hunter

DUELS, WATCHED = 10_000, 40
FOES = {"ogre": (OGRE, 0.60), "sniper": (SNIPER, 0.57)}


def run_hunter(tactics, given):
    brain = tactics[given[0]]
    if brain is ...:
        raise NotImplementedError
    if not isinstance(brain, Brain):
        raise TypeError(f"Each foe needs a Brain, but this is a {type(brain).__name__}.")
    play(Contestant("hunter", HUNTERS_KIT, brain), OGRE, 1, 0)  # which names any unknown word
    return brain.preferences, brain.cues


def habits(hunter, foe, seed):
    """How often he does each notable thing in a duel, on average."""
    seen = Counter()
    for duel in each_duel(hunter, foe, WATCHED, seed):
        for me, ability in duel.choices():
            if me is duel.first:
                seen[ability] += 1
                seen["spilt"] += ability == "heal" and me.health > 80  # over half is wasted
        seen["unopened"] += duel.first.health == 0 and duel.first.potions > 0
    return Counter({habit: times / WATCHED for habit, times in seen.items()})


def what_goes_wrong(hunter, foe, seed):
    does = habits(hunter, foe, seed)
    if does[None] > 1:
        return "He stands still for turns on end, because nothing that is possible scores above 0."
    if does["spilt"] > 0.2:
        return "He often drinks the potion when he is hardly hurt."
    if does["change weapon"] > 1.6:
        return "He loses turns by changing weapon back and forth."
    if does["unopened"] > 0.25:
        return "He often falls with the potion unopened."
    if foe is OGRE and does["ranged"] < 2:
        return "He hardly shoots while the ogre is still too far away to hit back."
    if foe is OGRE and does["flee"] < 0.5:
        return "He stands and trades blows with the ogre. What can an ogre do from 4 paces away?"
    if foe is SNIPER and does["ranged"] > 1:
        return "He trades shots with a better weapon. When is the sniper unable to shoot?"
    if foe is SNIPER and does["flee"] > 0.3:
        return "He backs away from the sniper, which lets the sniper shoot."
    return "He does not win often enough. Look in the replay for turns that gain him nothing."


def judge_hunter(case, got):
    name, seed = case.given
    (foe, goal), hunter = FOES[name], Contestant("hunter", HUNTERS_KIT, Brain(*got))
    result = play(hunter, foe, DUELS, seed)
    if result.rate >= goal:
        return None

    def replay():
        """The first duel that he did not win."""
        from gameai.show import Player
        from gameai.show.scenes.duel import duel_scene

        duels = enumerate(each_duel(hunter, foe, DUELS, seed))
        number = next(n for n, duel in duels if duel.fight().health[1])
        return Player(duel_scene(hunter, foe, seed, number))

    mistake = what_goes_wrong(hunter, foe, seed)
    return Fault(mistake, f"he wins at least {goal:.0%}", f"he wins {result}", picture=replay)


the_monster_hunter = Exercise(
    name="the_monster_hunter",
    marks=6,
    variable="tactics",
    run=run_hunter,
    judge=judge_hunter,
    credit=by_parts,
    cases=[Case((name, 1), about=f"the {name}") for name in FOES],
    hints=[
        "First stop the waste: a spilt potion, and any turn in which he stands still.",
        "For each foe, find the distances at which he cannot hurt you.",
        "Chances are relative. How likely is a score of 1 when the rest are 0? And beside 40?",
        "Count the turns. How many do you take to flee, and how many does the ogre take to follow?",
    ],
)

EXERCISES = [
    read_an_orcs_mind,
    mend_the_league_table,
    see_the_pattern,
    halve_the_field,
    the_monster_hunter,
]
