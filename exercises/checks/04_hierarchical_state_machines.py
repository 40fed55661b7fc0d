"""Public checks and hints for sheet 04."""

from gameai.course import Case, Exercise, Fault, brief, by_hand, compare, night_exercise, one_point
from gameai.machines import Machine, State, Transition
from gameai.worlds.guard import Rules

# 1. Trace the dragon

DRAGON = Machine(
    [
        State("Awake", [State("Ground", ["Prowl", "Bite"]), State("Air", ["Circle", "Dive"])]),
        "Asleep",
    ],
    [
        Transition("Prowl", "Bite", on="prey"),
        Transition("Circle", "Dive", on="prey"),
        Transition("Awake", "Air", on="arrow"),
        Transition("Ground", "Air", on="bored"),
        Transition("Dive", "Bite", on="arrow"),
        Transition("Awake", "Asleep", on="spell"),
        Transition("Asleep", "Awake", on="noise", history="shallow"),
    ],
)
EVENTS = ["prey", "bored", "prey", "spell", "noise", "prey", "arrow", "arrow"]
PARTS = {  # which event it is, and what to think about
    "bored": (1, "Which state lies around both ends? And entering a box goes on to a child."),
    "spell": (3, "Where is she after the second prey? Every active state must be exited."),
    "noise": (4, "Enter every box on the way in. Shallow history remembers one level only."),
    "first arrow": (6, "Two active states have a transition for this event. Which is asked first?"),
    "second arrow": (7, "Whose transition is it this time? A state does not lie around itself."),
}


def judge_dragon(case, got):
    me, (index, advice) = DRAGON.start(record=True), PARTS[case.given]
    for event in EVENTS[: index + 1]:
        me.send(event)
    right = [list(me.log[-1].exited), list(me.log[-1].entered)]
    if any(isinstance(names, str) for names in got):
        return Fault("Give two lists, even where a list holds only one state.", got=brief(got))
    exits, entries = ([name.strip().title() for name in names] for names in got)
    if [exits, entries] == right:
        return None
    if [sorted(exits), sorted(entries)] == [sorted(names) for names in right]:
        advice = "Those are the right states, in the wrong order."
    return Fault(advice, got=brief(got))


trace_the_dragon = by_hand(
    name="trace_the_dragon",
    marks=3,
    variable="dragon",
    judge=judge_dragon,
    parts=PARTS,
    hints=[
        "Write down all of her active states after each of the eight events.",
        "For each event, ask the innermost active state first, and then work outwards.",
        "The states that are kept lie around both the source and the target of the arrow.",
    ],
)

# 2. Mend the baker


def run_baker(machine, events):
    if not isinstance(machine, Machine):
        raise TypeError(f"This needs a Machine, but has {type(machine).__name__}.")
    me, states = machine.start(), []
    for event in events:
        me.send(event)
        states.append(me.state)
    return states


def baker_case(events, states, mistake):
    return Case(events.split(), states.split(), f"the events {events.split()}", point=mistake)


mend_the_baker = Exercise(
    name="mend_the_baker",
    marks=3,
    variable="baker",
    run=run_baker,
    cases=[
        baker_case("next next next next", "Knead Rise Oven Mix", "His steps are out of order."),
        baker_case("customer served", "Serve Mix", "A customer must call him away from Mix."),
        baker_case(
            "next customer served",
            "Knead Serve Knead",
            "After serving, he must go back to the very step that he left.",
        ),
        baker_case(
            "next next customer served",
            "Knead Rise Serve Rise",
            "He must leave Rise for a customer, and then go back to it.",
        ),
        baker_case(
            "next next next customer",
            "Knead Rise Oven Oven",
            "He must stay at the Oven when a customer comes.",
        ),
        baker_case(
            "next fire out",
            "Knead Douse Mix",
            "After a fire he starts again from Mix, wherever he was.",
        ),
        baker_case("customer fire out", "Serve Douse Mix", "A fire counts at the counter too."),
        baker_case("fire customer", "Douse Douse", "A customer calls him only from his work."),
    ],
    hints=[
        "Try each of his orders with the player's buttons, from several different steps.",
        "Each of the two arrows back has a history. How much should each remember?",
        "A child can make an exception to its parent's rule. Where could its arrow lead?",
    ],
)

# 3. Local transitions

PARENT = {"Duty": None, "Patrol": "Duty", "Walk": "Patrol", "Pause": "Patrol", "Fight": "Duty"}
PARENT |= {"Close In": "Fight", "Strike": "Fight", "Sleep": None}


def route_case(active, source, target, local, exits, entries, mistake):
    given = PARENT, active, source, target, local
    about = f"{active=}, {source=}, {target=}, {local=}, with\nparent={PARENT}"
    return Case(
        given,
        (exits.split(", "), entries.split(", ")),
        about,
        point=one_point(mistake),
    )


def judge_route(case, got):
    fault = compare(case, got)
    if fault and got is not None and list(map(sorted, got)) == list(map(sorted, case.expected)):
        mistake = "Exits run innermost first, and entries outermost first."
        return Fault(mistake, fault.expected, fault.got)
    return fault


AROUND_BOTH = "Keep the states around both ends. Exit and enter all the others."
local_transitions = Exercise(
    name="local_transitions",
    marks=4,
    variable="route",
    run=lambda answer, given: answer(*given),
    judge=judge_route,
    cases=[
        route_case("Walk", "Walk", "Pause", False, "Walk", "Pause", AROUND_BOTH),
        route_case("Walk", "Walk", "Strike", False, "Walk, Patrol", "Fight, Strike", AROUND_BOTH),
        route_case("Sleep", "Sleep", "Walk", False, "Sleep", "Duty, Patrol, Walk", AROUND_BOTH),
        route_case(
            *("Walk", "Duty", "Sleep", False, "Walk, Patrol, Duty", "Sleep"),
            "The exits start from the active state, even if the arrow starts from a box.",
        ),
        route_case(
            *("Walk", "Walk", "Walk", False, "Walk", "Walk"),
            "A state does not lie around itself, so it is exited and entered again.",
        ),
        route_case(
            *("Strike", "Fight", "Close In", False, "Strike, Fight", "Fight, Close In"),
            "What is kept depends on the source, and not on the active state.",
        ),
        route_case(
            *("Strike", "Fight", "Close In", True, "Strike", "Close In"),
            "A local transition stays inside its source.",
        ),
        route_case(
            *("Strike", "Duty", "Close In", True, "Strike, Fight", "Fight, Close In"),
            "A local transition keeps its source, but still exits everything inside it.",
        ),
        route_case(
            *("Walk", "Patrol", "Strike", True, "Walk, Patrol", "Fight, Strike"),
            "Being local changes nothing unless the target is inside the source.",
        ),
        route_case(
            *("Walk", "Walk", "Walk", True, "Walk", "Walk"),
            "A state is not inside itself, so being local changes nothing here.",
        ),
    ],
    hints=[
        "Write a helper that lists the superstates around a state, by following parent up to None.",
        "Work out which states are kept. Only that step depends on local.",
        "Walking up from a state gives the innermost first. Which list wants the opposite?",
    ],
)

# 4. Lift the shared arrows


def lift_case(children, before, after, mistake):
    """Arrows are written `"A x F"`: from A, on the event x, to F."""
    states = dict.fromkeys([*children, *"".join(children.values()), "F", "G"])

    def table(arrows):
        arrows = [arrow.split() for arrow in arrows.split(",")]
        return {state: {e: to for source, e, to in arrows if source == state} for state in states}

    given = {box: list(inner) for box, inner in children.items()}, table(before)
    about = f"\nchildren = {given[0]}\ntable = {given[1]}"
    return Case(given, table(after or before), about, point=one_point(mistake))


BOX, NESTED = {"P": "AB"}, {"Q": "PC", "P": "AB"}
lift_the_arrows = Exercise(
    name="lift_the_arrows",
    marks=4,
    variable="lift",
    run=lambda answer, given: answer(*given),
    cases=[
        lift_case(BOX, "A x F, B x F", "P x F", "An arrow that all children share moves up."),
        lift_case(BOX, "A x F", "", "Lift an arrow only if every child has it."),
        lift_case(BOX, "A x F, B x G", "", "The targets must match, as well as the events."),
        lift_case(BOX, "A x F, B x F, A y G, B y G", "P x F, P y G", "Lift every shared arrow."),
        lift_case(BOX, "A x B, B x B", "", "The target must be outside the superstate."),
        lift_case(BOX, "A x P, B x P", "", "A superstate is not outside itself."),
        lift_case(BOX, "P x G, A x F, B x F", "P x F", "Replace the superstate's own arrow."),
        lift_case(NESTED, "A x F, B x F, C x F", "Q x F", "An arrow can be lifted more than once."),
        lift_case(NESTED, "P x A, C x A", "", "A child's child is inside the superstate too."),
        lift_case(
            {"R": "QD", "P": "AB", "Q": "PC"},
            "A x F, B x F, C x F, D x F",
            "R x F",
            "An arrow can be lifted more than once, whatever order the superstates are listed in.",
        ),
    ],
    hints=[
        "First write a helper that says whether a state is inside a box, at any depth.",
        "Only the first child's arrows can be shared by all. Loop over a copy: list(row.items()).",
        "Lifting in an inner box can make lifting possible in the box around it.",
    ],
)

# 5. The lamplighter

the_lamplighter = night_exercise(
    name="the_lamplighter",
    marks=6,
    variable="lamplighter",
    kind=Machine,
    rules=Rules(ticks=500, intruders=["small"], patience=None, appetite=1, lamps=16, see_off=2),
    most=12,
    hints=[
        "Get the four lamps going round first. Then add one interruption at a time.",
        "Put the lamps in a box. What must a transition back to the box ask for?",
        "If he spends the night fighting and resting, make him choosier about when he fights.",
    ],
)

EXERCISES = [trace_the_dragon, mend_the_baker, local_transitions, lift_the_arrows, the_lamplighter]
