"""Rough odds for what the expert's network does not know: wild books, books of 7s and costly black 3s."""

from collections.abc import Callable
from math import exp, factorial

from gamenight.engine.cards import Card
from gamenight.games.hand_and_foot.rules.melds import BOOK, WILD_RANK, Melds, is_wild, open_meld, wild_books
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions
from gamenight.games.hand_and_foot.rules.scoring import wild_books_needed
from gamenight.games.hand_and_foot.rules.view import HandAndFootView

STOCK_USED = 0.6  # the share of the stock that is drawn before a round ends
USEFUL_SHARE = 0.75  # of the cards to come, those that arrive in time and are not needed elsewhere
WILDS_A_DIRTY_BOOK = 3
HOPELESS = 0.05  # a chance below which even a book that is needed is given up


def turns_in_stock(view: HandAndFootView) -> float:
    """For each seat."""
    return view.stock_size / (view.options.draw * len(view.in_foot))


def likely_turns(view: HandAndFootView) -> float:
    return STOCK_USED * turns_in_stock(view)


def is_seven(card: Card) -> bool:
    return card[0] == "7"


def cards_to_come(view: HandAndFootView, team: int, turns: float, wanted: Callable[[Card], bool]) -> float:
    """How many wanted cards a team can expect to use, besides those that the seat on turn holds."""
    options, seats = view.options, view.teams[team]
    decks = options.full_decks(len(view.in_foot))
    seen = [
        *view.hand,
        *view.memory.pile,
        *(card for own in view.melds for meld in own for card in meld.cards),
    ]
    share = (sum(map(wanted, decks)) - sum(map(wanted, seen))) / max(1, len(decks) - len(seen))
    unknown = sum(
        view.hand_sizes[seat] * (seat != view.turn)
        + options.foot_size * (turns >= 1 and not view.in_foot[seat])
        for seat in seats
    )
    return USEFUL_SHARE * share * (unknown * min(1.0, turns) + turns * options.draw * len(seats))


def chance_of_at_least(needed: int, mean: float) -> float:
    """By the Poisson distribution."""
    return max(0.0, 1 - sum(exp(-mean) * mean**number / factorial(number) for number in range(needed)))


def wild_meld_length(melds: Melds) -> int:
    meld = open_meld(melds, WILD_RANK)
    return len(meld.cards) if meld else 0


def wild_book_chance(view: HandAndFootView, team: int, wilds: int, turns: float) -> float:
    """The chance that a team with this many wilds toward a wild book finishes it."""
    return chance_of_at_least(BOOK - wilds, cards_to_come(view, team, turns, is_wild))


def needs_wild_book(options: HandAndFootOptions, melds: Melds, chance: float) -> bool:
    return wild_books_needed(options, wild_books(melds)) > 0 and chance > HOPELESS


def usual_wild_value(options: HandAndFootOptions) -> float:
    """What a wild earns outside a wild book."""
    return options.dirty_bonus / WILDS_A_DIRTY_BOOK


def sevens_premium(options: HandAndFootOptions) -> int:
    """What a clean book of 7s earns over any other clean book."""
    return options.sevens_book - options.clean_bonus if options.sevens_book else 0


def black_threes_cost(options: HandAndFootOptions, threes: int, turns: float) -> float:
    """What this many black 3s can be expected to cost, when one is discarded in each turn to come."""
    return options.black_three * sum(min(1.0, place / (2 * turns + 1)) for place in range(1, threes + 1))
