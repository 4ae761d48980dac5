"""A whole game to 10,000 against one bot, in three turns each."""

from gamenight.engine.lesson import Lesson, LessonStep

LESSON = Lesson(
    players=2,
    first=0,
    steps=(
        LessonStep(
            "Farkle is a race to 10,000 points with six dice. In this lesson, the rolls are chosen for you.",
            "Tap Roll.",
            ("roll 3 1 6 2 3 4",),
        ),
        LessonStep(
            "A 1 scores 100, and a 5 scores 50. From each roll, you must keep at least one die that scores.",
            "Tap the 1 to keep it, then Roll.",
            ("keep 1", "roll 6 2 5 3 6"),
        ),
        LessonStep(
            "Points add up as you roll on. To get in, or “on the board,” you need 500 in one turn.",
            "Tap the 5, then Roll.",
            ("keep 5", "roll 4 2 4 4"),
        ),
        LessonStep(
            "Three of a kind in one roll scores too: these 4s make 400. "
            "Banking ends your turn and makes its points yours for good.",
            "Tap the 4s, then Bank.",
            ("keep 4 4 4", "bank"),
            ("roll 1 5 2 1 6 3", "keep 1 1 5", "roll 2 6 3"),
            "You are in, with 550. Now watch {1} roll.",
        ),
        LessonStep(
            "Nothing in {1}’s last roll scored. That is a farkle: the turn ends, and its 250 points are "
            "lost. The fewer the dice, the likelier it is.",
            "Tap Roll.",
            ("roll 2 6 6 2 6 2",),
        ),
        LessonStep(
            "Two triplets score 2,500. Keeping all six dice is hot dice: you must roll all six again, "
            "and your points carry on.",
            "Tap every die, then Roll.",
            ("keep 2 2 2 6 6 6", "roll 3 3 4 3 3 3"),
        ),
        LessonStep(
            "Not sure what to keep, or when to stop? On your turn in any game, a hint tells you.",
            "Five of a kind score 2,000. Keep the 3s and tap Bank.",
            ("keep 3 3 3 3 3", "bank"),
            (
                *("roll 2 2 2 2 2 2", "keep 2 2 2 2 2 2", "roll 4 1 6 3 5 2", "keep 1 2 3 4 5 6"),
                *("roll 4 4 6 1 4 2", "keep 1 4 4 4", "bank"),
            ),
            "Watch {1}. Six of a kind score 3,000, and 1 to 6 scores 1,500.",
            by_hint=True,
        ),
        LessonStep(
            "High Stakes: once everyone is in, you may start from the points just banked, "
            "with only the dice left over. {1} loses nothing.",
            "Tap Take stakes.",
            ("stakes", "roll 3 3"),
        ),
        LessonStep(
            "Two 3s score nothing, but doubles on your last two dice are no farkle. You get a free roll.",
            "Tap Roll.",
            ("roll 4 1",),
        ),
        LessonStep(
            "When someone banks their way to 10,000, everyone else gets one last turn. "
            "Then the highest total wins.",
            "Tap the 1, then Bank.",
            ("keep 1", "bank"),
            ("stakes", "roll 6"),
            "You have 10,150. {1} has one turn to beat that.",
        ),
    ),
    learned=(
        "1s, 5s and three or more of a kind score. So do three pairs and a run of 1 to 6.",
        "Keep dice that score, then bank or roll the rest.",
        "To get in, score 500 or more in one turn. You keep all of it.",
        "A farkle loses that turn’s points, never banked ones.",
        "Hot dice are rolled again, and so are doubles on the last two dice.",
        "High Stakes lets you start from the last bank’s points, with its leftover dice. Nobody loses any.",
        "10,000 starts the last round.",
        "Hint says what to do, and Rules, in the menu, lists every score.",
    ),
)
