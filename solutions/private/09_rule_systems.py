"""Hidden cases and known wrong answers for sheet 09."""

import re

import networkx as nx

from gameai.course import Case, Hidden, Wrong
from gameai.rules import Engine, Rule, prove

FIRINGS = {"order": "ABD", "specificity": "ACB", "recency": "BD"}

# 2. Mend the dungeon


def dungeon_cases(dice):
    rooms, keys = [f"room{n}" for n in range(8)], ["brass", "iron", "bone"]
    for _ in range(20):
        doors = [(*dice.sample(rooms, 2), dice.choice([None, None, *keys])) for _ in range(9)]
        places = {key: dice.choice(rooms) for key in keys}
        facts = ["start is room0", *(f"{key} lies in {room}" for key, room in places.items())]
        for n, (a, b, key) in enumerate(doors):
            facts += [f"door d{n} joins {a} {b}", *[f"d{n} needs {key}"] * bool(key)]
        reached = {"room0"}
        for _ in range(len(keys) + 1):
            graph = nx.Graph((a, b) for a, b, key in doors if not key or places[key] in reached)
            graph.add_node("room0")
            reached = nx.node_connected_component(graph, "room0")
        yield Case(dice.sample(facts, len(facts)), sorted(reached))


def dungeon(fetch=("can reach ?room",), key="?key", turns=True):
    joins = "door ?door joins ?a ?b"
    return [
        Rule("begin", "start is ?room", "can reach ?room"),
        Rule("take", ["?key lies in ?room", *fetch], "has ?key"),
        Rule("unlock", ["?door needs ?key", f"has {key}"], "?door is open"),
        Rule("no lock", [joins, "not ?door needs ?key"], "?door is open"),
        Rule("walk", ["can reach ?a", joins, "?door is open"], "can reach ?b"),
        *[Rule("turn round", joins, "door ?door joins ?b ?a")] * turns,
    ]


HASTY = [
    Rule("lock", ["?door needs ?key", "not has ?key"], "?door is locked"),
    Rule("guess", ["door ?door joins ?a ?b", "not ?door is locked"], "?door is open"),
]

# 3. Patterns that stretch


def matcher(run="((?:\\S+ )*?)"):
    """By regular expressions, with a space after every word."""

    def match_words(pattern, words):
        parts = [{"*": run, "?": r"(\S+) "}.get(item[0], re.escape(item) + " ") for item in pattern]
        if not (found := re.fullmatch("".join(parts), "".join(word + " " for word in words))):
            return None
        names = zip((item for item in pattern if item[0] in "*?"), found.groups(), strict=True)
        return {name: text.split() if name[0] == "*" else text for name, text in names}

    return match_words


def words_cases(dice):
    for _ in range(100):
        items = range(dice.randint(0, 5))
        pattern = [dice.choice(["go", "to", f"?v{n}", f"*v{n}", f"*v{n}"]) for n in items]
        words = dice.choices(["go", "to", "inn"], k=dice.randint(0, 7))
        yield Case((pattern, words), matcher()(pattern, words))


# 4. Forgive and forget


def rules_for(reasons):
    return [Rule(f"r{n}", when, then) for n, (then, when) in enumerate(reasons)]


def by_the_engine(given, reasons):
    engine = Engine(rules_for(reasons), given)
    engine.run()
    return set(map(str, engine.facts))


def by_proving(given, reasons):
    return given | {fact for fact, _ in reasons if prove(fact, rules_for(reasons), given)}


def reason_cases(dice):
    facts = [f"f{n}" for n in range(12)]
    for _ in range(40):
        given = dice.sample(facts, 3)
        reasons = [(dice.choice(facts), dice.sample(facts, dice.randint(1, 2))) for _ in range(18)]
        yield Case((set(given), reasons), sorted(by_the_engine(given, reasons)))


def one_trip(given, reasons):
    for fact, premises in reasons:
        given |= {fact} if given.issuperset(premises) else set()
    return given


def strike_out(given, reasons):
    facts = given | {fact for fact, _ in reasons}
    for _ in reasons:
        facts = given | {fact for fact, premises in reasons if facts.issuperset(premises)}
    return facts


# 5. A fast castle


def script(gold=15, farms=10, villagers=30):
    rules = [
        f"(true) => (set-strategic-number sn-{resource}-gatherer-percentage {share})"
        for resource, share in {"food": 55, "wood": 35, "gold": gold}.items()
    ]
    rules += [
        f"(civilian-population >= {villagers}) (can-research {age}) => (research {age})"
        for age in ("feudal-age", "castle-age")
    ]
    rules += [
        f"(unit-type-count-total villager < {villagers}) => (train villager)",
        "(housing-headroom < 2) (building-type-count-total house < 6) => (build house)",
    ]
    wanted = {"lumber-camp": 1, "mill": 1, "market": 1, "blacksmith": 1, "farm": farms}
    rules += [
        f"(game-time > 210) (building-type-count-total {name} < {number}) => (build {name})"
        for name, number in wanted.items()
    ]
    return "\n".join(f"(defrule {rule})" for rule in rules)


HIDDEN = {
    "trace_the_engine": Hidden(
        [
            Wrong(FIRINGS | {"order": "ABCD"}, "firing is wrong"),
            Wrong(FIRINGS | {"recency": "BDA"}, "can stop being ready"),
        ]
    ),
    "mend_the_dungeon": Hidden(
        [
            Wrong(dungeon(turns=False), "both directions"),
            Wrong(dungeon(key="?other"), "wrong key"),
            Wrong(dungeon(fetch=[]), "cannot reach"),
            Wrong(dungeon() + HASTY, "depends on the strategy"),
        ],
        dungeon_cases,
    ),
    "patterns_that_stretch": Hidden(
        [
            Wrong(matcher("((?:\\S+ )*)"), "as few words"),
            Wrong(matcher("((?:\\S+ )+?)"), "no words at all"),
            Wrong(lambda pattern, words: matcher()(pattern, words) or None, "empty dict"),
        ],
        words_cases,
    ),
    "forgive_and_forget": Hidden(
        [
            Wrong(one_trip, "later in the list"),
            Wrong(strike_out, "prop each other up"),
            Wrong(by_the_engine, "error"),
            Wrong(by_proving, "error"),
        ],
        reason_cases,
    ),
    "a_fast_castle": Hidden(
        [
            Wrong(script(gold=0), "200 gold"),
            Wrong(script(farms=0), "more farms"),
            Wrong("(defrule (can-train villager) => (train villager))", "housing"),
        ],
        lambda dice: [Case(dice.randrange(10**9)) for _ in range(15)],
    ),
}
