"""A game's last three rounds, of three cards, two and one. The learner deals the last."""

from gamenight.engine.lesson import Lesson, LessonStep

LESSON = Lesson(
    players=4,
    first=3,
    shortened={"max_cards": 3},
    opening=("deal 4C 9H AS / 7C 3D 6S / 9C 8D KS / AC KD 2S / 5H", "bid 1"),
    steps=(
        LessonStep(
            "Everyone plays one card, and the best one takes the trick. "
            "First you bid how many tricks you will take. This hand is good for two.",
            "Tap 2, then Bid 2.",
            ("bid 2",),
            ("bid 0", "bid 1", "play AC"),
            "Now the others bid.",
        ),
        LessonStep(
            "{3} led a club. You must follow suit: if you hold a club, you must play one.",
            "Play the 4 of clubs.",
            ("play 4C",),
            ("play 7C", "play 9C", "play KD"),
            "Aces are high, so {3}’s ace will be hard to beat.",
        ),
        LessonStep(
            "With no diamonds, you may play any card. "
            "The card in the corner makes hearts trump, which beats every other suit.",
            "Play the 9 of hearts.",
            ("play 9H",),
            ("play 3D", "play 8D"),
            "Only a higher trump can beat yours.",
        ),
        LessonStep(
            "The highest trump takes a trick, or else the highest card of the suit led. "
            "You took that one, so you lead.",
            "Play the ace of spades.",
            ("play AS",),
            ("play 6S", "play KS", "play 2S", "deal 3D 5C / AD 9H / 7D 4S / JD QH / 8S"),
            "Taking exactly your bid scores 10 plus the bid, so two tricks bring you 12. "
            "Any other number scores 0.",
        ),
        LessonStep(
            "Each round has one card fewer, and a new trump. "
            "With low cards, bid 0: taking no tricks then scores 10.",
            "Tap 0, then Bid 0.",
            ("bid 0",),
            ("bid 1", "bid 1", "bid 1"),
            "Now the others bid.",
        ),
        LessonStep(
            "One trick too many is as bad as one too few, so now you want to lose. Lead low.",
            "Play the 3 of diamonds.",
            ("play 3D",),
            ("play AD", "play 7D", "play JD", "play 9H", "play 4S", "play QH"),
        ),
        LessonStep(
            "A card that is neither trump nor the suit led can never take the trick.",
            "Play the 5 of clubs.",
            ("play 5C",),
            ("deal 9S / AC / 3D / 7S / 6D", "bid 1", "bid 0", "bid 0"),
            "You bid 0 and took none, which scores 10.",
        ),
        LessonStep(
            "You are the dealer, and bid last. You would like 0, but the dealer may not "
            "make the bids add up to the tricks, so someone always misses.",
            "Tap 1, then Bid 1.",
            ("bid 1",),
            ("play AC", "play 3D", "play 7S"),
        ),
        LessonStep(
            "You will miss this bid and score 0. But the one-card round is the last, "
            "and then the highest total wins.",
            "Play the 9 of spades.",
            ("play 9S",),
        ),
    ),
    learned=(
        "Bid how many tricks you will take. Exactly that many scores 10 plus the bid.",
        "Follow suit if you can.",
        "The highest trump takes the trick, or else the highest card of the suit led.",
        "The dealer may not make the bids add up to the tricks.",
        "This lesson began with 3 cards each. A real game for four begins with 10.",
        "Hint says what to do on any turn.",
    ),
)
