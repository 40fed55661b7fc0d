"""Public checks and hints for sheet 05."""

import math
from itertools import pairwise

from gameai.behaviour import Node, Status
from gameai.course import (
    Case,
    Exercise,
    Fault,
    brief,
    by_hand,
    compare,
    letters,
    night_exercise,
    one_point,
)
from gameai.worlds.guard import Rules

# 1. Trace the cat

TICKS = {  # the leaves, the action, and what to think about
    2: ("ACD", "stalk", "A reactive root starts from its first child, and running stops it."),
    3: ("ADE", "pounce", "Where does each composite start? A step is ticked again to succeed."),
    4: ("AB", "climb", "Once a selector's child is running, the later children are not ticked."),
    5: ("ACF", "nap", "A subtree that was interrupted starts afresh."),
    6: ("ACD", "stalk", "The root is reactive, and the hunt is starting from its beginning."),
}


def judge_cat(case, got):
    (ticked, action), (leaves, does, advice) = got, TICKS[case.given]
    return (
        None
        if (letters(ticked), action.strip().lower()) == (leaves, does)
        else Fault(advice, "", brief(got))
    )


trace_the_cat = by_hand(
    name="trace_the_cat",
    marks=3,
    variable="cat",
    judge=judge_cat,
    parts=[Case(tick, about=f"tick {tick}") for tick in TICKS],
    hints=[
        "After each tick, note which child each composite has left running.",
        "Do(..., ticks=1) acts on its first tick. On its second, it succeeds without acting.",
    ],
)

# 2. Mend the archer


def run_archer(tree, moments):
    """A tick with no action, on which a job finishes, is tried again, so that it cannot matter."""
    if not isinstance(tree, Node):
        raise TypeError(f"This needs a tree, but has {type(tree).__name__}.")
    me = tree.start(seed=0)
    seen = [{"arrow": "arrow" in moment, "target": "target" in moment} for moment in moments]
    return [me(facts) or me(facts) for facts in seen]


def archer_case(moments, actions, mistake):
    about = f"one tick each of: {moments}"
    return Case(moments.split(", "), actions.split(), about, point=mistake)


mend_the_archer = Exercise(
    name="mend_the_archer",
    marks=3,
    variable="archer",
    run=run_archer,
    cases=[
        archer_case("nothing, target", "watch draw", "Once she is watching, she notices nothing."),
        archer_case(
            "arrow, nothing, nothing",
            "duck duck watch",
            "One arrow must commit her to two ticks of ducking.",
        ),
        archer_case(
            "target, nothing", "draw watch", "She goes on with her shot after losing the target."
        ),
        archer_case(
            "target, target, target, target, target, target",
            "draw draw fire fire draw draw",
            "Each shot is two ticks of drawing and two of firing. Is a finished step run again?",
        ),
        archer_case(
            "target, target, nothing",
            "draw draw watch",
            "She must not fire at a target that has gone.",
        ),
        archer_case(
            "target, target and arrow, target, target, target",
            "draw duck duck draw draw",
            "An arrow must interrupt her shot, which then starts afresh.",
        ),
    ],
    hints=[
        "For each composite, ask: should the children before the running one be checked again?",
        "In shoot, one child should be checked again and another should not.",
        "One composite cannot do both. The lecture's section on decorators may help.",
    ],
)

# 3. The best order


def judge_order(case, got):
    if got is None:
        return Fault("It gave None. Is a `return` missing?")
    plans, (order, claimed) = case.given, got
    if sorted(order) != sorted(plans):
        return Fault("The order must name every plan once.", got=brief(order))

    def average(names):
        chances = [math.prod(1 - plans[name][1] for name in names[:n]) for n in range(len(names))]
        return sum(chance * plans[name][0] for chance, name in zip(chances, names, strict=True))

    for n, (first, second) in enumerate(pairwise(order)):
        swapped = [*order[:n], second, first, *order[n + 2 :]]
        if average(swapped) < average(order) * (1 - 1e-12):
            mistake = "Swapping two plans would be quicker. Both ticks and chance matter."
            better = f"{swapped} takes only {average(swapped):.6g}"
            return Fault(mistake, better, f"{order} takes {average(order):.6g}")
    if not math.isclose(claimed, average(order), rel_tol=1e-6):
        mistake = "The order is right, but not the average. A plan runs only if all before it fail."
        return Fault(mistake, f"{average(order):.6g}", brief(claimed))
    return None


best_order = Exercise(
    name="best_order",
    marks=3,
    variable="best_order",
    run=lambda answer, plans: answer(plans),
    judge=judge_order,
    cases=[
        Case({"door": (3, 0.5)}),
        Case({"chimney": (10, 0.8), "window": (4, 0.5)}),
        Case({"knock": (2, 0.1), "pick": (5, 0.9)}),
        Case({"pick": (6, 0.6), "bribe": (3, 0.4), "climb": (2, 0.1)}),
        Case({"dig": (30, 1.0), "ram": (20, 0.9), "key": (1, 0.05), "ask": (10, 0.2)}),
        Case(
            {f"plan {n}": (1 + n * 7 % 11, (1 + n * 5 % 13) / 50) for n in range(20)},
            about="20 plans",
        ),
    ],
    hints=[
        "Write the average for two plans in both orders, with letters for the ticks and chances.",
        "Cancel what the two sides share. Then get each plan's numbers on a side of their own.",
        "For the average, keep track of the chance that he is still outside.",
    ],
)

# 4. A utility selector


def run_utility(answer, given):
    scores, running, statuses = given
    calls = []

    def tick(name):
        calls.append(f"tick {name}")
        return Status[statuses[name]]

    result = answer(scores, running, tick, lambda name: calls.append(f"halt {name}"))
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise TypeError(f"It must return a status and a name, but gave {result!r}.")
    return calls, repr(result[0]), result[1]


def utility_case(jobs, running, calls, result, mistake):
    """Each job is written `"eat 30 RUNNING"`: its name, its score, and what ticking it gives."""
    jobs = [job.split() for job in jobs.split(", ")]
    scores, statuses = {name: int(n) for name, n, _ in jobs}, {name: s for name, _, s in jobs}
    about = f"{scores=}, {running=}, and when ticked " + ", ".join(
        f"{n} gives {s}" for n, _, s in jobs
    )
    return Case(
        (scores, running, statuses),
        [calls.split(", "), *result],
        about,
        point=one_point(mistake),
    )


def judge_utility(case, got):
    if not compare(case, got):
        return None

    def told(calls, status, running):
        return f"{', '.join(calls) or 'no calls'}, then return {status}, {running!r}"

    mistake = case.point or "The calls or the result are wrong."
    return Fault(mistake, told(*case.expected), told(*got))


utility_selector = Exercise(
    name="utility_selector",
    marks=5,
    variable="utility_tick",
    run=run_utility,
    judge=judge_utility,
    cases=[
        utility_case(
            *("eat 20 RUNNING, nap 50 RUNNING", None, "tick nap", ("RUNNING", "nap")),
            "Tick the job with the highest score, once, and stop if it does not fail.",
        ),
        utility_case(
            *("eat 20 RUNNING, nap 50 SUCCESS", None, "tick nap", ("SUCCESS", None)),
            "A job that succeeds ends the tick, and is no longer running.",
        ),
        utility_case(
            *("eat 20 RUNNING, nap 50 FAILURE", None, "tick nap, tick eat", ("RUNNING", "eat")),
            "When a job fails, go on to the next best.",
        ),
        utility_case(
            *("eat 20 FAILURE, nap 50 FAILURE", None, "tick nap, tick eat", ("FAILURE", None)),
            "When every job fails, so does the selector, and nothing is running.",
        ),
        utility_case(
            *("nap 30 RUNNING, eat 30 RUNNING", None, "tick nap", ("RUNNING", "nap")),
            "Of two equal scores, the job that is listed earlier goes first.",
        ),
        utility_case(
            *("eat 30 RUNNING, nap 30 RUNNING", None, "tick eat", ("RUNNING", "eat")),
            "Of two equal scores, the job that is listed earlier goes first.",
        ),
        utility_case(
            *("eat 45 RUNNING, nap 54 RUNNING", "eat", "tick eat", ("RUNNING", "eat")),
            "The running job has a bonus of 10, and is not halted while it goes on.",
        ),
        utility_case(
            *("eat 45 RUNNING, nap 56 RUNNING", "eat", "tick nap, halt eat", ("RUNNING", "nap")),
            "When another job takes over, the old one is halted, after the new one's tick.",
        ),
        utility_case(
            *("eat 20 RUNNING, nap 50 SUCCESS", "eat", "tick nap, halt eat", ("SUCCESS", None)),
            "The old job is halted even if the new one finishes at once.",
        ),
        utility_case(
            *("eat 20 RUNNING, nap 50 FAILURE", "eat", "tick nap, tick eat", ("RUNNING", "eat")),
            "A better job that fails interrupts nothing.",
        ),
        utility_case(
            *("eat 50 FAILURE, nap 20 RUNNING", "eat", "tick eat, tick nap", ("RUNNING", "nap")),
            "A job that was ticked and has failed is finished, so it is not halted.",
        ),
    ],
    hints=[
        "Work in three stages: sort the names, tick them in a loop, and then see about halting.",
        "Call tick(name) once for each job that you try, and keep what it returns in a variable.",
        "Keep a list of the jobs that you have ticked. Leave the loop with break, not return.",
    ],
)

# 5. The long night

the_long_night = night_exercise(
    name="the_long_night",
    marks=6,
    variable="night_guard",
    kind=Node,
    rules=Rules(500, ["small", "small", "big"], None, 1, ["open", "shut", "locked"], see_off=6),
    most=70,
    nights=[*range(1, 16), 38, 60, 88, 103, 110],  # the last five are unusually busy
    hints=[
        "List the jobs that he has, and put them in order of urgency. Add one at a time.",
        "He loses sight of the intruder on the way to the bell. Should that job remember?",
        "If he starves on a busy night, note that one subtree can be in the list twice.",
    ],
)

EXERCISES = [trace_the_cat, mend_the_archer, best_order, utility_selector, the_long_night]
