"""What a seat knows, as counts of each kind of card. Suits never matter."""

from collections.abc import Iterable
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from gamenight.bots.arrays import new_struct, struct_dtype
from gamenight.engine import cards
from gamenight.engine.cards import Card
from gamenight.games.hand_and_foot.bots.rough_odds import sevens_premium
from gamenight.games.hand_and_foot.rules.melds import BOOK, MELD_RANKS, WILD_RANK, is_red_three, wilds_in
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions
from gamenight.games.hand_and_foot.rules.scoring import CARD_POINTS, tally_of
from gamenight.games.hand_and_foot.rules.view import HandAndFootView

RANKS = len(MELD_RANKS)  # kinds 0 to 10 are the naturals
TWO, JOKER, BLACK_THREE, RED_THREE = range(RANKS, RANKS + 4)
SEVENS = MELD_RANKS.index("7")
KINDS = RED_THREE + 1
SEATS = HandAndFootOptions.table_sizes[-1]
MAX_AGE = 9  # turns


def _kind(card: Card) -> int:
    if card == cards.JOKER:
        return JOKER
    if is_red_three(card):
        return RED_THREE
    return {"2": TWO, "3": BLACK_THREE}.get(card[0], MELD_RANKS.find(card[0]))


KIND = {card: _kind(card) for card in CARD_POINTS}
POINTS = np.array([next(CARD_POINTS[card] for card in KIND if KIND[card] == kind) for kind in range(KINDS)])

POSITION = struct_dtype(
    players="i4",
    teams="i4",
    trained_players="i4",  # the most similar table that the network was trained at
    trained_teams="i4",
    decks="i4",
    draw="i4",
    most_wilds="i4",
    wild_book="i4",
    sevens_premium="i4",
    black_three="i4",
    out_without_discard="?",
    foot_size="i4",
    minimum="i4",
    clean_books="i4",
    dirty_books="i4",
    wild_books="i4",
    top_seven="?",
    take_with_wild="?",
    take_onto_meld="?",
    add_to_books="?",
    whole_table="?",
    reshuffle="?",
    seat="i4",
    stock="i4",
    hand=("i4", KINDS),
    pile=("i4", KINDS),
    hidden=("i4", KINDS),  # cards that have never been face up, this seat's included
    # For each seat.
    hand_sizes=("i4", SEATS),
    in_foot=("i1", SEATS),
    known=("i4", (SEATS, KINDS)),  # taken with the pile and still held
    since_discarded=("i1", (SEATS, KINDS)),  # its discards since it last discarded that kind
    since_passed=("i1", (SEATS, KINDS)),  # the times it has passed up the pile since it passed up that kind
    turns_held=("i1", SEATS),  # its discards from its present Hand or Foot, up to MAX_AGE
    last_melded=("i1", (SEATS, KINDS)),  # in its latest turn
    # For each team.
    lengths=("i1", (SEATS, RANKS)),  # of the open melds
    wilds=("i1", (SEATS, RANKS)),
    has_book=("i1", (SEATS, RANKS)),
    clean=("i4", SEATS),
    dirty=("i4", SEATS),
    sevens=("i4", SEATS),  # of the clean books
    wild_cards=("i4", SEATS),  # in wild books, and on the open wild meld
    melded=("i4", SEATS),  # points
)
Position = Annotated[Any, POSITION]


def count_kinds(some: Iterable[Card]) -> NDArray[np.intp]:
    return np.bincount(np.fromiter(map(KIND.__getitem__, some), np.intp), minlength=KINDS)


def trained_table(players: int, teams: int) -> tuple[int, int]:
    if teams == players:
        alone = 5 if players >= 5 else min(players, 3)
        return alone, alone
    if teams == 2:
        return (6 if players >= 6 else 4 if players >= 4 else 2), 2
    return (6, 3) if players >= 6 else (3, 3)


def empty_position(options: HandAndFootOptions, players: int, minimum: int) -> Position:
    position, teams = new_struct(POSITION), len(options.sides(players))
    for name, value in options:
        if name in (POSITION.names or ()) and value is not None:
            position[name] = value
    position["players"], position["teams"] = players, teams
    position["trained_players"], position["trained_teams"] = trained_table(players, teams)
    position["most_wilds"], position["sevens_premium"] = options.most_wilds or BOOK, sevens_premium(options)
    position["decks"], position["minimum"] = options.deck_count(players), minimum
    position["top_seven"] = options.pile_taken == "top_seven"
    position["whole_table"] = options.in_their_foot == "table"
    position["hidden"] = count_kinds(options.full_decks(players))
    position["since_discarded"] = position["since_passed"] = MAX_AGE
    return position


def position_of(view: HandAndFootView) -> Position:
    players, memory = len(view.in_foot), view.memory
    position = empty_position(view.options, players, view.minimum)
    position["seat"], position["stock"] = view.turn, view.stock_size
    position["hand"], position["pile"] = count_kinds(view.hand), count_kinds(memory.pile)
    position["hand_sizes"][:players], position["in_foot"][:players] = view.hand_sizes, view.in_foot
    for name, history in (("since_discarded", memory.discards), ("since_passed", memory.passed)):
        ages = position[name]
        for seat, shown in enumerate(history):
            for age, card in enumerate(reversed(shown[-MAX_AGE:])):
                ages[seat, KIND[card]] = min(ages[seat, KIND[card]], age)
    position["known"][:players] = [count_kinds(held) for held in memory.held]
    position["turns_held"][:players] = [min(len(shown), MAX_AGE) for shown in memory.discards]
    position["last_melded"][:players] = [count_kinds(melded) for melded in memory.last_melded]
    lengths, wilds, has_book = position["lengths"], position["wilds"], position["has_book"]
    for team, melds in enumerate(view.melds):
        tally = tally_of(melds)
        position["clean"][team], position["dirty"][team] = tally.clean_books, tally.dirty_books
        position["melded"][team], position["sevens"][team] = tally.melded, tally.sevens_books
        position["wild_cards"][team] = sum(len(meld.cards) for meld in melds if meld.rank == WILD_RANK)
        for meld in (meld for meld in melds if meld.rank != WILD_RANK):
            rank = MELD_RANKS.index(meld.rank)
            if meld.is_book:
                has_book[team, rank] = True
            else:
                lengths[team, rank], wilds[team, rank] = len(meld.cards), wilds_in(meld.cards)
    on_table = count_kinds(card for melds in view.melds for meld in melds for card in meld.cards)
    on_table[RED_THREE] = sum(view.red_threes)
    position["hidden"] -= on_table + position["pile"] + position["known"].sum(axis=0)
    return position
