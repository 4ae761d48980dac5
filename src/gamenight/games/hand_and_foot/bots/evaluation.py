"""The value of each move, by the turn search, the value network and look-ahead, from one seat's view."""

from dataclasses import dataclass, replace
from itertools import combinations_with_replacement, compress
from math import comb, prod, sqrt

import numpy as np
from numpy.typing import NDArray

from gamenight.bots.arrays import Floats, new_struct
from gamenight.engine.cards import Cards
from gamenight.engine.state import with_item
from gamenight.games.hand_and_foot.bots.kernel.features import DRAWING
from gamenight.games.hand_and_foot.bots.kernel.look_ahead import lap_gain
from gamenight.games.hand_and_foot.bots.kernel.network import (
    DRAWS,
    TURNS_EACH,
    load_network,
    margin_weights,
    point_values,
)
from gamenight.games.hand_and_foot.bots.kernel.position import (
    BLACK_THREE,
    KIND,
    KINDS,
    RED_THREE,
    TWO,
    Position,
    position_of,
)
from gamenight.games.hand_and_foot.bots.kernel.search import lay_choice, search
from gamenight.games.hand_and_foot.bots.kernel.simulator import round_seen
from gamenight.games.hand_and_foot.bots.kernel.turn import begin_turn, evaluate, rate_turn
from gamenight.games.hand_and_foot.bots.kernel.turn_state import (
    BEST_TURN,
    GO_OUT,
    ILLEGAL,
    PLAY_ON,
    TURN_STATE,
    Choice,
)
from gamenight.games.hand_and_foot.bots.meld_plan import MeldPlan
from gamenight.games.hand_and_foot.rules.melds import BOOK, MELD_RANKS, WILD_RANK, Group, is_wild
from gamenight.games.hand_and_foot.rules.notation import Discard, Draw, HandAndFootMove, Meld, Take
from gamenight.games.hand_and_foot.rules.state import without
from gamenight.games.hand_and_foot.rules.view import HandAndFootView

MOST_DRAWS = 600  # that are all tried; of more, so many are sampled
CLOSE = 80  # points behind the best turn, within which another is worth looking ahead for
LAP_WEIGHT = 0.85  # the most that laps count for, beside the network's own rating


@dataclass(frozen=True)
class MoveValue:
    """A move and, for each possible draw, the points gained on the opponents by the end of the round.

    Gains are relative to a round that ends now, leaving out the cards in this seat's hand.
    """

    move: HandAndFootMove
    probabilities: Floats
    playing_on: Floats
    going_out: Floats

    @property
    def may_go_out(self) -> bool:
        return bool(self.going_out.max() > ILLEGAL / 2)


def after_laying(view: HandAndFootView, move: Meld | Take) -> HandAndFootView:
    """The seat's view after the move, short of picking up a Foot. It has seen every card in the pile."""
    seat, pile = view.on_turn, view.memory.pile
    own = [card for group in move.groups for card in group.cards]
    under: Cards = ()
    if isinstance(move, Take):
        pile, under = pile[: -view.cards_under_top - 1], view.pile_under_top
    hand = without(view.hand, own) + under
    held = with_item(view.memory.held, seat, without(view.memory.held[seat], own) + under)
    melded = with_item(view.memory.last_melded, seat, (*view.memory.last_melded[seat], *own))
    return replace(
        view,
        phase="play",
        hand=hand,
        hand_sizes=with_item(view.hand_sizes, seat, len(hand)),
        melds=with_item(view.melds, view.team, view.melds_after(move)),
        memory=replace(view.memory, pile=pile, held=held, last_melded=melded),
    )


class MoveEvaluator:
    def __init__(self, view: HandAndFootView) -> None:
        self.view = view
        self._position, self._network, self._turn = position_of(view), load_network(), new_struct(TURN_STATE)
        position, turn = self._position, self._turn
        unshown = position["hand"] - position["known"][view.turn]
        self.unseen: NDArray[np.int32] = position["hidden"] - unshown
        turn["point_values"] = point_values(view.options, self.unseen[RED_THREE] / max(1, self.unseen.sum()))
        turn["outputs"] = margin_weights(self._network, turn["point_values"])
        begin_turn(position, self._network, turn)
        self._now = float(turn["table_margin"] - turn["hand_points"] + turn["others_caught"])
        threes = position["hand"][BLACK_THREE] * view.options.black_three
        self._hand_points = int(turn["hand_points"] + threes)

    def best_moves(self, batches: int = 0) -> list[MoveValue]:
        """After the draw: the best ways to play on and to go out, with so many batches of look-ahead."""
        playing_on, going_out = self._search_values(self._position)
        moves, best = [], self._turn["best"].copy()
        if playing_on > ILLEGAL:
            choice = self._look_ahead(best[PLAY_ON:], batches) if batches else best[PLAY_ON]
            moves.append(self._single_outcome(self._move_for(choice), choice["value"], ILLEGAL))
        if going_out > ILLEGAL:
            moves.append(self._single_outcome(self._move_for(best[GO_OUT]), ILLEGAL, going_out))
        return moves

    def value_of(self, move: HandAndFootMove) -> MoveValue:
        """Any legal move, with the rest of the turn played as well as can be."""
        match move:
            case Meld() | Take():
                values = self._search_values(position_of(after_laying(self.view, move)))
            case Discard(card):
                values = self._values_without_melding(TWO if is_wild(card) else KIND[card])
            case _:
                return self._draw_value()
        return self._single_outcome(move, *values)

    def gain_without_search(self) -> float:
        """For a seat that is about to draw."""
        return self._values_without_melding(DRAWING)[0] - self._now

    def turns_left(self) -> float:
        """How many more turns each seat can expect."""
        self._values_without_melding(DRAWING)
        turns_output = self._turn.copy()
        turns_output["outputs"] = self._network["outputs"][TURNS_EACH]
        return max(0.0, evaluate(self._network, turns_output))

    def _values_without_melding(self, discard: int) -> list[float]:
        begin_turn(self._position, self._network, self._turn)
        lay_choice(self._position, self._network, self._turn, new_struct(BEST_TURN), discard)
        rate_turn(self._position, self._network, self._turn)
        return self._best_values()

    def _search_values(self, position: Position) -> list[float]:
        search(position, self._network, self._turn, True)
        return self._best_values()

    def _best_values(self) -> list[float]:
        return [float(self._turn["best"]["value"][ending]) for ending in (PLAY_ON, GO_OUT)]

    def _look_ahead(self, choices: NDArray[np.void], batches: int) -> Choice:
        """Race the close choices over the same deals. Those clearly behind drop out after each batch."""
        rounds = np.repeat(round_seen(self._position, self.view.memory.pile), 3)
        merits, gains = choices["utility"], np.zeros(len(choices))
        for done in range(batches):
            close = merits > merits.max() - CLOSE / sqrt(2 * done + 1)
            choices, merits, gains = choices[close], merits[close], gains[close]
            if len({self._move_for(choice) for choice in choices}) == 1:
                break
            gains += [lap_gain(rounds, self._network, self._turn, choice, done) for choice in choices]
            merits = choices["utility"] + LAP_WEIGHT * gains / (done + 2)
        return choices[merits.argmax()]

    def _single_outcome(self, move: HandAndFootMove, playing_on: float, going_out: float) -> MoveValue:
        gains = np.array([[playing_on], [going_out]]) - self._now
        return MoveValue(move, np.ones(1), gains[0], gains[1])

    def _draw_value(self) -> MoveValue:
        """Expectimax over the draw: search the turn for the cards that could come."""
        view, unseen = self.view, self.unseen.tolist()[:RED_THREE]
        seat, memory = view.on_turn, view.memory
        passed = with_item(memory.passed, seat, memory.passed[seat] + memory.pile[-1:])
        position = position_of(replace(view, memory=replace(memory, passed=passed)))
        drawn = view.options.draw
        if (view.stock_size < drawn and not view.options.reshuffle) or sum(unseen) < drawn:
            return self._single_outcome(Draw(), self._now - self._hand_points, ILLEGAL)
        position["stock"] = max(0, view.stock_size - drawn)
        position["hand_sizes"][view.turn] += drawn
        draws = list(combinations_with_replacement(range(RED_THREE), drawn))
        ways = np.array([prod(comb(unseen[kind], draw.count(kind)) for kind in set(draw)) for draw in draws])
        if len(draws) > MOST_DRAWS:
            ways = np.random.default_rng(0).multinomial(MOST_DRAWS, ways / ways.sum())
        values = []
        for draw in compress(draws, ways):
            position["hand"] = self._position["hand"] + np.bincount(draw, minlength=KINDS)
            values.append(self._search_values(position))
        playing_on, going_out = np.array(values).T + self._turn["point_values"][DRAWS] - self._now
        return MoveValue(Draw(), ways[ways > 0] / ways.sum(), playing_on, going_out)

    def _move_for(self, choice: Choice) -> HandAndFootMove:
        start, seen = MeldPlan.start(self.view), self.view.memory.held[self.view.on_turn]
        wilds, groups = start.wilds, []
        laid = [*choice["naturals"].tolist(), 0], [*choice["wilds"].tolist(), int(choice["on_wild_meld"])]
        for rank, naturals, spent in zip(MELD_RANKS + WILD_RANK, *laid, strict=True):
            if naturals or spent:
                # Cards that the table has seen go first, so that what stays in hand is secret.
                own = sorted(start.naturals(rank), key=lambda card: card not in seen)
                cards, wilds, room = (*own[:naturals], *wilds[:spent]), wilds[spent:], start.room(rank)
                while cards:
                    groups.append(Group(rank, cards[:room]))
                    cards, room = cards[room:], BOOK
        if groups:
            return Meld(tuple(groups))
        alike = [card for card in start.hand if KIND[card] == choice["discard"]] or list(start.wilds)
        return Discard(min(alike, key=lambda card: card not in seen))
