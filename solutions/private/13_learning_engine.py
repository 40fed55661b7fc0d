"""Hidden cases and known wrong answers for sheet 13."""

import math
import re
from collections import Counter
from functools import partial
from itertools import combinations

from gameai.course import Case, Hidden, Wrong
from gameai.learning.engine import Brain, Result, rank
from gameai.worlds.duel import THIEF

MIND = {"score of heal": 18, "chance of melee": 0.6, "with no potion": 0.94}
NAMES = ["Ug", "Og", "Zog", "Mog", "Nog", "Grub", "Snag", "Bog", "Tusk", "Wart", "Gob"]

# 2. Mend the league table


def league_cases(dice):
    for _ in range(20):
        pairs = dice.sample(list(combinations(dice.sample(NAMES, 5), 2)), 7)
        results = {
            tuple(dice.sample(pair, 2)): (
                dice.randrange(30),
                dice.randrange(30),
                dice.randint(1, 9),
            )
            for pair in pairs
        }
        standings = rank({pair: Result(*counts) for pair, counts in results.items()})
        yield Case(results, {standing.name: standing.result.rate for standing in standings})


def league(results, draws_win=False, overwrite=False):
    """Averages the matches' rates, and may have the other two faults as well."""
    rates = {}
    for (first, second), (wins, losses, draws) in results.items():
        duels = wins + losses + draws
        rates.setdefault(first, []).append(wins / duels)
        earlier = [] if overwrite else rates.get(second, [])
        rates[second] = [*earlier, (losses + draws * draws_win) / duels]
    return {name: sum(found) / len(found) for name, found in rates.items()}


# 3. A counter-picker who sees patterns


def predict(moves, longest, shortest=0, latest=True):
    """By regular expressions, with a space after every move."""
    text = "".join(f"{move} " for move in moves)
    for size in range(min(longest, len(moves)), shortest - 1, -1):
        context = "".join(f"{move} " for move in moves[len(moves) - size :])
        if followers := re.findall(rf"\b(?={context}(\w+))", text):
            return Counter(followers[::-1] if latest else followers).most_common(1)[0][0]
    return None


def pattern_cases(dice):
    for _ in range(100):
        moves = dice.choices(["jab", "knee", "cross", "push"], [4, 3, 2, 1], k=dice.randrange(25))
        longest = dice.randrange(5)
        yield Case((moves, longest), predict(moves, longest))


# 4. Stop measuring the hopeless


def halving(names, trial, duels, half=math.ceil, memory=1, growth=2):
    wins = dict.fromkeys(names, 0)
    while len(wins) > 1:
        wins = {name: memory * won + trial(name, duels) for name, won in wins.items()}
        kept = sorted(wins, key=wins.get, reverse=True)[: half(len(wins) / 2)]
        wins, duels = {name: wins[name] for name in wins if name in kept}, duels * growth
    return next(iter(wins))


def halving_case(dice):
    duels, names = dice.randint(3, 8), dice.sample(NAMES, dice.randint(2, len(NAMES)))
    wins = {name: [dice.randint(0, duels * 2**n) for n in range(4)] for name in names}
    rounds = dict.fromkeys(names, 0)

    def trial(name, _):
        rounds[name] += 1
        return wins[name][rounds[name] - 1]

    return Case((wins, duels), (halving(names, trial, duels), rounds))


# 5. The monster hunter

HURT, CLOSE = {"health < 60": 100}, {"distance < 2": 100}
KITE = Brain(
    {"ranged": 10, "flee": 20, "change weapon": 1, "melee": 30, "heal": 39},
    {"flee": CLOSE, "change weapon": CLOSE, "heal": HURT},
)


def rush(change=1, heal=HURT):
    return Brain({"change weapon": change, "melee": 40, "heal": 40}, {"heal": heal})


HIDDEN = {
    "read_an_orcs_mind": Hidden(
        [
            Wrong(MIND | {"score of heal": 12}, "a cue that fails"),
            Wrong(MIND | {"chance of melee": 0.5}, "requirement is not met"),
            Wrong(MIND | {"chance of melee": 30 / 54}, "add their weights"),
            Wrong(MIND | {"chance of melee": 60}, "not a percentage"),
            Wrong(MIND | {"with no potion": 0.6}, "the total changes"),
        ]
    ),
    "mend_the_league_table": Hidden(
        [
            Wrong(partial(league, draws_win=True), "win for nobody"),
            Wrong(partial(league, overwrite=True), "named second"),
            Wrong(league, "long match"),
        ],
        league_cases,
    ),
    "see_the_pattern": Hidden(
        [
            Wrong(partial(predict, shortest=1), "empty context"),
            Wrong(partial(predict, latest=False), "most recently"),
            Wrong(lambda moves, longest: predict(moves, min(1, longest)), "longest context"),
        ],
        pattern_cases,
    ),
    "halve_the_field": Hidden(
        [
            Wrong(partial(halving, half=math.floor), "rounds up"),
            Wrong(partial(halving, memory=0), "all the rounds"),
            Wrong(partial(halving, growth=1), "double"),
        ],
        lambda dice: [halving_case(dice) for _ in range(40)],
    ),
    "the_monster_hunter": Hidden(
        [
            Wrong({"ogre": THIEF.brain, "sniper": rush()}, "trades blows"),
            Wrong({"ogre": KITE, "sniper": THIEF.brain}, "trades shots"),
            Wrong({"ogre": KITE, "sniper": rush(change=15)}, "back and forth"),
            Wrong({"ogre": KITE, "sniper": rush(heal={"health < 60": 60})}, "hardly hurt"),
            Wrong({"ogre": Brain({"ranged": 100}), "sniper": rush()}, "stands still"),
        ],
        lambda dice: [Case((foe, dice.randrange(10**9))) for foe in ("ogre", "sniper")],
    ),
}
