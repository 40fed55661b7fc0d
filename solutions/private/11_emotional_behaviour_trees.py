"""Hidden cases and known wrong answers for sheet 11."""

from fractions import Fraction
from itertools import combinations, pairwise
from statistics import mean

from gameai.course import Case, Hidden, Wrong, series
from gameai.worlds.moba import charger, idle, reordering_hero, veteran

MIND = {"pursuit": 13, "caution, everywhere": 27, "caution, engagement": 35}

# 2. Mend the grudge


def grudger(keeps=True, compares=True, remembers=True):
    def grudge(provocations, up, down):
        history = [0]
        for provocation in provocations:
            old = history[-1] * remembers
            inertia = up if provocation > old * compares else down
            history.append(old + (1 - inertia if keeps else inertia) * (provocation - old))
        return history[1:]

    return grudge


def grudge_cases(dice):
    for _ in range(20):
        given = (
            [dice.choice([0, 1, dice.random()]) for _ in range(12)],
            dice.random(),
            dice.random(),
        )
        yield Case(given, grudger()(*given))


# 3. Could it be luck?


def tester(size=abs, middle=mean):
    """In exact fractions, so that it needs no tolerance."""

    def p_value(a, b):
        pool = [Fraction(str(score)) for score in [*a, *b]]

        def gap(chosen):
            rest = [score for n, score in enumerate(pool) if n not in chosen]
            return size(middle([pool[n] for n in chosen]) - middle(rest))

        real = gap(range(len(a)))
        return mean(gap(chosen) >= real for chosen in combinations(range(len(pool)), len(a)))

    return p_value


def luck_cases(dice):
    for _ in range(15):
        given = [[dice.randint(0, 9) / 10 for _ in range(dice.randint(1, 5))] for _ in "ab"]
        yield Case(given, tester()(*given))


# 4. A sharper watcher


def watcher(ties=sorted, extra=0):
    def predictability(watched, later):
        right = 0
        for before, after in pairwise(later):
            seen = [b for a, b in pairwise(watched) if a == before]
            right += max(ties(seen), key=seen.count, default=None) == after
        return right / (len(later) - 1 + extra)

    return predictability


def watcher_cases(dice):
    actions = ["farm", "push", "attack", "retreat"]
    for _ in range(40):
        given = [dice.choices(actions, k=dice.randint(2, 16)) for _ in range(2)]
        yield Case(given, watcher()(*given))


# 5. Your own hero


def like_the_veteran(me):
    """The veteran but for its first step, so that it is judged on its wins and not as a copy."""
    return veteran(me) if me["tick"] else "push"


def hero_cases(dice):
    """Kinder than the public series, so that a good hero is not failed by bad luck."""
    first = 8 * dice.randrange(10**8)
    for name, matches, wins in [("novice", 8, 5), ("regular", 12, 6), ("veteran", 24, 10)]:
        yield series(name, range(first, first + matches), wins)


HIDDEN = {
    "read_his_mind": Hidden(
        [
            Wrong(MIND | {"caution, engagement": 27}, "Which thresholds"),
            Wrong(MIND | {"pursuit": 4}, "calm value"),
        ]
    ),
    "mend_the_grudge": Hidden(
        [
            Wrong(grudger(keeps=False), "that is kept"),
            Wrong(grudger(remembers=False), "carry over"),
            Wrong(grudger(compares=False), "below his anger"),
        ],
        grudge_cases,
    ),
    "could_it_be_luck": Hidden(
        [
            Wrong(tester(size=lambda gap: gap), "either direction"),
            Wrong(tester(middle=sum), "means"),
        ],
        luck_cases,
    ),
    "a_sharper_watcher": Hidden(
        [Wrong(watcher(ties=list), "alphabet"), Wrong(watcher(extra=1), "first action")],
        watcher_cases,
    ),
    "your_own_hero": Hidden(
        [
            Wrong(idle, "never goes out"),
            Wrong(charger, "dies far more often"),
            Wrong(like_the_veteran, "behind in levels"),
            Wrong(reordering_hero, "Build your own"),
        ],
        hero_cases,
    ),
}
