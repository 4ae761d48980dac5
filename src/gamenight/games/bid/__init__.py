from gamenight.engine.game import Game, Stat
from gamenight.engine.pad import Seating
from gamenight.games.bid.pad import BidMade, BidPadView, TricksTaken, score_pad
from gamenight.games.bid.rules.notation import parse
from gamenight.games.bid.rules.options import PRESETS
from gamenight.games.bid.rules.state import BidState
from gamenight.games.bid.rules.view import BidView

GAME = Game(
    key="bid",
    title="Bid",
    other_titles=("Oh Hell", "Oh Heck", "Oh Pshaw", "Up and Down the River", "Nomination Whist"),
    blurb="Say how many tricks you will take, then take exactly that many.",
    place=3,
    presets=PRESETS,
    state=BidState,
    parse=parse,
    score_pad=score_pad,
    view_type=BidView,
    pad_view_type=BidPadView,
    pad_entry_types=(BidMade, TricksTaken, Seating),
    usual_players=4,
    stats=(Stat("bids_made", "Share of bids made", out_of="bids"),),
    phrases=("Nice trick!", "Right on the bid!"),
    pauses={"trick": 1.7, "round": 3.0},
)
