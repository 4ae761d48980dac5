"""OpenSpiel's Python ISMCTS as a Bid player that cannot peek."""

from random import Random

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot

from gamenight.engine.cards import DECK, RANKS
from gamenight.games.bid.bots.knowledge import SeatKnowledge
from gamenight.games.bid.rules.notation import Bid, Play
from gamenight.games.bid.rules.view import BidView

SIMULATIONS, UCT = 1_000, 10
ACTIONS = {card: RANKS.index(card[0]) * 4 + "CDSH".index(card[1]) for card in DECK}
CARDS = {action: card for card, action in ACTIONS.items()}
FIRST_BID = len(DECK)  # the action for a bid of 0


def oh_hell(players: int, cards: int) -> pyspiel.Game:
    return pyspiel.load_game(
        "oh_hell", {"players": players, "num_tricks_fixed": cards, "points_per_trick": 0}
    )


class RandomPlayout:
    """OpenSpiel's `RandomRolloutEvaluator` with one rollout, without its slow call to numpy for each card."""

    def __init__(self, random: Random) -> None:
        self._choice = random.choice

    def evaluate(self, state: pyspiel.State) -> list[float]:
        state, choice = state.clone(), self._choice
        while actions := state.legal_actions():
            state.apply_action(choice(actions))
        return state.returns()

    def prior(self, state: pyspiel.State) -> list[tuple[int, float]]:
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]


class ViewResampler:
    """Random deals from a seat's view. Cards never dealt are as unknown as those in other hands.

    OpenSpiel's own resampler reshuffles only the cards that were dealt, which tells it what they are.
    """

    def __init__(self, view: BidView, random: Random) -> None:
        knowledge = SeatKnowledge(view)
        self.game = oh_hell(knowledge.players, view.cards)
        self._random = random
        self._view, self._players = view, knowledge.players
        self._known = [[] for _ in view.scores]
        self._known[knowledge.seat] += [ACTIONS[card] for card in view.hand]
        for seat, card, _ in knowledge.plays():
            self._known[seat].append(ACTIONS[card])
        self._order = [(view.dealer + 1 + place) % self._players for place in range(self._players)]
        self._public = [
            ACTIONS[view.turned],
            *(FIRST_BID + view.bids[seat] for seat in self._order if view.bids[seat] is not None),
            *(ACTIONS[card] for _, card, _ in knowledge.plays()),
        ]
        self._possible = {
            seat: [
                ACTIONS[card]
                for suit, cards in knowledge.unseen.items()
                if (seat, suit) not in knowledge.voids
                for card in cards
            ]
            for seat in knowledge.others
        }
        self._seats = sorted(knowledge.others, key=lambda seat: len(self._possible[seat]))

    def __call__(self, state: pyspiel.State | None = None, player: int | None = None) -> pyspiel.State:
        """ISMCTS passes in its own state, which is never looked at."""
        while (hands := self._hands()) is None:
            pass
        world = self.game.new_initial_state()
        apply = world.apply_action
        apply(self._view.cards)
        apply(self._view.dealer)
        for lap in zip(*(hands[seat] for seat in self._order), strict=True):
            for card in lap:
                apply(card)
        for action in self._public:
            apply(action)
        return world

    def _hands(self) -> list[list[int]] | None:
        """The seat with the fewest possible cards draws first. A dead end starts the deal again."""
        hands, dealt = list(self._known), set()
        for seat in self._seats:
            possible = [card for card in self._possible[seat] if card not in dealt]
            room = self._view.cards - len(hands[seat])
            if len(possible) < room:
                return None
            drawn = self._random.sample(possible, room)
            dealt.update(drawn)
            hands[seat] = hands[seat] + drawn
        return hands


def ismcts_move(view: BidView, seed: int) -> Bid | Play:
    random = Random(seed)
    resampler = ViewResampler(view, random)
    bot = ISMCTSBot(
        resampler.game, RandomPlayout(random), UCT, SIMULATIONS, random_state=np.random.RandomState(seed)
    )
    bot.set_resampler(resampler)
    action = int(bot.step(resampler()))
    return Bid(action - FIRST_BID) if action >= FIRST_BID else Play(CARDS[action])
