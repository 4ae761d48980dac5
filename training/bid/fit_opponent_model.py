"""Fit the opponent model that the Bid expert samples deals by.

    python -m training.bid.fit_opponent_model

Easy, medium and expert play together, and a grid search finds the maximum-likelihood values of the
constants at the top of `kernel/mcmc.py`. It prints the lines to put there.
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np

from gamenight.bots import arena
from gamenight.engine.bots import Cache
from gamenight.games.bid import GAME
from gamenight.games.bid.bots.kernel.network import load_networks
from gamenight.games.bid.bots.kernel.policy import evaluate_bids, evaluate_cards
from gamenight.games.bid.bots.kernel.position import top_of_run
from gamenight.games.bid.bots.knowledge import SeatKnowledge
from gamenight.games.bid.bots.search import DealSampler, move_number

LINEUP = ("medium", "easy", "expert", "medium", "medium")


def log_loss(chances: list[tuple[float, int]], random_share: float) -> float:
    """From the policy's probability of each move, and the number of moves that were legal."""
    return -float(
        np.mean([np.log((1 - random_share) * chance + random_share / moves) for chance, moves in chances])
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=12)
    games = parser.parse_args().games
    bidding, playing = load_networks()
    bids, plays = [], []
    for game in range(games):
        for step in arena.play(GAME.rules(), LINEUP[: 3 + game % 3], game, Cache(Path())):
            view = step.before.view(step.before.seat)
            if view.phase == "bid":
                bids.append(
                    (DealSampler(SeatKnowledge(view), 0).position, move_number(step.move), view.cards)
                )
            elif view.phase == "play":
                position = DealSampler(SeatKnowledge(view), 0).position
                moves = evaluate_cards(position, playing).bit_count()
                plays.append((playing["probabilities"][top_of_run(position, move_number(step.move))], moves))
    fits = {}
    for noise, per_card in product(np.arange(0.2, 0.6, 0.05), np.arange(0, 0.11, 0.01)):
        chances = []
        for position, bid, cards in bids:
            moves = evaluate_bids(position, bidding, noise + per_card * cards).bit_count()
            chances.append((bidding["probabilities"][bid], moves))
        fits |= {
            (noise, per_card, random_share): log_loss(chances, random_share)
            for random_share in (0.01, 0.02, 0.05, 0.1)
        }
    noise, per_card, random_bids = min(fits, key=fits.get)
    random_plays = min(np.arange(0.05, 1, 0.05), key=lambda random_share: log_loss(plays, random_share))
    print(f"BID_NOISE, BID_NOISE_PER_CARD = {noise:.2f}, {per_card:.2f}")
    print(f"RANDOM_BID_SHARE, RANDOM_PLAY_SHARE = {random_bids:.2f}, {random_plays:.2f}")


if __name__ == "__main__":
    main()
