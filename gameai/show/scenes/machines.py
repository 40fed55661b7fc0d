"""State machines: the live diagram, the table, and events fired by hand."""

from collections.abc import Sequence
from functools import partial

from gameai._words import count
from gameai.machines import Machine, transition_table
from gameai.machines.running import Change
from gameai.show import Diagram, Scene, Table
from gameai.show.style import ACTIVE

__all__ = ["events_scene", "machine_diagram", "machine_table"]

LEGEND = {ACTIVE: "the active state, and the transition just taken"}
ROWS_SHOWN = 12


def machine_diagram(machine: Machine, title: str = "", across: bool = False) -> Diagram:
    return Diagram(machine.to_networkx(), title, across)


def light_states(
    diagram: Diagram, machine: Machine, active: Sequence[str], changes: Sequence[Change] = ()
) -> None:
    taken = [change.transition for change in changes if change.transition]
    edges = [(move.source, move.target, machine.transitions.index(move)) for move in taken]
    diagram.update(dict.fromkeys(active, ACTIVE), dict.fromkeys(edges, ACTIVE))


def machine_table(machine: Machine, title: str = "") -> Table:
    header, *rows = transition_table(machine)
    width = sum(20 + 7 * max(map(len, column)) for column in zip(header, *rows, strict=True))
    table = Table(header, title, width=min(width, 880))
    table.fill([cell or "–" for cell in row] for row in rows)
    return table


def events_scene(
    machine: Machine, events: Sequence[str] = (), title: str = "Fire the events"
) -> Scene:
    """A machine after these events, with a button to send each of its events, and one to tick."""
    me, diagram = machine.start(record=True), machine_diagram(machine, "The machine")
    nested = any(state.states for state in machine.states)
    table = Table(["event", "exits", "enters"], "So far", 430) if nested else machine_table(machine)
    scene = Scene(title, diagram, table, legend=LEGEND, rate=0.7)
    rows: list[list[str]] = [["(start)", "", ", ".join(me.active)]]
    log = me.log if me.log is not None else []

    def show(caption: str) -> None:
        light_states(diagram, machine, me.active, log)
        if nested:
            rows.extend([c.why, ", ".join(c.exited), ", ".join(c.entered)] for c in log)
            table.fill(rows[-ROWS_SHOWN:], {min(len(rows), ROWS_SHOWN) - 1: ACTIVE})
        else:
            _, *cells = transition_table(machine)
            lit = {list(machine.paths).index(me.state): ACTIVE}
            table.fill(([cell or "–" for cell in row] for row in cells), lit)
        scene.result = f"in {me.state} after {count(len(scene.steps), 'event')}"
        scene.step(". ".join(map(str, log)) + "." if log else caption)
        log.clear()

    def send(event: str | None) -> None:
        me.tick() if event is None else me.send(event)
        show(f"A tick passes in {me.state}.")

    names = dict.fromkeys(move.on for move in machine.transitions)
    for key, event in zip("1234567890abcdefghijklmnopqrstuvwxyz", names, strict=False):
        scene.on_key(key, event or "tick", partial(send, event))
    show(f"It starts in {me.state}. Press a button to send an event.")
    for event in events:
        send(event)
    return scene
