"""A sound player: it counts cards and weighs each move by rules of thumb, without searching."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import comb

from gamenight.engine.bots import Advice
from gamenight.engine.cards import Card, height
from gamenight.games.bid.bots.blunders import sensible_bids, sensible_cards
from gamenight.games.bid.bots.explain import card_reason, counted_bid_reason
from gamenight.games.bid.bots.knowledge import SeatKnowledge
from gamenight.games.bid.rules.notation import Bid, Play
from gamenight.games.bid.rules.scoring import points_for


@dataclass(frozen=True)
class TrickChance:
    """A card's chance of taking a later trick, when its player tries to and when they try not to."""

    trying: float
    ducking: float


def later_trick_chance(knowledge: SeatKnowledge, card: Card, tricks: int) -> TrickChance:
    """With `tricks` still to play. The more there are, the more a player can choose when to play a card."""
    trump, above = knowledge.view.trump, knowledge.unseen_above(card)
    dealt = min(1.0, len(knowledge.others) * tricks / max(1, _unseen_count(knowledge)))
    if card[1] == trump:
        return TrickChance((1 - dealt * tricks**-0.7) ** above, (1 - dealt * tricks**-0.35) ** above)
    suit = knowledge.held(card[1])
    # A suit's second and third cards come up later, when more players can trump them.
    followers = max(
        0, len(knowledge.unseen[card[1]]) - round(suit.index(card) * dealt * len(knowledge.others))
    )
    trumps = len(knowledge.unseen[trump]) if trump else 0
    ruff = _chance_of_none(knowledge, followers, tricks) * (1 - _chance_of_none(knowledge, trumps, tricks))
    led = 1 - 0.72**tricks
    if knowledge.view.phase == "bid" and knowledge.view.trick.leader == knowledge.seat:
        led += (1 - led) / tricks
    holds = led * (1 - ruff * tricks**-0.15) ** len(knowledge.others)
    escape = 0.4 if card == suit[-1] else 0.6
    return TrickChance(
        holds * (1 - dealt * tricks**-0.3) ** above,
        holds * (1 - dealt * tricks**-0.1) ** above * (1 - escape * (1 - 1 / tricks)),
    )


def chances_of_exactly(trick_chances: Iterable[TrickChance]) -> list[float]:
    """For each number of tricks, the chance that the hand can be steered to take exactly that many."""
    cards = list(trick_chances)
    most = _poisson_binomial(card.trying for card in cards)
    fewest = _poisson_binomial(card.ducking for card in cards)
    return [sum(fewest[: tricks + 1]) - sum(most[:tricks]) for tricks in range(len(cards) + 1)]


def chance_to_take(knowledge: SeatKnowledge, card: Card) -> float:
    """The chance that a card takes the trick on the table."""
    if not knowledge.beats_trick(card):
        return 0.0
    trump, led = knowledge.view.trump, (*knowledge.view.trick.cards, card)[0][1]
    trumps = knowledge.unseen[trump] if trump and trump != led else ()
    overtrumps = sum(card[1] != trump or height(other) > height(card) for other in trumps)
    higher = knowledge.unseen_above(card) if card[1] == led else 0
    lower, chance = len(knowledge.unseen[led]) - higher, 1.0
    for seat in knowledge.to_follow:
        void = (
            1.0
            if (seat, led) in knowledge.voids
            else _chance_of_none(knowledge, higher + lower, knowledge.tricks_left)
        )
        covers = 0.0 if void == 1 else 1 - _chance_of_none(knowledge, higher, knowledge.tricks_left)
        ruffs = (
            0.0
            if (seat, trump) in knowledge.voids
            else 1 - _chance_of_none(knowledge, overtrumps, knowledge.tricks_left)
        )
        if knowledge.tricks_needed_by(seat) == 0:
            covers = covers * _chance_of_none(knowledge, lower, knowledge.tricks_left - 1)
            ruffs = ruffs / knowledge.tricks_left
        chance *= 1 - min(1.0, covers + void * ruffs) * knowledge.tricks_left**-0.1
    return chance


def _unseen_count(knowledge: SeatKnowledge) -> int:
    return sum(map(len, knowledge.unseen.values()))


def _chance_of_none(knowledge: SeatKnowledge, wanted: int, cards: int) -> float:
    """The chance that a hand of `cards` holds none of `wanted` unseen cards."""
    unseen = _unseen_count(knowledge)
    return comb(unseen - wanted, cards) / comb(unseen, cards) if cards <= unseen else float(not wanted)


def _poisson_binomial(chances: Iterable[float]) -> list[float]:
    """The chance of each number of successes."""
    distribution = [1.0]
    for chance in chances:
        distribution = [
            a * (1 - chance) + b * chance
            for a, b in zip([*distribution, 0.0], [0.0, *distribution], strict=True)
        ]
    return distribution


def advise(knowledge: SeatKnowledge) -> Advice:
    if knowledge.view.phase == "bid":
        return _bid(knowledge)
    card = _card(knowledge)
    return Advice(Play(card), card_reason(knowledge, card))


def _bid(knowledge: SeatKnowledge) -> Advice:
    view = knowledge.view
    trick_chances = [later_trick_chance(knowledge, card, view.cards) for card in view.hand]
    chances = chances_of_exactly(trick_chances)
    likely = sum(card.trying + card.ducking for card in trick_chances) / 2

    def merit(bid: int) -> tuple[float, float]:
        made, off_by = points_for(view.options, bid, bid), max(1.0, abs(bid - likely))
        missed = view.options.missed_trick_points * likely - view.options.miss_penalty * off_by
        return chances[bid] * made + (1 - chances[bid]) * missed, chances[bid]

    bid = max(sensible_bids(knowledge), key=merit)
    return Advice(Bid(bid), counted_bid_reason(knowledge, bid, likely))


def _card(knowledge: SeatKnowledge) -> Card:
    cards = sensible_cards(knowledge)
    if len(cards) == 1:
        return cards[0]
    later = {
        card: later_trick_chance(knowledge, card, knowledge.tricks_left - 1) for card in knowledge.view.hand
    }

    def chance_to_make(card: Card) -> float:
        rest = dict(enumerate(chances_of_exactly(later[other] for other in later if other != card)))
        takes = chance_to_take(knowledge, card)
        needed = knowledge.tricks_needed
        return takes * rest.get(needed - 1, 0.0) + (1 - takes) * rest.get(needed, 0.0)

    def extra_tricks(card: Card) -> float:
        return chance_to_take(knowledge, card) - later[card].trying

    def tricks_avoided(card: Card) -> float:
        return later[card].ducking - chance_to_take(knowledge, card)

    if knowledge.overtrick_cost:
        return max(cards, key=lambda card: (round(tricks_avoided(card), 9), height(card)))
    # Once the bid cannot be made, extra tricks score points or at least deny them to others.
    merit = chance_to_make if knowledge.plays_for_bid else extra_tricks
    shed_high = 1 if knowledge.plays_for_bid and knowledge.tricks_needed <= knowledge.sure_tricks else -1
    return max(cards, key=lambda card: (round(merit(card), 9), shed_high * height(card)))
