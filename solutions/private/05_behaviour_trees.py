"""Hidden cases and known wrong answers for sheet 05."""

from gameai.behaviour import (
    FAILURE,
    RUNNING,
    Action,
    Condition,
    Do,
    Guard,
    Selector,
    Sequence,
    Status,
)
from gameai.conditions import AtLeast, Below, Equals, Flag
from gameai.course import Case, Hidden, Wrong

# 1. Trace the cat

CAT = {2: ("ACD", "stalk"), 3: ("ADE", "pounce"), 4: ("AB", "climb"), 5: ("ACF", "nap")}
CAT[6] = CAT[2]

# 2. Mend the archer


def archer_cases(dice):
    for _ in range(25):
        moments, actions, since, stage = [], [], 9, 0
        for _ in range(25):
            arrow = since > 1 and dice.random() < 0.15  # the orders leave a second one open
            target, since = dice.random() < 0.75, 0 if arrow else since + 1
            shooting = target and since > 1
            action = "duck" if since < 2 else "watch"
            actions.append(["draw", "draw", "fire", "fire"][stage % 4] if shooting else action)
            stage = stage + 1 if shooting else 0
            moments.append("arrow " * arrow + "target" * target)
        yield Case(moments, actions)


def archer(root=False, dodge=True, shoot=None):
    steps = Do("draw", ticks=2), Do("fire", ticks=2)
    guarded = Guard(Flag("target"), Sequence(*steps, remember=True))
    return Selector(
        Sequence(Condition(Flag("arrow")), Do("duck", ticks=2), remember=dodge),
        guarded if shoot is None else Sequence(Condition(Flag("target")), *steps, remember=shoot),
        Do("watch"),
        remember=root,
    )


# 3. The best order


def orderer(key, compound=True):
    def best_order(plans):
        order = sorted(plans, key=lambda name: key(*plans[name]))
        average, outside = 0, 1
        for ticks, chance in map(plans.get, order):
            average += outside * ticks
            outside = (outside if compound else 1) * (1 - chance)
        return order, average

    return best_order


def order_cases(dice):
    for _ in range(25):
        names = range(dice.randint(2, 20))
        yield Case({f"plan {n}": (dice.randint(1, 30), dice.randint(1, 60) / 100) for n in names})


# 4. A utility selector


def selector(bonus=10, halts="unticked"):
    def utility_tick(scores, running, tick, halt):
        waiting = sorted(scores, key=lambda name: -scores[name] - bonus * (name == running))
        status = FAILURE
        while waiting and status is FAILURE:
            status = tick(name := waiting.pop(0))
        if {"unticked": running in waiting, "replaced": running not in (None, name)}.get(halts):
            halt(running)
        return status, name if status is RUNNING else None

    return utility_tick


def utility_case(dice):
    jobs = dice.sample(["eat", "nap", "dig", "sing", "flee"], dice.randint(1, 5))
    scores = {job: dice.randrange(-10, 40, 5) for job in jobs}
    statuses = {job: dice.choice(["SUCCESS", "FAILURE", "FAILURE", "RUNNING"]) for job in jobs}
    running, calls = dice.choice([None, *jobs]), []

    def tick(job):
        calls.append(f"tick {job}")
        return Status[statuses[job]]

    status, now = selector()(scores, running, tick, lambda job: calls.append(f"halt {job}"))
    return Case((scores, running, statuses), [calls, status.name, now])


# 5. The long night


def night_guard(alarm=None, door=None):
    def job(reason, *steps):
        return Sequence(Condition(reason), *steps, remember=True)

    is_open = Equals("door", "open")
    careful = Selector(
        Guard(Equals("door", "locked"), Do("break door")),
        Do("open door", until=is_open),
        remember=False,
    )
    meal = Do("go to door", until=Flag("at_door")), door or careful
    return Selector(
        job(AtLeast("hunger", 50), *meal, Do("eat", until=Below("hunger", 5))),
        job(Below("health", 45), Do("rest", until=AtLeast("health", 100))),
        job(Equals("enemy", "big"), alarm or Do("ring bell", until=Flag("rang"))),
        Guard(Equals("enemy", "small"), Do("attack")),
        Do("patrol"),
        remember=False,
    )


HIDDEN = {
    "trace_the_cat": Hidden(
        [
            Wrong(CAT | {3: ("ACF", "nap")}, "Where does each composite start"),
            Wrong(CAT | {5: ("AE", "pounce")}, "starts afresh"),
        ]
    ),
    "mend_the_archer": Hidden(
        [
            Wrong(archer(root=True), "notices nothing"),
            Wrong(archer(dodge=False), "commit her"),
            Wrong(archer(shoot=True), "after losing the target"),
            Wrong(archer(shoot=False), "finished step run again"),
        ],
        archer_cases,
    ),
    "best_order": Hidden(
        [
            Wrong(orderer(lambda ticks, chance: ticks), "Both ticks and chance"),
            Wrong(orderer(lambda ticks, chance: -chance), "Both ticks and chance"),
            Wrong(orderer(lambda ticks, chance: ticks * (1 - chance)), "Swapping two"),
            Wrong(orderer(lambda ticks, chance: ticks / chance, False), "all before it fail"),
        ],
        order_cases,
    ),
    "utility_selector": Hidden(
        [
            Wrong(selector(bonus=0), "bonus of 10"),
            Wrong(selector(halts="never"), "old one is halted"),
            Wrong(selector(halts="replaced"), "has failed is finished"),
        ],
        lambda dice: [utility_case(dice) for _ in range(100)],
    ),
    "the_long_night": Hidden(
        [
            Wrong(night_guard(alarm=Do("ring bell")), "false alarm"),
            Wrong(night_guard(door=Do("break door", until=Equals("door", "open"))), "only shut"),
            Wrong(night_guard(door=Do("open door", until=Equals("door", "open"))), "He fell"),
            Wrong(night_guard(alarm=Action(lambda me: RUNNING)), "no functions"),
        ],
        lambda dice: [Case(dice.randrange(10**9)) for _ in range(20)],
    ),
}
