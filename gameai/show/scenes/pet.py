"""The pet, as a game: reward it or scold it, and watch its tree change."""

from collections.abc import Callable
from functools import partial

from gameai._words import count
from gameai.show import (
    Board,
    Character,
    Circle,
    Diagram,
    Dot,
    Line,
    Polygon,
    Scene,
    Style,
    Table,
    Text,
)
from gameai.show.scenes.trees import light_path
from gameai.show.shapes import Shape
from gameai.show.style import ACTIVE, FRIEND, WALL
from gameai.worlds.pet import Pet

__all__ = ["pet_scene"]

FUR = Style("purple", fill=0.35, width=1.5)
WOOL = Style("grey", fill=0.15, width=1.5)
THINGS: dict[str, list[Shape]] = {
    "grain": [Line([(8, 1.5), (x, 3.4)], Style("orange", width=2.5)) for x in (7.3, 7.8, 8.2, 8.7)],
    "sheep": [
        *(Line([(x, 1.5), (x, 2)]) for x in (7.8, 8.5)),
        Circle((8.15, 2.6), 0.75, WOOL),
        Circle((7.3, 3), 0.3, WALL),
    ],
    "villager": [
        Polygon([(7.5, 1.5), (8.5, 1.5), (8, 3.2)], FRIEND),
        Circle((8, 3.5), 0.35, FRIEND),
    ],
    "rock": [Polygon([(7.1, 1.5), (7.4, 2.4), (8.2, 2.8), (8.9, 2.1), (9, 1.5)], WALL)],
}


def pet_scene(pet: Pet) -> Scene:
    meadow = Board((0, 0, 10, 8), "The meadow", width=240)
    mind = Diagram(pet.mind.tree.to_networkx(), "Its tree", size=(380, 250))
    lessons = Table([*pet.situation, "should"], "Its newest lessons", width=240)
    scene = Scene("Train the pet", meadow, mind, lessons, legend={ACTIVE: "the path taken"})

    def show(news: str, mark: str = "") -> None:
        seen, tree = pet.situation, pet.mind.tree
        meadow.draw("all", *_meadow(seen, pet.choice))
        mind.replace(tree.to_networkx())
        light_path(mind, tree, tree.explain(seen).steps)
        newest = [[*before.values(), taught] for before, taught in reversed(pet.mind.lessons)][:9]
        lessons.fill(newest)
        scene.result = f"{count(len(pet.mind.lessons), 'lesson')}, {tree.size}"
        situation = f"It is {seen['time']}, its belly is {seen['belly']}"
        scene.step(f"{news} {situation}, and it wants to {pet.choice} the {seen['thing']}.", mark)

    def respond(act: Callable[[], None], news: str, mark: str) -> None:
        act()
        show(news, mark)

    scene.on_key("r", "Reward", partial(respond, pet.reward, "You rewarded it.", "+"))
    scene.on_key("s", "Scold", partial(respond, pet.scold, "You scolded it.", "−"))
    scene.on_key("n", "Say nothing", partial(respond, pet.wander, "It wanders on.", ""))
    show("Reward a choice that you like, and scold one that you do not.")
    return scene


def _meadow(seen: dict[str, str], choice: str) -> list[Shape]:
    day = seen["time"] == "day"
    return [
        Line([(0, 1.5), (10, 1.5)], Style("green", width=2)),
        Character((8.6, 7.1), Style("orange" if day else "grey", fill=0.8 * day), seen["time"]),
        Circle((2.6, 2.7), 1.2, FUR),
        *(
            Polygon([(x - 0.3, 3.75), (x * 1.4 - 1.05, 4.7), (x + 0.3, 3.75)], FUR)
            for x in (2.1, 3.1)
        ),
        *(Dot((x, 3.1), Style(fill=1), size=2) for x in (2.5, 3.2)),
        Circle((2.9, 2.3), 0.3, Style("red", fill=0.8))
        if choice == "eat"
        else Line([(2.5, 2.3), (3.2, 2.3)]),
        Text((2.6, 5.5), f"“{choice}!”", Style(width=3), size=15),
        Text((2.6, 0.8), f"belly {seen['belly']}"),
        *THINGS[seen["thing"]],
        Text((8, 0.8), seen["thing"]),
    ]
