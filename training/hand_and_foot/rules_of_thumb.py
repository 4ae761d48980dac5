"""Compiled likenesses of `greedy` and `medium`, which stand in for people in training."""

from gamenight.bots.compiler import compiled
from gamenight.games.hand_and_foot.bots import medium
from gamenight.games.hand_and_foot.bots.greedy import FEW_CARDS
from gamenight.games.hand_and_foot.bots.kernel import simulator
from gamenight.games.hand_and_foot.bots.kernel.features import books_short
from gamenight.games.hand_and_foot.bots.kernel.network import Network
from gamenight.games.hand_and_foot.bots.kernel.position import BLACK_THREE, JOKER, RANKS, TWO
from gamenight.games.hand_and_foot.bots.kernel.simulator import TAKES, SimulatedRound, SimulatedRounds
from gamenight.games.hand_and_foot.bots.kernel.turn import meld_after
from gamenight.games.hand_and_foot.bots.kernel.turn_state import TurnState
from gamenight.games.hand_and_foot.rules.melds import BOOK, SMALLEST_MELD


@compiled(fastmath=True, eager=True)
def _try_lay(table: SimulatedRound, rank: int, naturals: int, wilds: int) -> bool:
    position = table.position
    if naturals > position.hand[rank] or wilds > position.hand[TWO] + position.hand[JOKER]:
        return False
    length, _, clean, dirty = meld_after(position, position.seat % position.teams, rank, naturals, wilds)
    left = position.hand_sizes[position.seat] - naturals - wilds
    if length < 0 or simulator.too_few_cards(table, left, clean, dirty):
        return False
    simulator.lay(table, rank, naturals, wilds)
    return True


@compiled(fastmath=True, eager=True)
def _lay_naturals(table: SimulatedRound, keeps_pairs: bool) -> None:
    position = table.position
    for rank in range(RANKS):
        naturals, length = position.hand[rank], position.lengths[position.seat % position.teams, rank]
        if keeps_pairs and 2 <= naturals < BOOK - length and (length or naturals >= SMALLEST_MELD + 2):
            naturals -= 2
        while naturals and not _try_lay(table, rank, naturals, 0):
            naturals -= 1


@compiled(fastmath=True, eager=True)
def _lay_wilds(table: SimulatedRound, kept: int, closing: bool) -> None:
    """All but `kept`, to close books or else anywhere. A clean meld that is needed is spared."""
    position, team = table.position, table.position.seat % table.position.teams
    spare_clean = position.clean[team] < position.clean_books
    for rank in range(0 if closing else RANKS):
        if position.lengths[team, rank] == 0:
            _try_lay(table, rank, 2, 1)
    for length in range(BOOK - 1, SMALLEST_MELD - 1, -1):
        for rank in range(RANKS):
            wilds = min(BOOK - length, position.hand[TWO] + position.hand[JOKER] - kept)
            if position.lengths[team, rank] != length:
                continue
            if spare_clean and position.wilds[team, rank] == 0:
                spare_clean = False
                continue
            while wilds >= (BOOK - length if closing else 1) and not _try_lay(table, rank, 0, wilds):
                wilds -= 1


@compiled(fastmath=True, eager=True)
def _meld(rounds: SimulatedRounds, greedy: bool) -> None:
    table, position = rounds[0], rounds[0].position
    seat, team = position.seat, position.seat % position.teams
    following, has_books = (seat + 1) % position.players, books_short(position, team) == 0
    hurried = position.in_foot[following] and books_short(position, following % position.teams) == 0
    rounds[1] = rounds[0]
    for closes_first in (True, False):  # two tries at emptying the hand
        _lay_naturals(table, False)
        _lay_wilds(table, 0 if closes_first else 99, True)
        if not greedy or position.hand_sizes[seat] - position.hand[TWO] - position.hand[JOKER] <= FEW_CARDS:
            _lay_wilds(table, 0, False)
        waited_for = has_books and not position.in_foot[seat] and not closes_first
        if greedy or position.hand_sizes[seat] <= 1 or waited_for:
            return
        rounds[0] = rounds[1]
    _lay_naturals(table, not (hurried or has_books))
    _lay_wilds(table, 0 if hurried else medium.KEPT_WILDS, True)


@compiled(fastmath=True, eager=True)
def _discard(table: SimulatedRound, greedy: bool) -> int:
    position, following = table.position, (table.position.seat + 1) % table.position.players
    choice, least, stakes = TWO, 1e9, min(1, (table.pile_size + 1) / medium.RICH_PILE)
    for rank in range(RANKS):
        lately = min(position.since_discarded[following, rank], position.since_passed[following, rank])
        safe = (position.lengths[following % position.teams, rank] > 0) + (lately < medium.LATELY)
        risk = (
            medium.SURE_TO_BE_TAKEN if position.known[following, rank] > 1 else medium.SEEN_TO_BE_SAFE * safe
        )
        held, fits = position.hand[rank], position.lengths[position.seat % position.teams, rank] > 0
        cost = held if greedy else (held > 1) * (held + 1) + medium.FITS_MELD * fits + risk * stakes
        if held and cost < least:
            choice, least = rank, cost
    return BLACK_THREE if position.hand[BLACK_THREE] else choice


@compiled(fastmath=True, eager=True)
def thumb_turn(rounds: SimulatedRounds, network: Network, turn: TurnState, greedy: bool) -> None:
    """The network and the turn are only scratch space, for working out an opening."""
    table, position = rounds[0], rounds[0].position
    for way in range(len(TAKES)):
        if simulator.may_take(table, way):
            rounds[1] = rounds[0]
            if simulator.take(table, network, turn, way):
                break
            rounds[0] = rounds[1]
    else:
        simulator.draw(table)
    for _ in range(2):  # the Hand, and then the Foot if it comes
        simulator.pick_up_foot(table)
        is_open = position.melded[position.seat % position.teams] > 0
        if not table.over and (is_open or simulator.open_melds(table, network, turn)):
            _meld(rounds, greedy)
        if position.hand_sizes[position.seat]:
            break
    if not table.over:
        simulator.discard(table, _discard(table, greedy))
