"""Rules of thumb for what cards will take, counting the cards that are gone."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import comb

from gamenight.bots.bid.outlook import Outlook
from gamenight.games.cards import Card, height


@dataclass(frozen=True)
class Prospect:
    """A card's chance of taking some later trick."""

    trying: float
    ducking: float


def prospect(outlook: Outlook, card: Card, tricks: int) -> Prospect:
    """With `tricks` still to play. The more there are, the more say a player has in what a card meets."""
    trump, above = outlook.view.trump, outlook.above(card)
    dealt = min(1.0, len(outlook.others) * tricks / max(1, _unseen(outlook)))
    if card[1] == trump:
        return Prospect((1 - dealt * tricks**-0.7) ** above, (1 - dealt * tricks**-0.35) ** above)
    suit = outlook.held(card[1])
    # A suit's second and third cards come up later, when more players can trump them.
    followers = max(0, len(outlook.unseen[card[1]]) - round(suit.index(card) * dealt * len(outlook.others)))
    trumps = len(outlook.unseen[trump]) if trump else 0
    ruff = _lacks(outlook, followers, tricks) * (1 - _lacks(outlook, trumps, tricks))
    led = 1 - 0.72**tricks
    if outlook.view.phase == "bid" and outlook.view.trick.leader == outlook.seat:
        led += (1 - led) / tricks
    stands = led * (1 - ruff * tricks**-0.15) ** len(outlook.others)
    escape = 0.4 if card == suit[-1] else 0.6
    return Prospect(
        stands * (1 - dealt * tricks**-0.3) ** above,
        stands * (1 - dealt * tricks**-0.1) ** above * (1 - escape * (1 - 1 / tricks)),
    )


def chances_of_exactly(prospects: Iterable[Prospect]) -> list[float]:
    """For each number of tricks, the chance that it lies between the fewest and the most on offer."""
    cards = list(prospects)
    most, fewest = _spread(card.trying for card in cards), _spread(card.ducking for card in cards)
    return [sum(fewest[: tricks + 1]) - sum(most[:tricks]) for tricks in range(len(cards) + 1)]


def chance_to_take(outlook: Outlook, card: Card) -> float:
    """The chance that a card takes the trick on the table."""
    if not outlook.goes_ahead(card):
        return 0.0
    trump, led = outlook.view.trump, (*outlook.view.trick.cards, card)[0][1]
    trumps = outlook.unseen[trump] if trump and trump != led else ()
    overtrumps = sum(card[1] != trump or height(other) > height(card) for other in trumps)
    higher = outlook.above(card) if card[1] == led else 0
    lower, chance = len(outlook.unseen[led]) - higher, 1.0
    for seat in outlook.to_follow:
        void = 1.0 if (seat, led) in outlook.voids else _lacks(outlook, higher + lower, outlook.left)
        covers = 0.0 if void == 1 else 1 - _lacks(outlook, higher, outlook.left)
        ruffs = 0.0 if (seat, trump) in outlook.voids else 1 - _lacks(outlook, overtrumps, outlook.left)
        if outlook.need_of(seat) == 0:
            covers, ruffs = covers * _lacks(outlook, lower, outlook.left - 1), ruffs / outlook.left
        chance *= 1 - min(1.0, covers + void * ruffs) * outlook.left**-0.1
    return chance


def _unseen(outlook: Outlook) -> int:
    return sum(map(len, outlook.unseen.values()))


def _lacks(outlook: Outlook, wanted: int, cards: int) -> float:
    """The chance that a hand of `cards` holds none of `wanted` unseen cards."""
    unseen = _unseen(outlook)
    return comb(unseen - wanted, cards) / comb(unseen, cards) if cards <= unseen else float(not wanted)


def _spread(chances: Iterable[float]) -> list[float]:
    """The chance of each number of successes."""
    spread = [1.0]
    for chance in chances:
        spread = [a * (1 - chance) + b * chance for a, b in zip([*spread, 0.0], [0.0, *spread], strict=True)]
    return spread
