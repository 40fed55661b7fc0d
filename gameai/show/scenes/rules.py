"""An inference engine at work, and the proof of one of its facts."""

from gameai._words import count
from gameai.rules import Engine, Proof
from gameai.show import Diagram, Scene, Style, Table
from gameai.show.style import ACTIVE, PENDING

__all__ = ["engine_scene", "proof_scene"]

NEW = Style("green", fill=0.2, mark="+")
GONE = Style("red", fill=0.15, dashed=True, mark="−")
USED = Style("blue", fill=0.15, mark="•")
GIVEN = Style("blue", fill=0.15)
LEGEND = {ACTIVE: "the winner", USED: "a fact that it matched", NEW: "added", GONE: "retracted"}


def engine_scene(engine: Engine, title: str, most: int = 40) -> Scene:
    """Two steps for each firing, up to `most` of them: the choice, and then what it changes."""
    memory = Table(["fact"], "Working memory", 300)
    agenda = Table(["rule, with its bindings"], "Conflict set, best first", 480)
    scene = Scene(title, memory, agenda, legend=LEGEND, rate=0.7)
    fired = 0
    while fired < most and (ready := list(engine.conflict_set)):
        before = list(engine.facts)
        if not (firing := engine.step()):
            break
        fired += 1
        won = [(a.rule, a.bindings) for a in ready].index((firing.rule, firing.bindings))
        agenda.fill(([activation] for activation in ready), {won: ACTIVE})
        used = {n: USED for n, fact in enumerate(before) if fact in firing.facts}
        memory.fill(([fact] for fact in before), used)
        scene.step(f"{len(ready)} ready. The winner is {firing.rule}", str(fired % 10))
        facts = before + [fact for fact in firing.added if fact not in before]
        changed = {n: GONE for n, fact in enumerate(facts) if fact in firing.retracted}
        changed |= {n: NEW for n, fact in enumerate(facts) if fact in firing.added}
        memory.fill(([fact] for fact in facts), changed)
        scene.step(f"Fire {firing}")
    memory.fill([fact] for fact in engine.facts)
    agenda.fill([activation] for activation in engine.conflict_set)
    scene.result = f"{count(fired, 'firing')}, {count(len(engine.facts), 'fact')}"
    end = "The picture stops here" if engine.conflict_set else "No rule is ready, so it stops"
    scene.step(f"{end}, after {count(fired, 'firing')}.")
    scene.still_at = min(2, len(scene.steps) - 1)
    return scene


def proof_scene(proof: Proof, title: str) -> Scene:
    """The conclusion at the top, with arrows down to what it rests on."""
    graph = proof.to_networkx()
    for _, data in graph.nodes(data=True):
        data["label"] += f"\n(rule: {data['rule']})" if data["rule"] else ""
    diagram = Diagram(graph)
    looks = {"given": GIVEN, "negation": PENDING, "test": PENDING}
    diagram.update({n: looks[kind] for n, kind in graph.nodes(data="kind") if kind in looks})
    shown = {looks.get(kind) for _, kind in graph.nodes(data="kind")}
    legend = {GIVEN: "given", PENDING: "a negation or test that held"}
    scene = Scene(title, diagram, legend={look: legend[look] for look in legend if look in shown})
    scene.step("")
    return scene
