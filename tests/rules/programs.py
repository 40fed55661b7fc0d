"""Random rules and facts, over so few words that they often meet."""

from gameai.rules import Rule

WORDS = ["a", "b", "c", 1, 2]
VARIABLES = ["?x", "?y", "?z"]
ARITIES = {"p": 1, "q": 2, "r": 2, "s": 0, "t": 1, "u": 2}
NAMES = list(ARITIES)
ANCESTRY = [
    Rule("parent", "parent ?x ?y", "ancestor ?x ?y"),
    Rule("further", ["parent ?x ?y", "ancestor ?y ?z"], "ancestor ?x ?z"),
]


def sentence(dice, words, names=NAMES):
    name = dice.choice(names)
    return " ".join(map(str, [name, *dice.choices(words, k=ARITIES[name])]))


def random_facts(dice, many):
    return [sentence(dice, WORDS) for _ in range(many)]


def random_rule(dice, kind):
    """Conditions and actions. A layered rule negates only what comes before its conclusion."""
    top = dice.randrange(1, len(NAMES)) if kind == "layered" else len(NAMES)
    words = VARIABLES * 4 + WORDS
    when = [sentence(dice, words, NAMES[: top + 1]) for _ in range(dice.choice([0, 1, 1, 2, 2, 3]))]
    if kind == "wild" and dice.random() < 0.2:
        when.append("?x ?y ?z")
    bound = [v for v in VARIABLES if v in " ".join(when)]
    known = bound * 4 + WORDS
    then = [sentence(dice, known, NAMES[top : top + 1] or NAMES) for _ in range(dice.randint(1, 2))]
    if bound and dice.random() < 0.4:
        signs = ["==", "!="] if kind == "plain" else ["<", "<=", ">", ">=", "==", "!="]
        when.append(f"{dice.choice(bound)} {dice.choice(signs)} {dice.choice(known)}")
    if kind != "plain":
        for n in range(dice.choice([0, 1, 1, 2])):
            when.append("not " + sentence(dice, known + [f"?any{n}"] * 5, NAMES[:top]))
        if "?x" in bound and dice.random() < 0.3:
            when.append(lambda x: x != "b")
        dice.shuffle(when)
    if kind == "wild" and dice.random() < 0.5:
        then.insert(dice.randint(0, 1), "retract " + sentence(dice, known))
    return when, then, -top


def random_rules(dice, kind, many=6):
    """With the "priority" strategy, layered rules finish each layer before the next."""
    return [Rule(f"rule{n}", *random_rule(dice, kind)) for n in range(many)]


def family(people):
    return [f"parent p{(child - 1) // 2} p{child}" for child in range(1, people)]
