from gamenight.games.game import Game
from gamenight.games.hand_and_foot.melds import BOOK, SMALLEST_MELD
from gamenight.games.hand_and_foot.notation import parse
from gamenight.games.hand_and_foot.options import PRESETS
from gamenight.games.hand_and_foot.pad import reckon
from gamenight.games.hand_and_foot.scoring import CARD_POINTS
from gamenight.games.hand_and_foot.state import HandAndFootState

GAME = Game(
    key="hand-and-foot",
    title="Hand and Foot",
    blurb="Meld with your partner, build books, and play your way into your Foot.",
    presets=PRESETS,
    state=HandAndFootState,
    parse=parse,
    reckon=reckon,
    usual_players=4,
    facts={"points": CARD_POINTS, "book": BOOK, "smallest_meld": SMALLEST_MELD},
)
