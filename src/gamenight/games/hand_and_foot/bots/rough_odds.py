"""Rough odds for the rules of thumb: the turns left, wild books, books of 7s and costly black 3s."""

from math import exp, factorial

from gamenight.games.hand_and_foot.rules.melds import wilds_in
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions
from gamenight.games.hand_and_foot.rules.view import HandAndFootView

STOCK_USED = 0.6  # the share of the stock that is drawn before a round ends
USEFUL_SHARE = 0.75  # of the wilds to come, those that arrive in time and are not needed elsewhere


def turns_in_stock(view: HandAndFootView) -> float:
    """For each seat."""
    return view.stock_size / (view.options.draw * len(view.in_foot))


def likely_turns(view: HandAndFootView) -> float:
    return STOCK_USED * turns_in_stock(view)


def chance_of_more_wilds(view: HandAndFootView, needed: int) -> float:
    """That the team can use at least so many besides those in this hand, by the Poisson distribution."""
    options, seats, turns = view.options, view.teams[view.team], likely_turns(view)
    decks = options.full_decks(len(view.in_foot))
    on_table = [card for melds in view.melds for meld in melds for card in meld.cards]
    seen = (*view.hand, *view.memory.pile, *on_table)
    share = (wilds_in(decks) - wilds_in(seen)) / max(1, len(decks) - len(seen))
    unknown = sum(view.hand_sizes[seat] for seat in seats if seat != view.turn)
    unknown += options.foot_size * sum(turns >= 1 and not view.in_foot[seat] for seat in seats)
    mean = USEFUL_SHARE * share * (unknown * min(1.0, turns) + turns * options.draw * len(seats))
    return max(0.0, 1 - sum(exp(-mean) * mean**number / factorial(number) for number in range(needed)))


def sevens_premium(options: HandAndFootOptions) -> int:
    """What a clean book of 7s earns over any other clean book."""
    return options.sevens_book - options.clean_bonus if options.sevens_book else 0


def black_threes_cost(options: HandAndFootOptions, threes: int, turns: float) -> float:
    """What this many black 3s can be expected to cost, when one is discarded in each turn to come."""
    return options.black_three * sum(min(1.0, place / (2 * turns + 1)) for place in range(1, threes + 1))
