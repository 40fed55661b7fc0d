"""Hidden cases and known wrong answers for sheet 04."""

from copy import deepcopy

from gameai.conditions import AllOf, AtLeast, Below, Equals
from gameai.course import Case, Hidden, Wrong
from gameai.machines import Do, Machine, State, Transition

# 1. Trace the dragon

DRAGON = {
    "bored": (["Bite", "Ground"], ["Air", "Circle"]),
    "spell": (["Dive", "Air", "Awake"], ["Asleep"]),
    "noise": (["Asleep"], ["Awake", "Air", "Circle"]),
    "first arrow": (["Dive", "Air"], ["Ground", "Bite"]),
    "second arrow": (["Bite", "Ground", "Awake"], ["Awake", "Air", "Circle"]),
}

# 2. Mend the baker

STEPS = ["Mix", "Knead", "Rise", "Oven"]


def baker_cases(dice):
    for _ in range(20):
        events = dice.choices(["next", "customer", "served", "fire", "out"], [4, 2, 3, 1, 3], k=40)
        step, away, states = 0, None, []
        for event in events:
            if event == "fire":
                step, away = 0, "Douse"
            elif (away, event) in (("Douse", "out"), ("Serve", "served")):
                away = None
            elif not away and event == "next":
                step = (step + 1) % 4
            elif not away and event == "customer" and STEPS[step] != "Oven":
                away = "Serve"
            states.append(away or STEPS[step])
        yield Case(events, states)


def baker(history="deep", burns="Open", after_fire=None, called_from=("Prepare", "Rise")):
    work = State("Work", [State("Prepare", STEPS[:2]), State("Bake", STEPS[2:])])
    return Machine(
        [State("Open", [work, "Serve"]), "Douse"],
        [
            *[Transition(STEPS[n - 1], STEPS[n], on="next") for n in range(4)],
            *[Transition(state, "Serve", on="customer") for state in called_from],
            Transition("Serve", "Work", on="served", history=history),
            Transition(burns, "Douse", on="fire"),
            Transition("Douse", "Open", on="out", history=after_fire),
        ],
    )


# 3. Local transitions


def random_parents(dice):
    parent = {}
    for name in dice.sample("ABCDEFGHIJKL", dice.randint(5, 12)):
        parent[name] = dice.choice([None, *parent, *list(parent)[-2:]])
    return parent


def path(parent, state):
    return [] if state is None else [*path(parent, parent[state]), state]


def router(from_active=False, always_local=False, inwards=1):
    def route(parent, active, source, target, local):
        old, new = path(parent, active), path(parent, target)
        outer = path(parent, active if from_active else source)
        kept = sum(a == b for a, b in zip(outer[:-1], new[:-1], strict=False))
        if local and (always_local or source in new[:-1]):
            kept = len(path(parent, source))
        return old[kept:][::-1], new[kept:][::inwards]

    return route


def route_cases(dice):
    for _ in range(80):
        parent = random_parents(dice)
        active, target = dice.choices([s for s in parent if s not in parent.values()], k=2)
        given = parent, active, dice.choice(path(parent, active)), target, dice.random() < 0.5
        yield Case(given, router()(*given))


# 4. Lift the shared arrows


def lifter(passes=12, any_target=False):
    def lift(children, table):
        parent = dict.fromkeys(table) | {c: box for box in children for c in children[box]}
        for box in list(children) * passes:
            shared = set.intersection(*(set(table[child].items()) for child in children[box]))
            for event, target in shared:
                if any_target or box not in path(parent, target):
                    table[box][event] = target
                    for child in children[box]:
                        del table[child][event]
        return table

    return lift


def lift_cases(dice):
    for _ in range(50):
        parent = random_parents(dice)
        states = sorted(parent)
        children = {box: [s for s in states if parent[s] == box] for box in states}
        children = {box: inner for box, inner in children.items() if inner}
        usual = {event: dice.choice(states) for event in "xyz"}
        table = {
            state: {
                event: target if dice.random() < 0.9 else dice.choice(states)
                for event, target in usual.items()
                if state not in children and dice.random() < 0.9
            }
            for state in states
        }
        yield Case((children, table), lifter()(children, deepcopy(table)))


# 5. The lamplighter


def lamplighter(history="shallow", fresh=80, peckish=45):
    lamps = [State(f"Lamp {n}", tick=Do(f"tend lamp {n}")) for n in (1, 2, 3, 4)]
    breaks = {
        "attack": (
            AllOf(Equals("enemy", "small"), AtLeast("health", fresh)),
            Equals("enemy", "none"),
        ),
        "eat": (AtLeast("hunger", peckish), Below("hunger", 5)),
        "rest": (Below("health", 55), AtLeast("health", 100)),
    }
    moves = [
        Transition(f"Lamp {n}", f"Lamp {n % 4 + 1}", when=Equals("tended", n)) for n in (1, 2, 3, 4)
    ]
    for job, (start, stop) in breaks.items():
        moves.append(Transition("Round", job, when=start))
        moves.append(Transition(job, "Round", when=stop, history=history))
    return Machine([State("Round", lamps), *[State(job, tick=Do(job)) for job in breaks]], moves)


HIDDEN = {
    "trace_the_dragon": Hidden(
        [
            Wrong(DRAGON | {"noise": (["Asleep"], ["Awake", "Air", "Dive"])}, "one level"),
            Wrong(DRAGON | {"bored": (["Ground", "Bite"], ["Air", "Circle"])}, "wrong order"),
            Wrong(DRAGON | {"second arrow": DRAGON["bored"]}, "around itself"),
        ]
    ),
    "mend_the_baker": Hidden(
        [
            Wrong(baker(history="shallow"), "very step"),
            Wrong(baker(after_fire="deep"), "again from Mix"),
            Wrong(baker(burns="Work"), "at the counter"),
            Wrong(baker(called_from=["Work"]), "stay at the Oven"),
            Wrong(baker(called_from=["Prepare"]), "leave Rise"),
        ],
        baker_cases,
    ),
    "local_transitions": Hidden(
        [
            Wrong(router(inwards=-1), "outermost first"),
            Wrong(router(from_active=True), "depends on the source"),
            Wrong(router(always_local=True), "unless the target is inside"),
        ],
        route_cases,
    ),
    "lift_the_arrows": Hidden(
        [Wrong(lifter(passes=1), "more than once"), Wrong(lifter(any_target=True), "outside")],
        lift_cases,
    ),
    "the_lamplighter": Hidden(
        [
            Wrong(lamplighter(history=None), "lost his place"),
            Wrong(lamplighter(fresh=1), "lamps still to tend"),
            Wrong(lamplighter(peckish=99), "starved"),
            Wrong(lamplighter(fresh=101), "enough intruders"),
        ],
        lambda dice: [Case(dice.randrange(10**9)) for _ in range(20)],
    ),
}
