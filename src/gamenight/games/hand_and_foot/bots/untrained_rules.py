"""The rules and tables that the value network never met, and the values that stand in for them."""

from gamenight.bots.estimates import not_practiced
from gamenight.engine.words import count
from gamenight.games.hand_and_foot.bots.kernel.position import trained_table
from gamenight.games.hand_and_foot.bots.kernel.turn_state import MOST_COUNTED, TurnState
from gamenight.games.hand_and_foot.bots.rough_odds import (
    black_threes_cost,
    cards_to_come,
    chance_of_at_least,
    is_seven,
    needs_wild_book,
    sevens_premium,
    usual_wild_value,
    wild_book_chance,
    wild_meld_length,
)
from gamenight.games.hand_and_foot.rules.melds import BOOK, open_meld, wilds_in
from gamenight.games.hand_and_foot.rules.view import HandAndFootView

NEEDED_WILD_VALUE = 250  # the least that a wild counts for on a wild book that the team needs
UNCLOSED_SHARE = 0.9  # the most of its bonus that a book counts for before it is closed
KEPT_WILD_SHARE = 0.7  # of a wild's gain on the wild meld, what it earns by waiting in the hand


def why_estimated(view: HandAndFootView) -> str | None:
    options, table = view.options, (len(view.in_foot), len(view.teams))
    unmet = {
        "this size of table or of teams": trained_table(*table) != table,
        f"a draw of {count(options.draw, 'card')}": options.draw != 2,
        "a limit on wilds": (options.most_wilds or BOOK) < BOOK // 2,
        "wild books": options.wild_book,
        "books of 7s": options.sevens_book,
        "costly black 3s": options.black_three,
        "going out without a discard": options.out_without_discard,
    }
    return not_practiced([words for words, played in unmet.items() if played])


def set_outlook(turn: TurnState, view: HandAndFootView, turns: float) -> None:
    """Fill in what unfinished wild books, 7s and black 3s are worth, with `turns` to come for each seat."""
    options, melds = view.options, view.melds[view.team]
    chance = wild_book_chance(view, view.team, wild_meld_length(melds) + wilds_in(view.hand), turns)
    worth = chance * options.wild_book / BOOK
    urge = max(0.0, NEEDED_WILD_VALUE - worth) * needs_wild_book(options, melds, chance)
    turn["wild_worth"], turn["wild_urge"] = worth, urge
    turn["kept_wild_bonus"] = KEPT_WILD_SHARE * max(0.0, worth + urge - usual_wild_value(options))
    sevens = cards_to_come(view, view.team, turns, is_seven)
    turn["sevens_outlook"] = [sevens_premium(options) * _books(held, sevens) for held in range(MOST_COUNTED)]
    turn["threes_outlook"] = [-black_threes_cost(options, held, turns) for held in range(MOST_COUNTED)]
    theirs = [_opponent_outlook(view, team, turns) for team in range(len(view.teams)) if team != view.team]
    turn["opponents_outlook"] = sum(theirs) / len(theirs)


def _books(held: int, to_come: float) -> float:
    """The books that these cards of a rank, and those to come, can be expected to make."""
    return sum(min(UNCLOSED_SHARE, chance_of_at_least(BOOK * books - held, to_come)) for books in (1, 2))


def _opponent_outlook(view: HandAndFootView, team: int, turns: float) -> float:
    options, melds = view.options, view.melds[team]
    wilds, sevens = wild_meld_length(melds), open_meld(melds, "7")
    clean_sevens = len(sevens.cards) if sevens and sevens.is_clean else 0
    from_wilds = wilds * wild_book_chance(view, team, wilds, turns) * options.wild_book / BOOK
    return from_wilds + sevens_premium(options) * _books(
        clean_sevens, cards_to_come(view, team, turns, is_seven)
    )
