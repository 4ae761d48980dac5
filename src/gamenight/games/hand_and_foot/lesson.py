"""One round for two teams, in which the learner goes out on their third turn."""

from gamenight.engine.cards import read_cards
from gamenight.engine.lesson import Lesson, LessonStep
from gamenight.engine.notation import Deal
from gamenight.games.hand_and_foot.rules.options import PRESETS
from gamenight.games.hand_and_foot.rules.state import without

_PLAYERS = 4
_HANDS_AND_FEET = (
    ("3S 9C 9H QH QS KC KD KH KS KS 2C", "4D 5C 5D 5H 5S 5S JC JD JH JS JS"),
    ("4C 4H 5C 6D 7S 9S TD KH AC AH AS", "4S 5D 6C 6H 7H 8C 9D TS JD QC 2H"),
    ("7D 8C 8D 8H 8S 9C 9H QC QD QH 2D", "4C 4H 4S 5H 6C 6D 6S 7H 9S JC 3C"),
    ("4D 4S 5H 6H 6S 7C 8D 9D TC JH QS", "4H 5D 6D 7S 8H 9H TD TH JC QD AD"),
)
# Turn by turn. A red 3 brings a third card.
_DRAWS = ("KC 7C", "6C JD", "8S 9S", "4C 7H", "5S TS", "2S 9D", "3H 8C JH", "7S JK")


def _deal() -> str:
    packets = [read_cards(packet) for seat in _HANDS_AND_FEET for packet in seat]
    drawn = read_cards(" ".join(_DRAWS))
    chosen = [*drawn, *(card for packet in packets for card in packet)]
    return str(Deal((*packets, drawn + without(PRESETS["house"].full_decks(_PLAYERS), chosen))))


LESSON = Lesson(
    players=_PLAYERS,
    first=0,
    shortened={"minimums": [60]},
    opening=(_deal(),),
    steps=(
        LessonStep(
            "You and {2} are a team. A turn starts with drawing two cards.",
            "Tap the stock.",
            ("draw",),
        ),
        LessonStep(
            "A meld is three or more of a rank. To open, your team must lay down 60 points. "
            "Kings are 10 each.",
            "Tap all six, New meld, then Lay down.",
            ("meld K: KC KC KD KH KS KS",),
        ),
        LessonStep(
            "2s and jokers are wild: they fill in for any rank, in up to half of a meld.",
            "Tap both queens and the 2, New meld, then Lay down.",
            ("meld Q: QH QS 2C",),
        ),
        LessonStep(
            "Every turn ends with discarding one card.",
            "Tap the 7, then the pile.",
            ("discard 7C",),
            (
                *("draw", "meld A: AC AH AS", "discard KH"),
                *("draw", "meld Q: QC QD QH", "discard 7D"),
                *("draw", "discard 9D"),
            ),
            "Now the others play. {2} can add to your melds.",
        ),
        LessonStep(
            "You hold two 9s, and a 9 tops the pile. "
            "So instead of drawing, you may meld them and take it all.",
            "Tap the pile, then Take the pile.",
            ("take 9: 9C 9H",),
        ),
        LessonStep(
            "A meld has a mark for each card. Seven make a book, and with no wild it is clean, worth 500.",
            "Tap your king, the meld of kings, then Lay down.",
            ("meld K: KH",),
        ),
        LessonStep(
            "A black 3 is never melded, but nobody can take the pile while it is on top.",
            "Tap the 3, then the pile.",
            ("discard 3S",),
            (
                *("draw", "discard 4H"),
                *("draw", "meld 8: 8C 8D 8H 8S 8S 2D 2S / 9: 9C 9D 9H 9S", "discard 3C"),
                *("draw", "discard 6H"),
            ),
        ),
        LessonStep(
            "{3} drew a red 3. It goes face up, brings a new card, and costs that team 500.",
            "Tap the stock.",
            ("draw",),
        ),
        LessonStep(
            "A book with any wild in it is a dirty book, worth 300.",
            "Tap the joker, the meld of queens, then Lay down.",
            ("meld Q: JK",),
        ),
        LessonStep(
            "Play the last card of your Hand and you get your Foot: 11 more cards.",
            "Tap the 7s, New meld, then Lay down.",
            ("meld 7: 7C 7D 7S",),
        ),
        LessonStep(
            "This is your Foot. Cards left at the end count against you, so meld them.",
            "Tap the 5s and the jacks, New meld, then Lay down.",
            ("meld 5: 5C 5D 5H 5S 5S / J: JC JD JH JS JS",),
        ),
        LessonStep(
            "To go out, a team needs one clean book, two dirty, and both players in their Foot. "
            "Then you discard your last card.",
            "Tap the 4, then the pile.",
            ("discard 4D",),
        ),
    ),
    learned=(
        "Draw two cards or take the pile, meld if you like, then discard.",
        "A meld is three or more of a rank. 2s and jokers are wild.",
        "Seven cards are a book: 500 if clean, 300 if dirty.",
        "A black 3 blocks the pile, and so does a wild. A red 3 costs 500.",
        "After your Hand comes your Foot. Going out takes one clean book and two dirty.",
        "This was one round. A real game has four, and opening takes 60, 90, 120, then 150.",
        "Hint says what to do on any turn.",
    ),
)
