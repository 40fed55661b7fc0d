"""Random statecharts, run here and by sismic."""

from collections import Counter

import pytest
from machines.charts import FLAGS, play, random_chart, random_inputs
from support import peer

from gameai.machines import Machine, State, Transition

CHARTS = 600


def translate(chart, ranked=True):
    """The same chart in sismic's terms, with history as pseudo-states."""
    model = peer("sismic.model")
    theirs = model.Statechart("chart")
    theirs.add_state(model.CompoundState("root", initial=chart.states[0].name), None)

    def code(notes):
        return "\n".join(
            f"notes.append({note.text!r})" + f"; send({note.event!r})" * bool(note.event)
            for note in notes
        )

    for name, (*outer, state) in chart.paths.items():
        parent = outer[-1].name if outer else "root"
        actions = {"on_entry": code(state.enter), "on_exit": code(state.exit)}
        if not state.states:
            theirs.add_state(model.BasicState(name, **actions), parent)
            continue
        first = state.states[0].name
        theirs.add_state(model.CompoundState(name, initial=first, **actions), parent)
        theirs.add_state(model.ShallowHistoryState(f"{name} shallow", memory=first), name)
        theirs.add_state(model.DeepHistoryState(f"{name} deep", memory=first), name)
    for number, move in enumerate(chart.transitions):
        guards = [move.when.attribute] if move.when is not None else []
        guards += [f"after({move.after})"] if move.after else []
        theirs.add_transition(
            model.Transition(
                move.source,
                f"{move.target} {move.history}" if move.history else move.target,
                event=move.on,
                guard=" and ".join(guards) or None,
                action=code(move.do),
                priority=-number if ranked else 0,
            )
        )
    return peer("sismic.interpreter").Interpreter(theirs, initial_context={"notes": []})


def their_play(chart, seed):
    """As `play`. sismic has no tick actions, so they are run here between its steps."""
    them = translate(chart)
    facts = them.context

    def settle():
        them.execute(max_steps=1_000)
        notes, facts["notes"] = facts["notes"], []
        return notes, tuple(them.configuration[1:])

    facts.update(dict.fromkeys(FLAGS, False))
    yield settle()
    for flags, event in random_inputs(seed):
        facts.update(flags)
        if event:
            them.queue(event)
            yield settle()
            continue
        notes, active = settle()
        ticks = [note for name in active for note in chart.paths[name][-1].tick]
        them.clock.time += 1
        sent = [peer("sismic.model").InternalEvent(note.event) for note in ticks if note.event]
        later, active = (them.queue(*sent), settle())[1] if sent else ([], active)
        yield [*notes, *(note.text for note in ticks), *later], active


def resumes_from_inside(chart, move):
    return move.history and chart.paths[move.target][-1] in chart.paths[move.source][:-1]


def test_random_charts_agree_on_active_states_and_the_order_of_every_action():
    seen = Counter()
    for seed in range(CHARTS):
        chart = random_chart(seed)
        moves = [move for move in chart.transitions if not resumes_from_inside(chart, move)]
        chart = Machine(chart.states, moves, events=chart.events)
        kinds = {move.do[0].text: move.history for move in moves}
        theirs = their_play(chart, seed)
        for step, (notes, active) in enumerate(play(chart, seed)):
            if notes == "endless":
                break
            assert (notes, active) == next(theirs), f"seed {seed}, step {step}"
            seen.update(["step", *(kinds[note] for note in notes if note in kinds)])
    assert seen["step"] > 12_000 and min(seen["shallow"], seen["deep"], seen[None]) > 500


def test_two_enabled_transitions_are_an_error_only_in_sismic():
    chart = Machine(["A", "B", "C"], [Transition("A", "B", on="go"), Transition("A", "C", on="go")])
    me = chart.start()
    me.send("go")
    assert me.state == "B"
    with pytest.raises(peer("sismic.exceptions").NonDeterminismError):
        translate(chart, ranked=False).queue("go").execute()


def test_only_sismic_polls_at_the_start():
    chart = Machine(["A", "B"], [Transition("A", "B")])
    them = translate(chart)
    them.execute()
    assert (chart.start().state, them.configuration[-1]) == ("A", "B")


def test_history_from_inside_a_superstate_leaves_it_here_but_not_in_sismic():
    chart = Machine(
        [State("Outer", ["A", "B"])],
        [Transition("A", "B", on="next"), Transition("B", "Outer", on="back", history="deep")],
    )
    me, them = chart.start(record=True), translate(chart)
    me.send("next")
    me.send("back")
    steps = them.queue("next", "back").execute()
    assert (me.state, me.log[-1].exited) == ("B", ("B", "Outer"))
    assert them.configuration[-1] == "A" and "Outer" not in steps[-1].exited_states
