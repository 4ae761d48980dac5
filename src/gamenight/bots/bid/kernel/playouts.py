"""One move tried out in many deals."""

import numpy as np

from gamenight.bots.bid.kernel.compiling import compiled
from gamenight.bots.bid.kernel.instinct import finish_round
from gamenight.bots.bid.kernel.network import Network
from gamenight.bots.bid.kernel.position import POSITION, Integers, Position, make_move


@compiled
def play_out(
    now: Position, move: int, deals: Integers, luck: Integers, bidding: Network, playing: Network
) -> tuple[Integers, Integers]:
    """Each seat's bid and tricks in each deal. Every seat plays on from its own hand, blind to the others."""
    bids = np.zeros((len(deals), now.players), np.int64)
    taken = np.zeros((len(deals), now.players), np.int64)
    trials = np.zeros(1, POSITION)
    for deal in range(len(deals)):
        trials[0] = now
        trial = trials[0]
        trial.luck = luck[deal]
        for seat in range(now.players):
            trial.hands[seat] = deals[deal, seat]
        make_move(trial, move)
        finish_round(trial, bidding, playing, now.seat)
        for seat in range(now.players):
            bids[deal, seat], taken[deal, seat] = trial.bids[seat], trial.taken[seat]
    return bids, taken
