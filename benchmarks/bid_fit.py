"""Fit how far the Bid expert trusts other players' moves when it infers their hands.

    python benchmarks/bid_fit.py

Easy, medium and expert play together, and the constants at the top of `kernel/deals.py` are the ones
under which their moves were likeliest.
"""

from itertools import product
from pathlib import Path

import numpy as np

from gamenight.bots import arena
from gamenight.bots.advice import Cache
from gamenight.bots.bid.imagination import Imagination, number_of
from gamenight.bots.bid.kernel.instinct import weigh_bids, weigh_cards
from gamenight.bots.bid.kernel.network import trained
from gamenight.bots.bid.kernel.position import top_of_run
from gamenight.bots.bid.outlook import Outlook
from gamenight.games.bid import GAME

GAMES = 12
LINEUP = ("medium", "easy", "expert", "medium", "medium")


def surprise(chances: list[tuple[float, int]], wild: float) -> float:
    """From the instinct's chance of each move, and the number of moves that there were to choose from."""
    return -float(np.mean([np.log((1 - wild) * chance + wild / moves) for chance, moves in chances]))


def main() -> None:
    bidding, playing = trained()
    bids, plays = [], []
    for game in range(GAMES):
        for step in arena.play(GAME.rules(), LINEUP[: 3 + game % 3], game, Cache(Path())):
            view = step.before.view(step.before.seat)
            if view.phase == "bid":
                bids.append((Imagination(Outlook(view), 0).now, number_of(step.move), view.cards))
            elif view.phase == "play":
                now = Imagination(Outlook(view), 0).now
                moves = weigh_cards(now, playing).bit_count()
                plays.append((playing["odds"][top_of_run(now, number_of(step.move))], moves))
    fits = {}
    for doubt, per_card in product(np.arange(0.2, 0.6, 0.05), np.arange(0, 0.11, 0.01)):
        chances = []
        for now, bid, cards in bids:
            moves = weigh_bids(now, bidding, doubt + per_card * cards).bit_count()
            chances.append((bidding["odds"][bid], moves))
        fits |= {(doubt, per_card, wild): surprise(chances, wild) for wild in (0.01, 0.02, 0.05, 0.1)}
    doubt, per_card, wild_bids = min(fits, key=fits.get)
    wild_plays = min(np.arange(0.05, 1, 0.05), key=lambda wild: surprise(plays, wild))
    print(f"BID_DOUBT, BID_DOUBT_PER_CARD = {doubt:.2f}, {per_card:.2f}")
    print(f"WILD_BIDS, WILD_PLAYS = {wild_bids:.2f}, {wild_plays:.2f}")


if __name__ == "__main__":
    main()
