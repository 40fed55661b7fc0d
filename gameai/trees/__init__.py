"""Decision trees: written by a designer (lecture 01) or learnt from examples (lecture 02)."""

from gameai.trees.examples import Examples, train_test_split
from gameai.trees.information import entropy, gains, information_gain
from gameai.trees.learner import accuracy, first_column, highest_gain, id3, learn
from gameai.trees.online import OnlineLearner
from gameai.trees.pruning import p_value, prune
from gameai.trees.questions import Angle, Ask, Bands, Below, Chance, Flag, Nearer, OneOf, Test
from gameai.trees.reading import read_examples
from gameai.trees.tree import Branch, Leaf, Memory, Tree, expected_tests

__all__ = [
    "Angle",
    "Ask",
    "Bands",
    "Below",
    "Branch",
    "Chance",
    "Examples",
    "Flag",
    "Leaf",
    "Memory",
    "Nearer",
    "OneOf",
    "OnlineLearner",
    "Test",
    "Tree",
    "accuracy",
    "entropy",
    "expected_tests",
    "first_column",
    "gains",
    "highest_gain",
    "id3",
    "information_gain",
    "learn",
    "p_value",
    "prune",
    "read_examples",
    "train_test_split",
]
