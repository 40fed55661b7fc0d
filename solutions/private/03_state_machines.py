"""Hidden cases and known wrong answers for sheet 03."""

import networkx as nx

from gameai.conditions import AtLeast, Below, Equals, Flag
from gameai.course import Case, Hidden, Wrong
from gameai.machines import Do, Machine, State, Transition

# 1. Trace the turret

TURRET = {"A": "Scan", "B": "Scan", "C": "Cool", "D": "Cool"}
TURRET["E"] = ["lamp off", "spin up", "spin down", "beep", "lamp on"]

# 2. Mend the healer


def healer_cases(dice):
    for _ in range(25):
        moments, actions, doing, hiding, since = [], [], "follow", 0, 9
        for _ in range(25):
            ally = dice.choice([49, 50, 89, 90, dice.randint(1, 100)])
            mana = dice.choice([9, 10, 59, 60, dice.randint(0, 100)])
            ambush = since > 3 and dice.random() < 0.15  # the orders leave a second one open
            since, hiding = (0, 3) if ambush else (since + 1, hiding - 1)
            if hiding > 0:
                doing = "hide"
            elif doing == "hide" or (doing == "meditate" and mana >= 60):
                doing = "follow"
            if doing == "follow" and ally < 50:
                doing = "heal"
            if doing == "heal":
                doing = "meditate" if mana < 10 else "follow" if ally >= 90 else "heal"
            moments.append((ally, mana, ambush))
            actions.append(doing)
        yield Case(moments, actions)


def healer(enough=90, order=1, alert=("Follow", "Heal", "Meditate")):
    ways_out = [
        Transition("Heal", "Meditate", when=Below("mana", 10)),
        Transition("Heal", "Follow", when=AtLeast("ally_health", enough)),
    ]
    return Machine(
        [State(name, tick=Do(name.lower())) for name in ("Follow", "Heal", "Meditate", "Hide")],
        [
            Transition("Follow", "Heal", when=Below("ally_health", 50)),
            *ways_out[::order],
            Transition("Meditate", "Follow", when=AtLeast("mana", 60)),
            *[Transition(name, "Hide", on="ambush") for name in alert],
            Transition("Hide", "Follow", after=3),
        ],
    )


# 3. Find the traps


def as_graph(table):
    return nx.DiGraph({state: list(row.values()) for state, row in table.items()})


def trap_cases(dice):
    for _ in range(40):
        states = [f"State {n}" for n in range(dice.randint(3, 14))]
        table = {
            state: {event: dice.choice(states) for event in "abc" if dice.random() < 0.55}
            for state in states
        }
        graph, home = as_graph(table), dice.choice(states)
        yield Case((table, home), nx.descendants(graph, home) - nx.ancestors(graph, home))


def only_dead_ends(table, home):
    return {state for state in nx.descendants(as_graph(table), home) if not table[state]}


def even_the_unreachable(table, home):
    return set(table) - nx.ancestors(as_graph(table), home) - {home}


# 4. A stack of states


def stack_machine(go_keeps=False, depth=None, asks_all=False):
    def run_stack(table, start, events):
        stack, log = [start], [f"enter {start}"]
        for event in events:
            rows = [table[state] for state in (stack[::-1] if asks_all else stack[-1:])]
            match next((row[event] for row in rows if event in row), None):
                case ("go", target):
                    log += [f"exit {stack[-1]}", f"enter {target}"]
                    stack = [*(stack if go_keeps else stack[:-1]), target]
                case ("push", target):
                    log += [f"pause {stack[-1]}", f"enter {target}"]
                    stack = [*stack, target][-depth if depth else 0 :]
                case ("pop", _) if len(stack) > 1:
                    log += [f"exit {stack[-1]}", f"resume {stack[-2]}"]
                    stack = stack[:-1]
        return log

    return run_stack


def stack_cases(dice):
    states, events = ["Walk", "Talk", "Shop", "Flee", "Sit"], ["a", "b", "c", "d"]

    def cell():
        kind = dice.choice(["go", "push", "pop"])
        return kind, None if kind == "pop" else dice.choice(states)

    for _ in range(30):
        table = {state: {event: cell() for event in dice.sample(events, 3)} for state in states}
        given = table, dice.choice(states), dice.choices(events, k=30)
        yield Case(given, stack_machine()(*given))


# 5. Sound the alarm


def watchman(*more, on_big="Ring", tick=None):
    jobs = {"On Guard": "patrol", "Fight": "attack", "Run Away": "flee", "Rest": "rest"}
    states = [State(name, tick=Do(action)) for name, action in jobs.items()]
    return Machine(
        [*states, State("Ring", tick=tick or Do("ring bell"))],
        [
            Transition("On Guard", "Fight", when=Equals("enemy", "small")),
            Transition("On Guard", on_big, when=Equals("enemy", "big")),
            Transition("Fight", "On Guard", when=Equals("enemy", "none")),
            Transition("Run Away", "Rest", when=Flag("at_home")),
            Transition("Rest", "On Guard", when=AtLeast("health", 100)),
            *more,
        ],
    )


RETREAT = Transition("Fight", "Run Away", when=Below("health", 30))

HIDDEN = {
    "trace_the_turret": Hidden(
        [
            Wrong(TURRET | {"A": "Fire"}, "no transition for"),
            Wrong(TURRET | {"C": "Sleep"}, "Which wins"),
            Wrong(TURRET | {"D": "Fire"}, "until none is enabled"),
            Wrong(TURRET | {"E": sorted(TURRET["E"])}, "wrong order"),
        ]
    ),
    "mend_the_healer": Hidden(
        [
            Wrong(healer(enough=50), "stops healing"),
            Wrong(healer(order=-1), "both ways out"),
            Wrong(healer(alert=["Follow", "Heal"]), "ignores an ambush"),
        ],
        healer_cases,
    ),
    "find_the_traps": Hidden(
        [Wrong(only_dead_ends, "still no way home"), Wrong(even_the_unreachable, "never reached")],
        trap_cases,
    ),
    "stack_of_states": Hidden(
        [
            Wrong(stack_machine(go_keeps=True), "replaces the top state"),
            Wrong(stack_machine(depth=2), "pile up"),
            Wrong(stack_machine(asks_all=True), "Only the top"),
        ],
        stack_cases,
    ),
    "sound_the_alarm": Hidden(
        [
            Wrong(watchman(RETREAT), "false alarm"),
            Wrong(watchman(RETREAT, on_big="Run Away"), "Only the bell"),
            Wrong(watchman(Transition("Ring", "On Guard", on="bell rung")), "He fell"),
            Wrong(watchman(tick=lambda me: None), "no functions"),
        ],
        lambda dice: [Case(dice.randrange(10**9)) for _ in range(20)],
    ),
}
