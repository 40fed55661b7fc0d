"""Random systems, run here and by scikit-fuzzy."""

from random import Random

import numpy as np
import pytest
from fuzzy.systems import THEIR_METHODS, twin_systems
from support import peer

from gameai.fuzzy import bell

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:skfuzzy")
STEP = 0.2  # between samples of an output that runs from 0 to 100
# Both count the highest samples, but scikit-fuzzy adds one wherever any term is clipped.
TOLERANCE = {"centroid": STEP / 10, "mean of maximum": 5 * STEP}


@pytest.mark.parametrize("method", THEIR_METHODS)
def test_random_systems_agree(method):
    dice, fired = Random(method), 0
    for _ in range(20):
        ours, theirs = twin_systems(dice, method)
        for _ in range(5):
            facts = {name: dice.uniform(-5, 105) for name in "abc"}
            if (value := ours(facts)) == -1:  # scikit-fuzzy finds a maximum even in a flat 0
                assert theirs(facts) in (-1, 0, pytest.approx(50), 100)
            else:
                fired += 1
                assert value == pytest.approx(theirs(facts), abs=TOLERANCE.get(method, STEP))
    assert fired > 80


def test_the_bell_is_the_generalised_bell_of_slope_two():
    xs = np.linspace(-10, 30, 81)
    assert bell(5, 3)(xs) == pytest.approx(peer("skfuzzy").gbellmf(xs, 3, 2, 5))
