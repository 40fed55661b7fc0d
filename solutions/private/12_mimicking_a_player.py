"""Hidden cases and known wrong answers for sheet 12."""

from collections import Counter
from functools import cache
from itertools import pairwise
from math import prod

from gameai.course import Case, Hidden, Wrong
from gameai.learning import NaiveBayes, steady
from gameai.worlds.fighter import COUNTER_PICKER, MOVES

CHANCES = {"likelihood": 1 / 2, "one move": 10 / 19, "two moves": 100 / 127}

# 2. Mend the threshold


def gap_cases(dice):
    for _ in range(40):
        first, second, third = dice.sample(["Outer", "Defend", "Inner"], 3)
        threshold, last = dice.randint(45, 85), dice.choice([first, third])
        healths = [
            [100, *sorted(dice.sample(range(dice.randint(1, 80), 100), 8), reverse=True)]
            for _ in range(dice.randint(1, 4))
        ]
        bouts = [
            [(h, first if h >= threshold else second if h >= 30 else last) for h in bout]
            for bout in healths
        ]
        seen = [health for bout in healths for health in bout]
        changed = [h for bout in bouts for h, tactic in bout if tactic != first]
        if all(any(t == second for _, t in bout) or bout[-1][0] >= threshold for bout in bouts):
            yield Case(bouts, (max(changed, default=0), min(h for h in seen if h >= threshold)))


def narrower(lower=max, higher=min, stops=True):
    def narrow_down(bouts):
        low, high = 0, 100
        for bout in bouts:
            for health, tactic in bout:
                if tactic == bout[0][1]:
                    high = higher(high, health)
                    continue
                low = lower(low, health)
                if stops:
                    break
        return low, high

    return narrow_down


def latest(old, new):
    return new


# 3. Order matters


def chain(start=("start",), priors=True, every_move=True):
    def chain_chances(examples, moves, combination):
        size = len(moves) if every_move else len({m for row, _ in examples for m in row})
        pairs = Counter((t, *pair) for row, t in examples for pair in pairwise([*start, *row]))
        bags = Counter((t, before) for t, before, _ in pairs.elements())
        products = {
            t: (rows if priors else 1)
            * prod(
                (pairs[t, a, b] + 1) / (bags[t, a] + size)
                for a, b in pairwise([*start, *combination])
            )
            for t, rows in Counter(t for _, t in examples).items()
        }
        return {t: product / sum(products.values()) for t, product in products.items()}

    return chain_chances


def naive(examples, moves, combination):
    bayes = NaiveBayes([(" + ".join(row), tactic) for row, tactic in examples], moves)
    return bayes.probabilities(" + ".join(combination))


def chain_cases(dice):
    for _ in range(30):
        moves = dice.sample(list(MOVES), 5)
        rows = [dice.choices(moves[:4], k=dice.randint(1, 4)) for _ in range(12)]
        examples = [(row, dice.choice(["Outer", "Defend", "Inner"])) for row in rows]
        given = examples, moves, dice.choices(moves, k=dice.randint(1, 5))
        yield Case(given, chain()(*given))


# 4. A budget for changes


def fewest_slips(labels, most):
    """By trying each length for the first run."""

    @cache
    def rest(start, left):
        ends = range(start + 1, len(labels) + 1) if left else [len(labels)]
        return min(slips(start, end) + (end < len(labels) and rest(end, left - 1)) for end in ends)

    @cache
    def slips(start, end):
        return end - start - max(labels.count(letter, start, end) for letter in "ODI")

    return rest(0, most)


def story_cases(dice):
    for length in [*range(1, 25), 50, 80]:
        labels = "".join(dice.choice("ODI") * dice.randint(1, 4) for _ in range(length))[:length]
        most = dice.randint(0, 4) if length < 80 else 8
        yield Case((labels, most), fewest_slips(labels, most))


def first_changes(labels, most):
    story = labels[0]
    for label in labels[1:]:
        story += label if sum(a != b for a, b in pairwise(story + label)) <= most else story[-1]
    return story


def raise_the_cost(labels, most):
    stories = ("".join(steady(labels, cost / 4)) for cost in range(1, 400))
    return next(story for story in stories if sum(a != b for a, b in pairwise(story)) <= most)


# 5. Know your enemy


def first_routine_only(logs):
    routine, turns = logs[0][0].combination.split(" + "), []

    def brain(seen):
        coming = MOVES[routine[len(turns) % 5]]
        turns.append(seen)
        if coming.damage <= 2 and seen["stamina"] >= 50:
            return "haymaker"
        return coming.evasion or coming.block or "block"

    return brain


def a_turn_late(seen):
    last = MOVES.get(seen["enemy_move"], MOVES["block"])
    return "haymaker" if seen["stamina"] >= 50 else last.block or "block"


HIDDEN = {
    "bayes_by_hand": Hidden(
        [
            Wrong(CHANCES | {"likelihood": 5 / 9}, "nobody used"),
            Wrong(CHANCES | {"likelihood": 5 / 7}, "not only a kick"),
            Wrong(CHANCES | {"likelihood": 5 / 8}, "Attack never used"),
            Wrong(CHANCES | {"one move": 52.6}, "not a percentage"),
            Wrong(CHANCES | {"one move": 0.53}, "three places"),
            Wrong(CHANCES | {"one move": 10 / 13}, "priors"),
            Wrong(CHANCES | {"one move": 1 / 12}, "share"),
            Wrong(CHANCES | {"two moves": 10 / 19}, "counts twice"),
        ]
    ),
    "mend_the_threshold": Hidden(
        [
            Wrong(narrower(higher=latest), "loosen high"),
            Wrong(narrower(lower=latest), "loosen low"),
            Wrong(narrower(stops=False), "another threshold"),
        ],
        gap_cases,
    ),
    "order_matters": Hidden(
        [
            Wrong(chain(start=()), "first move is drawn too"),
            Wrong(chain(priors=False), "prior"),
            Wrong(chain(every_move=False), "every move of the game"),
            Wrong(naive, "Only first moves"),
        ],
        chain_cases,
    ),
    "a_budget_for_changes": Hidden(
        [
            Wrong(lambda labels, most: labels, "too often"),
            Wrong(first_changes, "first label"),
            Wrong(raise_the_cost, "One change helps"),
        ],
        story_cases,
    ),
    "know_your_enemy": Hidden(
        [
            Wrong(lambda logs: lambda seen: "haymaker", "too tired"),
            Wrong(lambda logs: a_turn_late, "comes next"),
            Wrong(first_routine_only, "changed its routine"),
            Wrong(lambda logs: lambda seen: "back lunge", "referee"),
            Wrong(lambda logs: COUNTER_PICKER, "heavy blow"),
        ],
        lambda dice: [Case(dice.randrange(10**9)) for _ in range(15)],
    ),
}
