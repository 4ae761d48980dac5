from gamenight.games.bid.notation import parse
from gamenight.games.bid.options import PRESETS
from gamenight.games.bid.pad import reckon
from gamenight.games.bid.state import BidState
from gamenight.games.game import Game

GAME = Game(
    key="bid",
    title="Bid",
    blurb="Say how many tricks you will take, then take exactly that many.",
    presets=PRESETS,
    state=BidState,
    parse=parse,
    reckon=reckon,
    usual_players=4,
)
