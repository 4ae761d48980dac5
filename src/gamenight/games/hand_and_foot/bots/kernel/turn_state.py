"""The struct that holds a turn while it is searched."""

from typing import Annotated, Any

from gamenight.bots.arrays import struct_dtype
from gamenight.games.hand_and_foot.bots.kernel.features import (
    DISCARD_CASES,
    DISCARD_ROWS,
    RANK_ROWS,
    TURN_CONTEXT,
    VARIANT_ROWS,
)
from gamenight.games.hand_and_foot.bots.kernel.network import FORECASTS, WIDTH
from gamenight.games.hand_and_foot.bots.kernel.position import RANKS

ILLEGAL = -1e9
GO_OUT, PLAY_ON = range(2)  # places in `best`; the next best ways to play on follow
SHORTLIST = 6  # ways to play on
HAND_ROWS = 7 + DISCARD_ROWS  # by the house rules

# What each rank adds to the turn's totals.
TOTALS = 14
(
    NATURALS_LAID, WILDS_LAID, LAID_POINTS, CLEAN, DIRTY,
    PAIRS, SINGLES, LOOSE_PAIRS, OPEN, SET_POINTS,
    KEPT_CLEAN, MADE_DIRTY, HELD_BACK, ROOM,
) = range(TOTALS)  # fmt: skip

# `value` is the forecast margin at the end of the round, and `utility` adds the bonuses for manners.
BEST_TURN = struct_dtype(
    value="f8", utility="f8", naturals=("i4", RANKS), wilds=("i4", RANKS), on_wild_meld="i4", discard="i4"
)
Choice = Annotated[Any, BEST_TURN]
TURN_STATE = struct_dtype(
    accumulator=("f4", WIDTH),  # the sum of the fixed rows and those of every rank
    rank_sums=("f4", (RANKS, WIDTH)),  # of each rank's rows
    outputs=("f4", (2, WIDTH)),
    take_chances=("f4", DISCARD_CASES),  # that the next seat takes the pile, for each discard
    point_values=("f8", FORECASTS),
    counts=("f8", FORECASTS),  # of a simulated round
    context=TURN_CONTEXT,
    table_margin="f8",  # the margin on the table, counting the cards in hand as if melded
    others_caught="f8",  # what the other seats' cards add to it if the round ends now
    hand_size="i4",
    hand_points="i4",
    discard="i4",  # the kind discarded, with TWO for any wild; or INTO_FOOT or DRAWING
    on_wild_meld="i4",  # wilds laid there, which count in `totals` too
    parts=("i4", (RANKS, TOTALS)),
    totals=("i4", TOTALS),
    rank_rows=("i4", (RANKS, RANK_ROWS)),
    hand_rows=("i4", HAND_ROWS + VARIANT_ROWS),
    hand_row_count="i4",
    min_wilds_below=("i4", RANKS + 1),  # the wilds that the lower ranks must and can take, to empty a hand
    max_wilds_below=("i4", RANKS + 1),
    best=(BEST_TURN, PLAY_ON + SHORTLIST),  # so far
)
TurnState = Annotated[Any, TURN_STATE]
