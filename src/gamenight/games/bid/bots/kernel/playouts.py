"""One move tried out in many deals."""

import numpy as np

from gamenight.bots.arrays import Ints
from gamenight.bots.compiler import compiled
from gamenight.games.bid.bots.kernel.network import Network
from gamenight.games.bid.bots.kernel.policy import finish_round
from gamenight.games.bid.bots.kernel.position import POSITION, Position, make_move


@compiled(fastmath=False)
def play_out(
    position: Position, move: int, deals: Ints, seeds: Ints, bidding: Network, playing: Network
) -> tuple[Ints, Ints]:
    """Each seat's bid and tricks in each deal. Every seat follows the policy, seeing only its own hand."""
    bids = np.zeros((len(deals), position.players), np.int64)
    taken = np.zeros((len(deals), position.players), np.int64)
    playouts = np.zeros(1, POSITION)
    for deal in range(len(deals)):
        playouts[0] = position
        playout = playouts[0]
        playout.rng_state = seeds[deal]
        for seat in range(position.players):
            playout.hands[seat] = deals[deal, seat]
        make_move(playout, move)
        finish_round(playout, bidding, playing, position.seat)
        for seat in range(position.players):
            bids[deal, seat], taken[deal, seat] = playout.bids[seat], playout.taken[seat]
    return bids, taken
