"""The check in lecture 00, which has no sheet and earns no marks in a class."""

from gameai.course import Case, Exercise


def senses(sees_thief):
    return {"sees_thief": sees_thief, "thief": (5, 4), "gem": (10, 4), "post": (12, 1)}


EXERCISES = [
    Exercise(
        name="cautious_guard",
        marks=1,
        variable="cautious",
        run=lambda brain, given: brain(given),
        cases=[
            Case(
                senses(False),
                (12, 1),
                "he cannot see the thief; his next post is (12, 1) and the gem is at (10, 4)",
                {"He leaves his round although he has seen nobody.": (10, 4)},
            ),
            Case(
                senses(True),
                (10, 4),
                "he sees the thief at (5, 4), and the gem is at (10, 4)",
                {
                    "He chases the thief, and leaves the gem unguarded.": (5, 4),
                    "He sees the thief, and carries on with his round.": (12, 1),
                },
            ),
        ],
        hints=[
            "Only the line that runs when he sees the thief needs to change.",
            "The keys of `senses` are listed in the table beside the game.",
        ],
    )
]
