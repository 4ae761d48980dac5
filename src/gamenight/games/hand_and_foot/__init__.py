from gamenight.games.game import Game
from gamenight.games.hand_and_foot.notation import parse
from gamenight.games.hand_and_foot.options import PRESETS
from gamenight.games.hand_and_foot.state import HandAndFootState

GAME = Game(
    key="hand-and-foot",
    title="Hand and Foot",
    blurb="Meld with your partner, build books, and play your way into your Foot.",
    presets=PRESETS,
    state=HandAndFootState,
    parse=parse,
    usual_players=4,
)
