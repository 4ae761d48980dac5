"""A compiled round, for looking ahead and for self-play: a second copy of the rules, tested by the first."""

from typing import Annotated, Any

import numba
import numpy as np

from gamenight.bots.arrays import new_struct, struct_dtype
from gamenight.bots.compiler import compiled
from gamenight.engine.cards import Cards
from gamenight.games.hand_and_foot.bots.kernel.features import books_needed
from gamenight.games.hand_and_foot.bots.kernel.network import Network
from gamenight.games.hand_and_foot.bots.kernel.position import (
    BLACK_THREE,
    JOKER,
    KIND,
    KINDS,
    MAX_AGE,
    POINTS,
    POSITION,
    RANKS,
    RED_THREE,
    SEATS,
    SEVENS,
    TWO,
    Position,
)
from gamenight.games.hand_and_foot.bots.kernel.search import lay_everything
from gamenight.games.hand_and_foot.bots.kernel.turn import begin_turn, meld_after
from gamenight.games.hand_and_foot.bots.kernel.turn_state import NATURALS_LAID, WILDS_LAID, TurnState
from gamenight.games.hand_and_foot.rules.melds import BOOK, TOP_SEVEN

MAX_CARDS = 12 * 54
# Ways to take the pile, as the naturals and wilds that go down with its top card.
TAKES = ((2, 0), (0, 0), (1, 1))

SIMULATED_ROUND = struct_dtype(
    position=POSITION,
    hands=("i4", (SEATS, KINDS)),
    feet=("i4", (SEATS, KINDS)),
    stock=("i1", MAX_CARDS),  # from the bottom, like the pile
    pile=("i1", MAX_CARDS),
    pile_size="i4",
    draws=("i4", SEATS),  # for each team
    turns="i4",
    took_pile="?",  # in the latest turn
    over="?",
    went_out="i4",  # the team, or -1
)
SimulatedRound = Annotated[Any, SIMULATED_ROUND]
# The round in play, and then a copy to go back to.
SimulatedRounds = Annotated[Any, numba.from_dtype(SIMULATED_ROUND)[::1]]


def round_seen(position: Position, pile: Cards = ()) -> SimulatedRound:
    """As the seat on turn sees it. `deal_unseen` fills in the rest."""
    table = new_struct(SIMULATED_ROUND)
    table["position"], table["went_out"], table["pile_size"] = position, -1, len(pile)
    table["pile"][: len(pile)] = [KIND[card] for card in pile]
    return table


@compiled(fastmath=True, eager=True)
def _load_hand(table: SimulatedRound) -> None:
    """Copy the hand of the seat on turn into the position."""
    position = table.position
    for kind in range(KINDS):
        position.hand[kind] = table.hands[position.seat, kind]


@compiled(fastmath=True, eager=True)
def deal_unseen(table: SimulatedRound) -> None:
    """Deal the cards that the seat on turn has not seen to the other hands, the Feet and the stock."""
    position = table.position
    stock, position.stock = position.stock, 0
    for kind in range(KINDS):
        for seat in range(position.players):
            table.hands[seat, kind] = position.known[seat, kind]
        table.hands[position.seat, kind] = position.hand[kind]
        for _ in range(position.hidden[kind] - position.hand[kind] + position.known[position.seat, kind]):
            table.stock[position.stock] = kind
            position.stock += 1
    for seat in range(position.players):
        wanted = position.hand_sizes[seat] - table.hands[seat].sum()
        while wanted:
            place = np.random.randint(position.stock)
            if table.stock[place] != RED_THREE:  # which never stays in a hand
                table.hands[seat, table.stock[place]] += 1
                wanted, position.stock = wanted - 1, position.stock - 1
                table.stock[place] = table.stock[position.stock]
    np.random.shuffle(table.stock[: position.stock])
    for seat in range(position.players):
        for _ in range(0 if position.in_foot[seat] else position.foot_size):
            position.stock -= 1
            table.feet[seat, table.stock[position.stock]] += 1
    position.stock = min(stock, position.stock)
    _load_hand(table)


@compiled(fastmath=True, eager=True)
def _restock(table: SimulatedRound) -> None:
    position = table.position
    if not position.reshuffle or table.pile_size < 2:
        table.over = True
        return
    position.stock = table.pile_size - 1
    for index in range(position.stock):
        kind = table.stock[index] = table.pile[index]
        position.pile[kind] -= 1
        position.hidden[kind] += 1
    table.pile[0], table.pile_size = table.pile[position.stock], 1
    np.random.shuffle(table.stock[: position.stock])


@compiled(fastmath=True, eager=True)
def _draw_cards(table: SimulatedRound, owed: int) -> None:
    """Draw these, and one more for each red 3 in hand."""
    position = table.position
    seat = position.seat
    while not table.over:
        reds, table.hands[seat, RED_THREE] = table.hands[seat, RED_THREE], 0
        position.hidden[RED_THREE] -= reds
        position.hand_sizes[seat] -= reds
        owed += reds
        if owed == 0:
            break
        if position.stock == 0:
            _restock(table)
            continue
        position.stock -= 1
        table.hands[seat, table.stock[position.stock]] += 1
        position.hand_sizes[seat] += 1
        owed -= 1
    _load_hand(table)


@compiled(fastmath=True, eager=True)
def pick_up_foot(table: SimulatedRound) -> None:
    """If the Hand is gone."""
    position = table.position
    seat = position.seat
    if position.hand_sizes[seat] == 0 and not table.over:
        for kind in range(KINDS):
            table.hands[seat, kind], table.feet[seat, kind] = table.feet[seat, kind], 0
            position.since_discarded[seat, kind] = position.since_passed[seat, kind] = MAX_AGE
            position.last_melded[seat, kind] = 0
        position.in_foot[seat], position.hand_sizes[seat] = True, position.foot_size
        position.turns_held[seat] = 0
    _draw_cards(table, 0)


@compiled(fastmath=True)
def _update_ages(ages: Any, latest: int) -> None:
    for kind in range(KINDS):
        ages[kind] = 0 if kind == latest else min(MAX_AGE, ages[kind] + 1)


@compiled(fastmath=True, eager=True)
def draw(table: SimulatedRound) -> None:
    position = table.position
    if table.pile_size:
        _update_ages(position.since_passed[position.seat], table.pile[table.pile_size - 1])
    table.draws[position.seat % position.teams] += 1
    table.took_pile = False
    _draw_cards(table, position.draw)


@compiled(fastmath=True, eager=True)
def _remove_cards(table: SimulatedRound, kind: int, cards: int) -> None:
    position = table.position
    seat = position.seat
    # Of cards alike, the ones that were seen go first. At a real table their suits may tell otherwise.
    shown = min(cards, position.known[seat, kind])
    position.known[seat, kind] -= shown
    position.hidden[kind] -= cards - shown
    position.hand[kind] -= cards
    table.hands[seat, kind] -= cards
    position.hand_sizes[seat] -= cards


@compiled(fastmath=True, eager=True)
def _spend(table: SimulatedRound, rank: int, naturals: int, wilds: int) -> None:
    position = table.position
    jokers = min(wilds, position.hand[JOKER])
    for kind, cards in ((rank, naturals), (JOKER, jokers), (TWO, wilds - jokers)):
        _remove_cards(table, kind, cards)
        position.last_melded[position.seat, kind] += cards
        position.melded[position.seat % position.teams] += cards * POINTS[kind]


@compiled(fastmath=True, eager=True)
def _set_meld(table: SimulatedRound, rank: int, length: int, wilds: int, clean: int, dirty: int) -> None:
    """The team's open meld of a rank, and the books that it has just closed."""
    position, team = table.position, table.position.seat % table.position.teams
    position.lengths[team, rank], position.wilds[team, rank] = length, wilds
    position.clean[team] += clean
    position.dirty[team] += dirty
    position.sevens[team] += clean * (rank == SEVENS)
    position.has_book[team, rank] |= clean + dirty > 0


@compiled(fastmath=True, eager=True)
def lay(table: SimulatedRound, rank: int, naturals: int, wilds: int) -> None:
    position = table.position
    if naturals + wilds == 0:
        return
    _set_meld(table, rank, *meld_after(position, position.seat % position.teams, rank, naturals, wilds))
    _spend(table, rank, naturals, wilds)


@compiled(fastmath=True, eager=True)
def lay_wilds(table: SimulatedRound, wilds: int) -> None:
    """On the wild meld."""
    table.position.wild_cards[table.position.seat % table.position.teams] += wilds
    _spend(table, TWO, 0, wilds)


@compiled(fastmath=True, eager=True)
def _begin_turn(table: SimulatedRound) -> None:
    position = table.position
    for kind in range(KINDS):
        position.last_melded[position.seat, kind] = 0
    if position.stock == 0:
        _restock(table)
    pick_up_foot(table)


@compiled(fastmath=True, eager=True)
def discard(table: SimulatedRound, kind: int) -> None:
    position = table.position
    seat = position.seat
    kind = JOKER if kind == TWO and position.hand[TWO] == 0 else kind
    _remove_cards(table, kind, 1)
    table.pile[table.pile_size] = kind
    table.pile_size += 1
    position.pile[kind] += 1
    _update_ages(position.since_discarded[seat], kind)
    position.turns_held[seat] = min(MAX_AGE, position.turns_held[seat] + 1)
    table.turns += 1
    if position.in_foot[seat] and position.hand_sizes[seat] == 0:
        table.over, table.went_out = True, seat % position.teams
        return
    position.seat = (seat + 1) % position.players
    _begin_turn(table)


@compiled(fastmath=True, eager=True)
def too_few_cards(table: SimulatedRound, left: int, clean: int, dirty: int) -> bool:
    """Whether a Foot may not come down to this many cards, with these books added."""
    position = table.position
    team = position.seat % position.teams
    if left > 1 or not position.in_foot[position.seat]:
        return False
    for seat in range(position.players):
        if not position.in_foot[seat] and (position.whole_table or seat % position.teams == team):
            return True
    needed = books_needed(position, team)
    return left == 0 or needed[0] > clean or needed[1] > dirty or needed[2] > 0


@compiled(fastmath=True, eager=True)
def open_melds(table: SimulatedRound, network: Network, turn: TurnState) -> bool:
    """Bring the team's melds up to the minimum. False, with nothing changed, if the hand cannot."""
    position = table.position
    begin_turn(position, network, turn)
    short = position.minimum - position.melded[position.seat % position.teams]
    opens = lay_everything(position, network, turn, short)
    for rank in range(RANKS * opens):
        lay(table, rank, turn.parts[rank, NATURALS_LAID], turn.parts[rank, WILDS_LAID])
    return opens


@compiled(fastmath=True, eager=True)
def may_take(table: SimulatedRound, way: int) -> bool:
    """Whether the seat holds the cards for this way to take the pile."""
    position, (naturals, wilds) = table.position, TAKES[way]
    top = table.pile[table.pile_size - 1] if table.pile_size else BLACK_THREE
    if top >= RANKS or position.hand[top] < naturals or position.hand[TWO] + position.hand[JOKER] < wilds:
        return False
    if naturals == 2:
        return True
    team = position.seat % position.teams
    onto_meld = position.take_onto_meld and position.lengths[team, top] > 0
    with_wild = position.take_with_wild and position.wilds[team, top] < position.most_wilds
    frozen = position.pile[TWO] + position.pile[JOKER] > 0
    return bool(not frozen and (with_wild if wilds else onto_meld))


@compiled(fastmath=True, eager=True)
def take(table: SimulatedRound, network: Network, turn: TurnState, way: int) -> bool:
    """Take the pile, opening if need be. After False the round is half changed, and must be restored."""
    position, (naturals, wilds) = table.position, TAKES[way]
    seat, top = position.seat, table.pile[table.pile_size - 1]
    team = seat % position.teams
    was_open = position.melded[team] > 0
    under = (min(table.pile_size, TOP_SEVEN) if position.top_seven else table.pile_size) - 1
    _spend(table, top, naturals, wilds)
    position.melded[team] += POINTS[top]
    position.lengths[team, top] += 1 + naturals + wilds
    position.wilds[team, top] += wilds
    if position.lengths[team, top] >= BOOK:
        _set_meld(table, top, 0, 0, position.wilds[team, top] == 0, position.wilds[team, top] > 0)
    if not was_open and position.melded[team] < position.minimum and not open_melds(table, network, turn):
        return False
    for index in range(under + 1):
        table.pile_size -= 1
        kind = table.pile[table.pile_size]
        position.pile[kind] -= 1
        if index:
            table.hands[seat, kind] += 1
            position.known[seat, kind] += 1
    position.hand_sizes[seat] += under
    table.took_pile = True
    # The cards that it would have drawn go deep into the stock, so two forks of a round keep the same draws.
    for index in range(min(position.draw, position.stock // 2)):
        low, high = (2 * table.turns + index) % (position.stock // 2), position.stock - 1 - index
        table.stock[low], table.stock[high] = table.stock[high], table.stock[low]
    _load_hand(table)
    return not too_few_cards(table, position.hand_sizes[seat], 0, 0)
