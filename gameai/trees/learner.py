"""Growing a tree from examples, after Russell and Norvig's general learner and Quinlan's ID3."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gameai.trees.examples import Examples
from gameai.trees.information import gains
from gameai.trees.questions import Answer, OneOf
from gameai.trees.tree import Branch, Decision, Leaf, Tree

Chooser = Callable[[Examples, Sequence[str]], str]
TIE = 1e-9
MAX_VALUES = 1_000
MAX_DECISIONS = 100


def grow(examples: Examples, attributes: Sequence[str], choose: Chooser, default: Decision) -> Tree:
    """The tree for these examples, asking only about these attributes."""
    if not examples:  # nothing to go on
        return Leaf(default)
    if len(set(examples.decisions)) == 1:  # they all agree
        return Leaf(examples.decisions[0])
    majority = examples.majority
    if not attributes:  # nothing left to ask
        return Leaf(majority)
    best = choose(examples, attributes)
    rest = [attribute for attribute in attributes if attribute != best]
    groups = examples.split_by(best)
    branches = {value: grow(group, rest, choose, majority) for value, group in groups.items()}
    return Branch(OneOf(best, list(groups)), branches, default=majority)


def learn(examples: Examples, choose: Chooser) -> Tree:
    """Grow a tree, letting `choose(examples, attributes)` pick each attribute to test."""
    _require_learnable(examples)

    def checked(group: Examples, attributes: Sequence[str]) -> str:
        if (best := choose(group, tuple(attributes))) not in attributes:
            raise ValueError(f"The chooser must give one of {list(attributes)}, not {best!r}.")
        return best

    return grow(examples, examples.attributes, checked, examples.majority)


def first_column(examples: Examples, attributes: Sequence[str]) -> str:
    """Take the attributes in the order that the table lists them."""
    return attributes[0]


def highest_gain(examples: Examples, attributes: Sequence[str]) -> str:
    """Take the attribute that removes the most doubt. In a tie, the earlier column."""
    gain = gains(examples)
    best = max(gain[attribute] for attribute in attributes)
    return next(attribute for attribute in attributes if gain[attribute] >= best - TIE)


def id3(examples: Examples) -> Tree:
    """Quinlan's ID3: the general learner, always testing the attribute with the highest gain."""
    return learn(examples, highest_gain)


def accuracy(tree: Tree, examples: Examples) -> float:
    """The share of the examples on which the tree makes the same decision."""
    if not examples:
        raise ValueError("There are no examples to measure accuracy on.")
    return sum(bool(tree.decide(row) == row[examples.target]) for row in examples) / len(examples)


class LearningStep(NamedTuple):
    """One node of a learnt tree, with what the learner had in hand when it made it."""

    node: Tree
    path: tuple[tuple[str, Answer], ...]  # the (attribute, value) pairs that lead here
    examples: Examples


def learning_steps(tree: Tree, examples: Examples) -> Iterator[LearningStep]:
    """The nodes of a tree learnt from `examples`, in the order that the learner made them."""
    waiting = [LearningStep(tree, (), examples)]
    while waiting:
        yield (step := waiting.pop())
        if isinstance(step.node, Branch):
            attribute = tested_attribute(step.node)
            groups = step.examples.split_by(attribute)
            for value, child in reversed(list(step.node.branches.items())):
                group = groups.get(value, examples[:0])
                waiting.append(LearningStep(child, (*step.path, (attribute, value)), group))


def tested_attribute(node: Branch) -> str:
    if not isinstance(node.test, OneOf):
        raise TypeError(f"This needs a learnt tree, whose tests are all OneOf, not {node.test!r}.")
    return node.test.attribute


def _require_learnable(examples: Examples) -> None:
    if not isinstance(examples, Examples):
        raise TypeError("Learning needs a table: use Examples(rows) or read_examples(path).")
    if not examples:
        raise ValueError("There are no examples to learn from.")
    if (number := len(examples.values(examples.target))) > MAX_DECISIONS:
        raise ValueError(
            f"{examples.target!r} holds {number:,} different decisions, and the limit is "
            f"{MAX_DECISIONS}. Is it the right column? Name another with target=."
        )
    for name in examples.attributes:
        if (number := len(examples.values(name))) > MAX_VALUES:
            raise ValueError(
                f"{name!r} has {number:,} different values, and the limit is {MAX_VALUES:,}. "
                f"Group them into bands, or leave it out with examples.without({name!r})."
            )
