"""Public checks and hints for sheet 09."""

from gameai.course import (
    Case,
    Exercise,
    Fault,
    at_the_end,
    brief,
    by_hand,
    compare,
    half_for,
    letters,
    one_point,
    without,
)
from gameai.rules import Engine, Rule
from gameai.worlds.village import clock, play_village, replay_village

# 1. Trace the engine

WOLF = [
    Rule("A", "wolf is near", "alarm is raised"),
    Rule("B", "?who has bow", "?who is armed"),
    Rule("C", ["alarm is raised", "not Tom is armed"], "Tom hides"),
    Rule("D", ["wolf is near", "?who is armed", "not ?who hides"], "retract wolf is near"),
]


def judge_trace(case, got):
    engine = Engine(WOLF, ["wolf is near", "Tom has bow"], strategy=case.given, record=True)
    engine.run()
    right = "".join(firing.rule.name for firing in engine.history)
    given = letters(got)
    if given == right:
        return None
    mistake = "A firing is wrong. Write out the whole conflict set again after each one."
    if given.startswith(right):
        mistake = "It stops sooner. A rule that was ready can stop being ready."
    elif given and right.startswith(given):
        mistake = "That is right so far, but another rule is ready."
    return Fault(mistake, got=brief(got))


trace_the_engine = by_hand(
    name="trace_the_engine",
    marks=3,
    variable="firings",
    judge=judge_trace,
    parts=("order", "specificity", "recency"),
    hints=[
        "At first, A and B are ready. Choose one, change the facts, and match every rule again.",
        "A fact that has just been added is the newest of all. A `not` counts as a condition.",
    ],
)

# 2. Mend the dungeon


def run_dungeon(rules, facts):
    if not isinstance(rules, list) or not all(isinstance(rule, Rule) for rule in rules):
        raise TypeError("This needs a list of Rules.")
    found = []
    for seed, strategy in enumerate(["order", "recency", "random", "random"]):
        engine = Engine(rules, facts, strategy=strategy, seed=seed)
        engine.run(limit=5_000)
        found.append({way["?room"] for way in engine.ask("can reach ?room")})
    return found


def judge_dungeon(case, got):
    first, *others = (compare(case, rooms) for rooms in got)
    if not first and (fault := next(filter(None, others), None)):
        mistake = "The result depends on the strategy. Does a `not` ask about a fact that changes?"
        return Fault(mistake, fault.expected, fault.got)
    return first or (None if len(others) == 3 else Fault("The result is wrong."))


def dungeon_case(facts, rooms, mistake):
    facts = ["start is hall", *facts.split(", ")]
    return Case(facts, sorted(rooms.split()), "; ".join(facts), point=mistake)


LOCKED = "door d1 joins hall vault, d1 needs brass"
mend_the_dungeon = Exercise(
    name="mend_the_dungeon",
    marks=3,
    variable="dungeon",
    run=run_dungeon,
    judge=judge_dungeon,
    cases=[
        dungeon_case("door d1 joins hall yard", "hall yard", "A door with no lock is open."),
        dungeon_case("door d1 joins yard hall", "hall yard", "A door works in both directions."),
        dungeon_case(LOCKED, "hall", "A locked door stays shut without its key."),
        dungeon_case(f"{LOCKED}, brass lies in hall", "hall vault", "A key opens its door."),
        dungeon_case(f"{LOCKED}, iron lies in hall", "hall", "The wrong key opens a door."),
        dungeon_case(
            f"{LOCKED}, brass lies in vault", "hall", "He has a key that he cannot reach."
        ),
        dungeon_case(
            "door d1 joins vault hall, d1 needs brass",
            "hall",
            "A lock holds from both sides.",
        ),
        dungeon_case(
            f"{LOCKED}, door d2 joins hall yard, brass lies in yard, door d3 joins crypt vault",
            "hall yard vault crypt",
            "He can fetch a key from one room, and use it in another.",
        ),
    ],
    hints=[
        "Read each rule aloud. Is it true for every value that its variables could take?",
        "Two conditions are joined only by a variable that they share.",
        "In `level`, which way round is d1 written?",
    ],
)

# 3. Patterns that stretch


def words_case(pattern, words, bindings, mistake):
    given = pattern.split(), words.split()
    return Case(
        given,
        bindings,
        f"pattern={given[0]}, words={given[1]}",
        point=one_point(mistake),
    )


WHOLE = "The pattern and the words must both be used up."
patterns_that_stretch = Exercise(
    name="patterns_that_stretch",
    marks=4,
    variable="match_words",
    run=lambda answer, given: answer(*given),
    cases=[
        words_case("look", "look", {}, "A match with no variables gives an empty dict."),
        words_case("look", "leap", None, "An ordinary word matches only itself."),
        words_case(
            "take ?x", "take key", {"?x": "key"}, "A ? variable, ? and all, is bound to a word."
        ),
        words_case("take ?x", "take", None, WHOLE),
        words_case("take ?x", "take brass key", None, WHOLE),
        words_case(
            *("say *x", "say hi there", {"*x": ["hi", "there"]}),
            "A * is bound to a list, and what is left matches with {}, which is not None.",
        ),
        words_case("say *x", "say", {"*x": []}, "A * can match no words at all."),
        words_case(
            *("*x please", "open it please", {"*x": ["open", "it"]}),
            "The rest of a pattern can match with no bindings. {} is not the same as None.",
        ),
        words_case(
            *("give *x to ?y", "give key to me to Ann", {"*x": ["key", "to", "me"], "?y": "Ann"}),
            "If the rest of the pattern fails, a * must try taking more words.",
        ),
        words_case(
            *("*x and *y", "a and b and c", {"*x": ["a"], "*y": ["b", "and", "c"]}),
            "The first * takes as few words as it can.",
        ),
    ],
    hints=[
        "Deal with the first item of the pattern, and let the function call itself for the rest.",
        "Start with the easiest case: what should happen when the pattern is empty?",
        "A match with no bindings is {}, which `if` takes as false. Test with `is not None`.",
        "For a *, try taking 0 words, then 1, and so on, until the rest of the pattern matches.",
    ],
)

# 4. Forgive and forget


def run_survivors(answer, given):
    with without("gameai.rules.Engine", "gameai.rules.Rule"):
        return answer(*given)


def reasons_case(given, reasons, holds, mistake):
    """Each fact is a letter, and `"c<ab"` says that c follows from a and b."""
    reasons = [(reason[0], list(reason[2:])) for reason in reasons.split()]
    about = f"given={{{', '.join(map(repr, given))}}}, {reasons=}"
    return Case((set(given), reasons), sorted(holds), about, point=one_point(mistake))


forgive_and_forget = Exercise(
    name="forgive_and_forget",
    marks=4,
    variable="survivors",
    run=run_survivors,
    judge=lambda case, got: compare(case, sorted(got) if isinstance(got, list) else got),
    cases=[
        reasons_case("a", "b<a", "ab", "Return the given facts, and what follows from them."),
        reasons_case("a", "c<ab", "a", "A reason needs all of its premises."),
        reasons_case("a", "c<b c<a", "ac", "One good reason is enough."),
        reasons_case("a", "d<c c<b b<a", "abcd", "A premise may be concluded later in the list."),
        reasons_case("a", "c<b d<c", "a", "A conclusion falls when its premise falls."),
        reasons_case("a", "c<b c<d d<c", "a", "Facts that only prop each other up must fall."),
        reasons_case(
            "b", "c<b c<d d<c", "bcd", "A circle stands if something outside holds it up."
        ),
    ],
    hints=[
        "Is it easier to decide which facts to remove, or which to keep?",
        "One trip down the list is not enough, as the innkeeper found. When can you stop?",
    ],
)

# 5. A fast castle

DEADLINE, LAST_CHANCE, VILLAGERS = 18 * 60, 20 * 60, 30
GAME = {"minutes": LAST_CHANCE / 60, "until_age": "castle-age"}
LATE = "It gets there, but late. Each map like this earns half. When is the town centre idle?"


def run_castle(script, seed):
    if not isinstance(script, str):
        raise TypeError(f"This needs a script in a string, but has {type(script).__name__}.")
    return play_village(script, seed, **GAME).commands


def what_is_missing(game):
    last = game.passes[-1]
    if "castle-age" in game.ages:
        return "It reaches the castle age with too few villagers."
    if last.units["villager"] > VILLAGERS + 3:
        return "The town centre is kept busy with villagers beyond the 30 that are needed."
    if last.population == last.cap < VILLAGERS:
        return "The village has run out of housing."
    if not any(moment.gatherers["gold"] for moment in game.passes) and "feudal-age" in game.ages:
        return "The castle age needs 200 gold, and nobody has gathered any."
    if last.idle > 5:
        return "Villagers stand idle, with nothing left to gather. Build a mill, and more farms."
    if "feudal-age" not in game.ages:
        return "It never reaches the feudal age. Which fact of that rule fails, and why?"
    if not (last.buildings["market"] and last.buildings["blacksmith"]):
        return "The market or the blacksmith is missing. Has it a rule, and which fact fails?"
    if not last.research and last.stock["gold"] < 200:
        return "The castle age needs 200 gold."
    if not last.research and last.stock["food"] >= 800:
        return "All is ready for the castle age. Has it a rule, and which fact fails?"
    return "It is too slow. When is the town centre idle, and what is it short of then?"


def judge_castle(case, commands):
    game = replay_village(commands, case.given, **GAME)
    there = "castle-age" in game.ages and game.passes[-1].units["villager"] >= VILLAGERS
    if there and game.ages["castle-age"] <= DEADLINE:
        return None

    def replay(script):
        from gameai.show.scenes.village import village_scene

        return at_the_end(village_scene(play_village(script, case.given, **GAME)))

    idle = clock(game.centre_idle_time)
    return Fault(
        LATE if there else what_is_missing(game),
        f"castle-age by {clock(DEADLINE)}, with {VILLAGERS} villagers",
        f"{game.summary}; the town centre was idle for {idle}",
        replay=replay,
    )


a_fast_castle = Exercise(
    name="a_fast_castle",
    marks=6,
    variable="build_order",
    run=run_castle,
    judge=judge_castle,
    credit=half_for(LATE),
    cases=[Case(seed, about=f"map {seed}") for seed in range(1, 11)],
    hints=[
        "First get there at all: villagers up to 30, houses, camps, farms, gold and both ages.",
        "Add up the town centre's jobs. It has only a minute and a half to spare.",
        "At the start, only food keeps it busy. Change the shares as the village grows.",
        "What could the town centre be doing while the market and the blacksmith go up?",
    ],
)

EXERCISES = [
    trace_the_engine,
    mend_the_dungeon,
    patterns_that_stretch,
    forgive_and_forget,
    a_fast_castle,
]
