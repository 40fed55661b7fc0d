"""Public checks and hints for sheet 03."""

from itertools import zip_longest

import networkx as nx

from gameai.course import Case, Exercise, Fault, brief, by_hand, compare, night_exercise, one_point
from gameai.machines import Machine, Transition
from gameai.worlds.guard import Rules

# 1. Trace the turret

STORIES = {  # the right answer, and what to think about
    "A": ("Scan", "What becomes of an event that the active state has no transition for?"),
    "B": ("Scan", "An event whose guard fails does not move the machine at all."),
    "C": ("Cool", "More than one transition is enabled. Which wins?"),
    "D": ("Cool", "A machine goes on taking transitions until none is enabled."),
}
ACTIONS = ["lamp off", "spin up", "spin down", "beep", "lamp on"]


def judge_turret(case, got):
    if case.given in STORIES:
        state, advice = STORIES[case.given]
        return None if got.strip().lower() == state.lower() else Fault(advice, got=brief(got))
    actions = [action.strip().lower() for action in got]
    if actions == ACTIONS:
        return None
    if sorted(actions) == sorted(ACTIONS):
        return Fault("Those are the right actions, in the wrong order.", got=brief(got))
    advice = "There are two transitions. Each exits one state and enters another."
    return Fault(advice, got=brief(got))


trace_the_turret = by_hand(
    name="trace_the_turret",
    marks=2,
    variable="turret",
    judge=judge_turret,
    parts=[Case(part, about=f"part {part}") for part in "ABCDE"],
    hints=[
        "Keep a finger on the active state, and look only at the rows with that source.",
        "After every transition, look again: is a condition of the new state already true?",
    ],
)

# 2. Mend the healer


def run_healer(machine, moments):
    if not isinstance(machine, Machine):
        raise TypeError(f"This needs a Machine, but has {type(machine).__name__}.")
    me = machine.start()
    return [
        me({"ally_health": ally, "mana": mana, "events": ["ambush"] * ambush})
        for ally, mana, ambush in moments
    ]


def healer_case(moments, actions, mistake):
    """Each moment is (ally_health, mana), with a third part if there is an ambush."""
    moments = [(ally, mana, bool(ambush)) for ally, mana, *ambush in moments]
    ticks = [f"ally_health {a}, mana {m}{', ambush' * ambush}" for a, m, ambush in moments]
    about = "".join(f"\ntick {n}: {tick}" for n, tick in enumerate(ticks, 1))
    return Case(moments, actions.split(), about, point=mistake)


mend_the_healer = Exercise(
    name="mend_the_healer",
    marks=3,
    variable="healer",
    run=run_healer,
    cases=[
        healer_case([(50, 80), (49, 80)], "follow heal", "She starts to heal at the wrong moment."),
        healer_case(
            [(40, 80), (60, 70), (89, 60), (90, 50)],
            "heal heal heal follow",
            "She stops healing at the wrong moment.",
        ),
        healer_case(
            [(40, 10), (60, 9), (60, 59), (60, 60)],
            "heal meditate meditate follow",
            "She starts or stops meditating at the wrong moment.",
        ),
        healer_case(
            [(40, 20), (95, 5)],
            "heal meditate",
            "When both ways out of Heal are enabled, she takes the wrong one.",
        ),
        healer_case(
            [(70, 80, "!"), (70, 80), (70, 80), (70, 80)],
            "hide hide hide follow",
            "Ambushed while following, she must hide for 3 ticks and then follow.",
        ),
        healer_case([(40, 80), (45, 70, "!")], "heal hide", "She ignores an ambush while healing."),
        healer_case(
            [(40, 20), (60, 5), (60, 15, "!")],
            "heal meditate hide",
            "There is a state in which she ignores an ambush.",
        ),
        healer_case([(70, 5)], "follow", "Low mana matters only while she is healing."),
    ],
    hints=[
        "Take the orders one sentence at a time, and find the transition for each.",
        "Write the machine out as a table. Is a cell empty that should not be?",
        "One fault cannot be seen in the picture, since the picture does not show the order.",
    ],
)

# 3. Find the traps


def as_table(arrows):
    """`"A>B B>A C"` is three states, with an arrow each way between the first two."""
    table = {state: {} for state in arrows.replace(">", " ").split()}
    for source, target in (arrow.split(">") for arrow in arrows.split() if ">" in arrow):
        table[source][f"to {target}"] = target
    return table


def judge_traps(case, got):
    if not isinstance(got, list):
        return compare(case, got)
    (table, home), missed, extra = case.given, case.expected - set(got), set(got) - case.expected
    if not missed and not extra:
        return None
    graph = nx.DiGraph({state: list(row.values()) for state, row in table.items()})
    mistake = "A state is listed that can get back home, though perhaps by a long way."
    if extra - {home, *nx.descendants(graph, home)}:
        mistake = "A state is listed that is never reached from home."
    elif home in extra:
        mistake = "Home is never a trap: a character who is there is already home."
    elif missed and all(table[state] for state in missed):
        mistake = "A trap is missed. A state can have a way out, and still no way home."
    elif missed:
        mistake = "A trap is missed. Keep following the arrows, however many steps it takes."

    def picture():
        from gameai.show import figure
        from gameai.show.scenes.machines import machine_diagram

        moves = [Transition(s, t, on=e) for s, row in table.items() for e, t in row.items()]
        diagram = machine_diagram(Machine(sorted(table, key=home.__ne__), moves), across=True)
        return figure(
            diagram,
            "The states and their arrows",
            title=f"The table in this case, with home at {home}",
        )

    expected, got = (", ".join(sorted(states)) or "no traps" for states in (case.expected, got))
    return Fault(mistake, expected, got, picture)


find_the_traps = Exercise(
    name="find_the_traps",
    marks=4,
    variable="traps",
    run=lambda answer, given: answer(*given),
    judge=judge_traps,
    cases=[
        Case((as_table(arrows), home), set(found), f"{about}: {home=}, table={as_table(arrows)}")
        for about, arrows, home, found in [
            ("there and back", "A>B B>A", "A", ""),
            ("a dead end", "A>B B>A A>C", "A", "C"),
            ("home has no way back to itself", "A>B", "A", "B"),
            ("a dead end that nobody reaches", "A>B B>A C", "A", ""),
            ("a long way home", "A>B B>C C>D D>A", "A", ""),
            ("a dead end far from home", "A>B B>C C>A C>D", "A", "D"),
            ("a loop with no way out", "A>B B>A B>C C>D D>C", "A", "CD"),
            ("a state that only leads to itself", "A>B B>A B>C C>C", "A", "C"),
            ("home is not the first row", "A>B B>C C>B C>D D>E", "B", "DE"),
        ]
    ],
    hints=[
        "Write a helper that gives every state that can be reached from one, counting itself.",
        "table[state].values() gives the targets in one row.",
        "Use the helper once from home, and then again from each state that it finds.",
    ],
)

# 4. A stack of states

MINER = {
    "Dig": {"thirsty": ("push", "Drink"), "full": ("go", "Haul"), "done": ("pop", None)},
    "Haul": {"thirsty": ("push", "Drink"), "empty": ("go", "Dig")},
    "Drink": {"done": ("pop", None), "bandit": ("push", "Fight"), "sleepy": ("go", "Doze")},
    "Fight": {"done": ("pop", None), "bandit": ("push", "Fight")},
    "Doze": {"done": ("pop", None)},
}


def stack_case(events, log, mistake):
    rows = "".join(f"\n{state}: {row}" for state, row in MINER.items())
    about = f"the events {events.split()}, starting in Dig, with the table{rows}"
    return Case(
        (MINER, "Dig", events.split()),
        log.split(", "),
        about,
        point=one_point(mistake),
    )


def run_stack(answer, given):
    try:
        return answer(*given)
    except (KeyError, IndexError) as error:
        error.add_note("Is an event missing from the row, or is the last state being popped?")
        raise


def judge_stack(case, got):
    if got == case.expected or not isinstance(got, list):
        return compare(case, got)
    agree = next(n for n, (a, b) in enumerate(zip_longest(got, case.expected)) if a != b)
    mistake = case.point or "The log is wrong."
    return Fault(mistake, brief(case.expected), f"{brief(got)}, which differs at item {agree + 1}")


DRINKS = "enter Dig, pause Dig, enter Drink"
stack_of_states = Exercise(
    name="stack_of_states",
    marks=5,
    variable="run_stack",
    run=run_stack,
    judge=judge_stack,
    cases=[
        stack_case("", "enter Dig", "The log begins by entering the first state."),
        stack_case("full", "enter Dig, exit Dig, enter Haul", "A go exits, and then enters."),
        stack_case("thirsty", DRINKS, "A push pauses the top state, and then enters."),
        stack_case(
            "thirsty done",
            f"{DRINKS}, exit Drink, resume Dig",
            "A pop exits the top state, and then resumes the one beneath.",
        ),
        stack_case("bandit", "enter Dig", "An event that is not in the row is ignored."),
        stack_case("done", "enter Dig", "The last state on the stack is never popped."),
        stack_case("thirsty full", DRINKS, "Only the top state's row is used."),
        stack_case(
            "thirsty sleepy done",
            f"{DRINKS}, exit Drink, enter Doze, exit Doze, resume Dig",
            "A go replaces the top state, and leaves the rest of the stack alone.",
        ),
        stack_case(
            "thirsty bandit done done",
            f"{DRINKS}, pause Drink, enter Fight, exit Fight, resume Drink, exit Drink, resume Dig",
            "Interruptions pile up, and must come off in the opposite order.",
        ),
        stack_case(
            "thirsty bandit bandit done done",
            f"{DRINKS}, pause Drink, enter Fight, pause Fight, enter Fight, "
            "exit Fight, resume Fight, exit Fight, resume Drink",
            "One state can be on the stack twice.",
        ),
    ],
    hints=[
        "Keep two lists: the stack, and the log.",
        "For each event, look in the row table[stack[-1]]. If the event is not there, go on.",
        "Mind when you read stack[-1]: it is a different state before and after a change.",
    ],
)

# 5. Sound the alarm

sound_the_alarm = night_exercise(
    name="sound_the_alarm",
    marks=6,
    variable="watchman",
    kind=Machine,
    rules=Rules(ticks=500, intruders=["small", "small", "big"], patience=None, see_off=6),
    most=12,
    hints=[
        "Start from the lecture's four-state guard, and watch where his night goes wrong.",
        "He loses sight of the big intruder on the way to the bell. What must he remember?",
        "Leave the bell on an event, not after a time. Where is the best place to go next?",
    ],
)

EXERCISES = [trace_the_turret, mend_the_healer, find_the_traps, stack_of_states, sound_the_alarm]
