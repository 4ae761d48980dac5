from gamenight.engine.game import Game, Stat
from gamenight.engine.pad import Seating
from gamenight.games.hand_and_foot.pad import HandAndFootPadView, TeamCount, score_pad
from gamenight.games.hand_and_foot.rules.melds import BOOK, SMALLEST_MELD
from gamenight.games.hand_and_foot.rules.notation import parse
from gamenight.games.hand_and_foot.rules.options import PRESETS
from gamenight.games.hand_and_foot.rules.scoring import CARD_POINTS
from gamenight.games.hand_and_foot.rules.state import HandAndFootState
from gamenight.games.hand_and_foot.rules.view import HandAndFootConstants, HandAndFootView

GAME = Game(
    key="hand-and-foot",
    title="Hand and Foot",
    other_titles=("H&F", "Hand and Foot Canasta"),
    blurb="Meld with your partner, build books, and play your way into your Foot.",
    place=2,
    presets=PRESETS,
    state=HandAndFootState,
    parse=parse,
    score_pad=score_pad,
    view_type=HandAndFootView,
    pad_view_type=HandAndFootPadView,
    pad_entry_types=(TeamCount, Seating),
    usual_players=4,
    stats=(Stat("clean_books", "Most clean books in a game"),),
    seating_note="Seats join the teams in turn, so partners sit apart.",
    phrases=("Nice book!", "What a pile!"),
    pauses={"round": 3.0},
    constants=HandAndFootConstants(CARD_POINTS, BOOK, SMALLEST_MELD),
)
