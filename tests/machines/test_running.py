import cloudpickle
import pytest
from machines.charts import Note, play, random_chart

from gameai.conditions import AllOf, Below, Equals, Flag
from gameai.machines import Do, EndlessLoop, Machine, Send, Set, State, Transition


def noisy(name, *inner):
    return State(name, inner, **{w: Note(f"{w} {name}") for w in ("enter", "tick", "exit")})


def told(me, *events):
    """What the actions noted while these events were handled."""
    me["notes"] = []
    for event in events:
        me.send(event)
    return ", ".join(me["notes"])


def start(states, *moves, **facts):
    return Machine(states, moves).start({"notes": []} | facts, record=True)


GUARD = Machine(
    [State("On Guard", tick=Do("patrol")), State("Fight", tick=Do("attack")), "Run Away"],
    [
        Transition("On Guard", "Fight", when=Equals("enemy", "small")),
        Transition("Fight", "Run Away", when=Below("health", 30)),
        Transition("Run Away", "On Guard", on="escaped"),
    ],
)
TOWER = [noisy("A", noisy("B", noisy("b1"), noisy("C", noisy("c1"), noisy("c2")))), noisy("Out")]


def test_a_brain_turns_observations_into_actions_and_logs_why():
    me = GUARD.start(record=True)
    assert me({"enemy": "none", "health": 100}) == "patrol"
    assert me({"enemy": "small"}) == "attack"
    assert me({"enemy": "none", "health": 22}) is None
    assert me({"events": ["thunder", "escaped", "escaped"]}) == "patrol"
    assert list(map(str, me.log)) == [
        "On Guard → Fight: enemy is small",
        "Fight → Run Away: health 22 is below 30",
        "Run Away → On Guard: escaped",
        "On Guard ignores escaped",
    ]


def test_an_entry_action_finishes_before_the_event_that_it_sends_is_handled():
    b = State("B", enter=[Send("on"), Note("B is ready")], exit=Note("exit B"))
    me = start(["A", b, noisy("C")], Transition("A", "B", on="go"), Transition("B", "C", on="on"))
    assert told(me, "go") == "B is ready, exit B, enter C"


def test_sent_events_wait_their_turn():
    me = start(
        [State("A", exit=Send("first")), State("B", enter=Send("second")), "C", "D"],
        Transition("A", "B", on="go"),
        Transition("B", "C", on="first"),
        Transition("C", "D", on="second"),
    )
    me.send("go")
    assert [change.after for change in me.log] == ["B", "C", "D"]


def test_an_event_from_an_action_goes_before_the_next_from_outside():
    me = start(
        ["A", State("B", enter=Send("ready")), "C", "D"],
        Transition("A", "B", on="go"),
        Transition("B", "C", on="ready"),
        Transition("C", "D", on="go"),
    )
    me({"events": ["go", "go"]})
    assert [change.after for change in me.log] == ["B", "C", "D"]


def test_an_event_from_a_tick_action_waits_for_the_other_tick_actions():
    me = start(
        [State("A", tick=[Send("go"), Note("done")]), noisy("B")], Transition("A", "B", on="go")
    )
    me.tick()
    assert me["notes"] == ["done", "enter B"]


def test_an_unhandled_event_is_dropped_and_not_kept_for_later():
    me = start(["A", "B", "C"], Transition("A", "B", on="one"), Transition("B", "C", on="two"))
    told(me, "two", "one")
    assert me.state == "B" and me.log[0].transition is None


def test_an_unknown_event_is_an_error_unless_it_was_declared():
    with pytest.raises(ValueError, match=r"'escape'\. Did you mean 'escaped'"):
        GUARD.start().send("escape")
    me = Machine(["A"], [], events=["noise"]).start(record=True)
    me.send("noise")
    assert str(me.log[0]) == "A ignores noise"


def test_one_bare_event_in_an_observation_is_not_read_letter_by_letter():
    with pytest.raises(TypeError, match=r"write \['escaped'\]"):
        GUARD.start()({"enemy": "none", "events": "escaped"})


@pytest.mark.parametrize(("first", "inner", "end"), [(1, 1, "B"), (0, 1, "C"), (0, 0, "D")])
def test_an_inner_transition_wins_and_then_the_first_listed(first, inner, end):
    me = start(
        [State("Outer", ["A"]), "B", "C", "D"],
        Transition("Outer", "D", on="go"),
        Transition("A", "B", on="go", when=Flag("first")),
        Transition("A", "C", on="go", when=Flag("inner")),
        first=first,
        inner=inner,
    )
    me.send("go")
    assert me.state == end


def test_polled_transitions_wait_for_the_first_step_and_then_go_before_events():
    me = start(["A", "B", "C"], Transition("A", "C", on="go"), Transition("A", "B"))
    assert me.state == "A"
    me.send("go")
    assert list(map(str, me.log)) == ["A → B: at once", "B ignores go"]


@pytest.mark.parametrize(
    ("states", "moves", "loop"),
    [
        (["S", "B", "A"], ["SB", "BA", "AB"], "A → B → A"),
        (["A"], ["AA"], "A → A"),
        (["S", State("A", enter=Send("noise")), "B"], ["SA", "AB", "BA"], "A → B → A"),
    ],
)
def test_an_endless_chain_names_its_loop(states, moves, loop):
    me = Machine(states, [Transition(*move) for move in moves], events=["noise"]).start()
    with pytest.raises(EndlessLoop, match=rf"settling: {loop}\. "):
        me.tick()


def test_a_loop_of_events_is_named_without_the_events_that_were_ignored():
    states = ["S", *(State(name, enter=[Send("noise"), Send("go")]) for name in "AB")]
    moves = [Transition(*move, on="go") for move in ["SA", "AB", "BA"]]
    with pytest.raises(EndlessLoop, match=r"settling: A → B → A\. "):
        Machine(states, moves, events=["noise"]).start().send("go")


def test_a_long_loop_is_not_passed_off_as_a_short_one():
    names = [f"s{n}" for n in range(150)]
    me = start(names, *(Transition(names[n - 1], names[n]) for n in range(150)))
    with pytest.raises(EndlessLoop, match=r"settling: … → s92 → s93 .* s101 → …"):
        me.tick()


def test_a_thousand_steps_may_follow_one_another_and_outside_events_do_not_count():
    names = [f"s{n}" for n in range(1_001)]
    me = start(names, *map(Transition, names, names[1:]))
    me.tick()
    assert me.state == "s1000"
    me = start(["A"], Transition("A", "A", on="step"))
    me({"events": ["step"] * 3_000})
    assert len(me.log) == 3_000


def test_a_timeout_allows_so_many_ticks_and_restarts_on_entry():
    me = start(
        [State("Look", tick=Do("look")), State("Rest", tick=Do("rest"))],
        Transition("Look", "Rest", after=3),
        Transition("Rest", "Look", after=1),
        Transition("Look", "Look", on="noise"),
    )
    assert [me({}) for _ in range(6)] == ["look"] * 3 + ["rest"] + ["look"] * 2
    me.send("noise")
    assert [me({}) for _ in range(4)] == ["look"] * 3 + ["rest"]
    assert str(me.log[0]) == "Look → Rest: 3 ticks in Look"


def test_the_clock_of_a_superstate_runs_on_while_its_children_change():
    me = start(
        [State("Search", [State(name, tick=Do(name)) for name in "LR"]), State("X", tick=Do("X"))],
        Transition("L", "R", after=2),
        Transition("R", "L", after=2),
        Transition("Search", "X", after=5),
    )
    assert "".join(me({}) for _ in range(6)) == "LLRRLX"


def test_a_transition_with_an_event_a_timeout_and_a_guard_needs_all_three():
    me = start(["A", "B"], Transition("A", "B", on="go", after=1, when=Flag("ok")), ok=True)
    me.send("go")
    me({"ok": False})
    me.send("go")
    me({"ok": True})
    assert me.state == "A"
    me.send("go")
    assert str(me.log[-1]) == "A → B: go, and 1 tick in A, and ok is True"


def test_setup_entries_and_ticks_run_from_the_outside_in():
    me = Machine(TOWER, [], setup=Note("setup")).start({"notes": []})
    me.tick()
    assert ", ".join(me["notes"]) == "setup, enter A, enter B, enter b1, tick A, tick B, tick b1"
    assert repr(me).startswith("Run(in A / B / b1, {")


@pytest.mark.parametrize(
    ("source", "target", "order"),
    [
        ("b1", "Out", "exit b1, exit B, exit A, do, enter Out"),
        ("b1", "c2", "exit b1, do, enter C, enter c2"),
        ("b1", "b1", "exit b1, do, enter b1"),
        ("b1", "B", "exit b1, exit B, do, enter B, enter b1"),
        ("B", "C", "exit b1, exit B, do, enter B, enter C, enter c1"),
    ],
)
def test_exits_run_outwards_then_the_transition_then_entries_inwards(source, target, order):
    me = start(TOWER, Transition(source, target, on="go", do=Note("do")))
    assert told(me, "go") == order
    exited, entered = me.log[0].exited, me.log[0].entered
    assert (
        ", ".join([*(f"exit {s}" for s in exited), "do", *(f"enter {s}" for s in entered)]) == order
    )


@pytest.mark.parametrize(
    ("target", "history", "end"),
    [
        ("A", None, "b1"),
        ("A", "shallow", "b1"),
        ("A", "deep", "c2"),
        ("B", "shallow", "c1"),
        ("B", "deep", "c2"),
        ("C", "shallow", "c2"),
    ],
)
def test_shallow_history_resumes_one_level_and_deep_history_all(target, history, end):
    me = start(
        TOWER,
        Transition("b1", "c2", on="in"),
        Transition("A", "Out", on="out"),
        Transition("Out", target, on="back", history=history),
    )
    told(me, "in", "out")
    assert told(me, "back") == ", ".join(["exit Out", *(f"enter {s}" for s in me.active)])
    assert me.state == end


@pytest.mark.parametrize("history", ["shallow", "deep"])
def test_history_starts_in_the_first_state_when_there_is_none_yet(history):
    me = start(TOWER[::-1], Transition("Out", "A", on="go", history=history))
    me.send("go")
    assert me.active == ("A", "B", "b1")


def test_characters_share_no_state_history_clock_or_list():
    machine = Machine(
        [State("In", ["A", "B"]), "Out"],
        [
            Transition("A", "B", after=1),
            Transition("In", "Out", on="out"),
            Transition("Out", "In", on="in", history="deep"),
        ],
        setup=Set("bag", []),
    )
    ann, bob = machine.start(), machine.start()
    ann["bag"].append("key")
    ann.tick()
    ann.tick()
    for event in ("out", "in"):
        told(bob, event)
        told(ann, event)
    assert (ann.state, bob.state, bob["bag"]) == ("B", "A", [])


@pytest.mark.parametrize("when", ["tick", "exit"])
def test_a_character_can_carry_on_after_an_action_fails(when):
    def trip(me):
        if me.pop("clumsy", False):
            me.send("stale")
            raise ZeroDivisionError

    me = start(
        [State("A", **{when: trip}), "B", "C"],
        Transition("A", "B", on="go"),
        Transition("A", "C", on="stale"),
        clumsy=True,
    )
    with pytest.raises(ZeroDivisionError):
        me.tick() if when == "tick" else me.send("go")
    me.send("go")
    assert me.state == "B"


def test_an_action_cannot_tick_its_own_machine():
    with pytest.raises(RuntimeError, match="cannot tick"):
        start([State("A", tick=lambda me: me.tick())]).tick()


def test_recording_changes_nothing_and_calls_no_condition_twice():
    for seed in range(30):
        chart = random_chart(seed)
        assert list(play(chart, seed)) == list(play(chart, seed, record=True))

    def lucky(me):
        return me["rolls"].pop()

    me = start(["A", "B"], Transition("A", "B", when=AllOf(Flag("up"), lucky)))
    me({"up": True, "rolls": [False, True]})
    assert me["rolls"] == [False] and str(me.log[0]) == "A → B: up and lucky? yes"


def test_machines_and_characters_survive_pickling():
    for seed in range(30):
        chart = random_chart(seed)
        twin = cloudpickle.loads(cloudpickle.dumps(chart))
        assert list(play(twin, seed)) == list(play(chart, seed))
    me = start(
        TOWER,
        Transition("b1", "c2", on="in"),
        Transition("A", "Out", on="out"),
        Transition("Out", "A", after=2, when=lambda me: True, history="deep"),
    )
    told(me, "in", "out")
    me.tick()
    twin = cloudpickle.loads(cloudpickle.dumps(me))
    assert [(twin.tick(), twin.state)[1] for _ in range(2)] == ["Out", "c2"]
    assert me.state == "Out"


def nested(depth):
    state = State("s1")
    for level in range(2, depth + 1):
        state = State(f"s{level}", [state])
    return [state]


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Machine([], []), "at least one state"),
        (lambda: Machine("AB", []), "States go in a list"),
        (lambda: Machine(["A", State("B", ["A"])], []), "Two states are named 'A'"),
        (lambda: Machine(["Run Away"], [Transition("Run Away", "Run away")]), "mean 'Run Away'"),
        (lambda: Machine(["A"], [Transition("B", "A")]), "unknown state, 'B'"),
        (lambda: Machine(["A"], [("A", "A")]), "Expected Transition"),
        (lambda: Machine(["A"], [Transition("A", "A", history="deep")]), "only a superstate"),
        (lambda: Machine([State("A", exit=Send("og"))], []), "on the event 'og'"),
        (lambda: Machine(["A"], [], events="alarm"), "Events go in a list"),
        (lambda: Machine(["A"], [], events=[None]), "An event must be some text"),
        (lambda: Machine(nested(101), []), "100 deep"),
        (lambda: Machine(map(str, range(10_001)), []), "10,000 states"),
        (lambda: State(""), "name must be some text"),
        (lambda: State("A", Do("patrol")), "as in tick="),
        (lambda: State("A", tick="patrol"), r"or Do\('patrol'\)"),
        (lambda: State("A", tick=Do), "is not an action"),
        (lambda: Transition(State("A"), "B"), "source must be some text"),
        (lambda: Transition("A", "B", on=Flag("x")), "a condition goes in when="),
        (lambda: Transition("A", "B", when="x"), "A condition is a test"),
        (lambda: Transition("A", "B", after=0), "1 or more"),
        (lambda: Transition("A", "B", after=1.5), "whole number"),
        (lambda: Transition("A", "B", history=True), "'shallow' or 'deep'"),
        (lambda: Set(1, 2), "key to Set"),
        (lambda: Send(None), "event to Send"),
    ],
)
def test_mistakes_are_caught_when_a_machine_is_built(build, message):
    with pytest.raises((TypeError, ValueError), match=message):
        build()


def test_a_machine_may_be_as_large_as_the_limits():
    assert len(Machine(nested(100), []).start().active) == 100
    assert repr(Machine(map(str, range(10_000)), [])) == "Machine(10,000 states, 0 transitions)"


@pytest.mark.parametrize("part", [GUARD, GUARD.states[0], GUARD.transitions[0]])
def test_a_definition_cannot_be_changed(part):
    with pytest.raises(AttributeError):
        part.states = ()
