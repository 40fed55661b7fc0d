"""ID3 against scikit-learn, each starting from the same rows of text."""

from random import Random

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder
from sklearn.tree import DecisionTreeClassifier
from timing import peak_bytes, seconds

from gameai.trees import Examples, id3

ATTRIBUTES = [f"a{n}" for n in range(20)]


def table(size, values):
    """Four attributes settle the decision, the rest are irrelevant, and 10% of labels flip."""
    dice = Random(0)
    words = [f"v{n}" for n in range(values)]
    rows = []
    for _ in range(size):
        row = dict(zip(ATTRIBUTES, dice.choices(words, k=20), strict=True))
        attack = row["a3"] == row["a7"] or (row["a11"] == "v0" and row["a15"] != "v1")
        rows.append(row | {"decision": "attack" if attack != (dice.random() < 0.1) else "defend"})
    return rows


def ours(rows):
    return lambda: id3(Examples(rows))


def theirs(rows, encoder):
    inputs = [[row[name] for name in ATTRIBUTES] for row in rows]
    labels = [row["decision"] for row in rows]
    model = make_pipeline(encoder, DecisionTreeClassifier(criterion="entropy", random_state=0))
    return lambda: model.fit(inputs, labels)


def run():
    for values in (2, 3, 5):
        rows = table(10_000, values)
        encoders = {
            "one-hot": OneHotEncoder(),
            "dense one-hot": OneHotEncoder(sparse_output=False),
            "ordinal": OrdinalEncoder(),
        }
        own, *peers = seconds(ours(rows), *(theirs(rows, e) for e in encoders.values()), rounds=9)
        print(f"ID3, 10,000 rows, {values} values an attribute: {own * 1000:.0f} ms")
        for name, peer in zip(encoders, peers, strict=True):
            print(f"  scikit-learn, {name}: {peer * 1000:.0f} ms, {peer / own:.1f} times as long")
    small, large = ours(table(10_000, 3)), ours(table(100_000, 3))
    short, long = seconds(small, large, rounds=5)
    memory = peak_bytes(large) / peak_bytes(small)
    print(f"Ten times the rows: {long / short:.1f} times the time, {memory:.1f} times the memory")
