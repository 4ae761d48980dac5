"""Finds the best way to play a turn. There are too many to list, so it climbs a rank at a time."""

from gamenight.bots.hand_and_foot.kernel.compiler import kernel
from gamenight.bots.hand_and_foot.kernel.features import INTO_FOOT
from gamenight.bots.hand_and_foot.kernel.network import Network
from gamenight.bots.hand_and_foot.kernel.position import BLACK_THREE, JOKER, POINTS, RANKS, TWO, Position
from gamenight.bots.hand_and_foot.kernel.turn import (
    LAID,
    LAID_POINTS,
    PLAY_ON,
    REFUSED,
    SPENT,
    Turn,
    begin,
    lay_rank,
    meld_after,
    weigh,
)
from gamenight.games.hand_and_foot.melds import BOOK

MOST_WILDS = BOOK // 2
CLIMBS = 3
MANY_SPREADS, FEW_SPREADS = 300, 12  # of wilds to try when emptying a hand: in play, and in training


@kernel
def _holds(position: Position, stop: int) -> bool:
    """Whether the hand has a card to stop this way with."""
    return bool(stop != JOKER and position.hand[stop] + (position.hand[JOKER] if stop == TWO else 0) > 0)


@kernel
def _stop_with(position: Position, network: Network, turn: Turn, stop: int) -> None:
    """Change the discard, taking back what is laid of its rank until a card is free."""
    before, turn.stop = turn.stop, stop
    if before < RANKS and before != stop:
        lay_rank(position, network, turn, before, turn.parts[before, LAID], turn.parts[before, SPENT])
    if stop < RANKS:
        naturals, wilds = turn.parts[stop, LAID], turn.parts[stop, SPENT]
        while not lay_rank(position, network, turn, stop, naturals, wilds):
            naturals, wilds = max(0, naturals - 1), wilds if naturals else 0


@kernel
def _choose_discard(position: Position, network: Network, turn: Turn, spares_wilds: bool) -> bool:
    """Settle on the best discard. True if it is a new one."""
    before, best, best_value = turn.stop, INTO_FOOT, REFUSED
    for stop in range(BLACK_THREE + 1):
        if _holds(position, stop):
            rank = min(stop, RANKS - 1)
            naturals, wilds = turn.parts[rank, LAID], turn.parts[rank, SPENT]
            _stop_with(position, network, turn, stop)
            value = weigh(position, network, turn)
            if stop == TWO and spares_wilds:
                value = REFUSED + 1
            if value > best_value + 0.01:
                best, best_value = stop, value
            if turn.parts[rank, LAID] != naturals or turn.parts[rank, SPENT] != wilds:
                turn.stop = INTO_FOOT
                lay_rank(position, network, turn, rank, naturals, wilds)
    _stop_with(position, network, turn, best)
    return bool(best != before)


@kernel
def _improve_melds(position: Position, network: Network, turn: Turn) -> None:
    """Give each rank in turn its best cards, with the rest of the turn as it is."""
    team, best_value = turn.scene.team, weigh(position, network, turn)
    for rank in range(RANKS):
        held, length = position.hand[rank] - (turn.stop == rank), position.lengths[team, rank]
        best = start = turn.parts[rank, LAID], turn.parts[rank, SPENT]
        spare = position.hand[TWO] + position.hand[JOKER] - (turn.stop == TWO) - turn.totals[SPENT] + start[1]
        is_clean, moved = length > 0 and position.wilds[team, rank] == 0, False
        for naturals in range(held + 1):
            for wilds in range(min(spare, MOST_WILDS) + 1):
                # A wild closes a book, or else follows the last natural onto a new or dirty meld.
                closes = (length + naturals + wilds) % BOOK == 0
                sensible = wilds == 0 or closes or (naturals == held and not is_clean)
                if not sensible or (naturals == start[0] and wilds == start[1]):
                    continue
                if lay_rank(position, network, turn, rank, naturals, wilds):
                    value, moved = weigh(position, network, turn), True
                    if value > best_value + 0.01:
                        best, best_value = (turn.parts[rank, LAID], turn.parts[rank, SPENT]), value
        if moved:
            lay_rank(position, network, turn, rank, best[0], best[1])


@kernel
def _try_every_discard(position: Position, network: Network, turn: Turn) -> None:
    """Climb again from the best turn so far, once with each discard."""
    best = turn.best[PLAY_ON]
    for stop in range(BLACK_THREE + 1):
        if _holds(position, stop) and best.value > REFUSED:
            turn.stop = INTO_FOOT
            for rank in range(RANKS):
                lay_rank(position, network, turn, rank, best.naturals[rank], best.wilds[rank])
            _stop_with(position, network, turn, stop)
            _improve_melds(position, network, turn)


@kernel
def _lay_out(position: Position, network: Network, turn: Turn) -> bool:
    """Every natural, and as few wilds as reach the minimum. False if it cannot be reached."""
    turn.stop = INTO_FOOT
    for rank in range(RANKS):
        naturals = position.hand[rank]
        while not lay_rank(position, network, turn, rank, naturals, 0):
            naturals -= 1
    short = 0 if position.melded[turn.scene.team] else position.minimum
    for spent in range(position.hand[TWO] + position.hand[JOKER]):
        if turn.totals[LAID_POINTS] >= short:
            break
        target, appeal = -1, -BOOK
        for rank in range(RANKS):
            held, wilds = position.hand[rank], turn.parts[rank, SPENT]
            if meld_after(position, turn.scene.team, rank, held, wilds + 1)[0] >= 0:
                # A pair adds its own points. Otherwise soil as little as can be.
                liking = POINTS[rank] if turn.parts[rank, LAID] < held else 0 if wilds else -(held % BOOK)
                if liking > appeal:
                    target, appeal = rank, liking
        if target < 0:
            break
        lay_rank(position, network, turn, target, position.hand[target], turn.parts[target, SPENT] + 1)
        short -= POINTS[JOKER if spent < position.hand[JOKER] else TWO]
    return bool(turn.totals[LAID_POINTS] >= short)


@kernel
def _empty_hand(position: Position, network: Network, turn: Turn, budget: int) -> None:
    """Try the ways to lay every card but the discard: each spread of the wilds over the ranks."""
    team, stop = turn.scene.team, turn.stop
    spare = position.hand[TWO] + position.hand[JOKER] - (stop == TWO)
    for rank in range(RANKS):
        held, least, most = position.hand[rank] - (stop == rank), MOST_WILDS + 1, -1
        for wilds in range(MOST_WILDS + 1):
            if meld_after(position, team, rank, held, wilds)[0] >= 0:
                least, most = min(least, wilds), wilds
        if most < 0:
            return
        turn.least_before[rank + 1] = turn.least_before[rank] + least
        turn.most_before[rank + 1] = turn.most_before[rank] + most
        if turn.least_before[rank + 1] > spare:
            return
    # Depth first from the highest rank down. `spare` is the wilds left for this rank and those below.
    rank, wilds = RANKS - 1, 0
    while budget and rank < RANKS:
        held, too_few = position.hand[rank] - (stop == rank), spare - wilds > turn.most_before[rank]
        if wilds > MOST_WILDS or spare - wilds < turn.least_before[rank]:
            rank += 1
            if rank < RANKS:
                spare += turn.parts[rank, SPENT]
                wilds = turn.parts[rank, SPENT] + 1
        elif too_few or not lay_rank(position, network, turn, rank, held, wilds):
            wilds += 1
        elif rank:
            rank, spare, wilds = rank - 1, spare - wilds, 0
        else:
            weigh(position, network, turn)
            budget, wilds = budget - 1, wilds + 1


@kernel
def search(position: Position, network: Network, turn: Turn, thorough: bool) -> None:
    """Leave in `turn.best` the best way to play on, and the best way to go out if there is one."""
    begin(position, network, turn)
    is_open = position.melded[turn.scene.team] > 0
    for from_everything in range(1 + (thorough or not is_open)):
        if from_everything and not _lay_out(position, network, turn):
            break
        for climb in range(CLIMBS):
            # A wild picked for the discard at the start would never be tried on a meld.
            if not _choose_discard(position, network, turn, climb == 0) or not (is_open or from_everything):
                break
            _improve_melds(position, network, turn)
    if thorough:
        _try_every_discard(position, network, turn)
    threes = position.hand[BLACK_THREE]
    for stop in range(INTO_FOOT + 1):
        possible = not turn.scene.in_foot if stop == INTO_FOOT else _holds(position, stop)
        if possible and threes == (stop == BLACK_THREE):
            turn.stop = stop
            _empty_hand(position, network, turn, MANY_SPREADS if thorough else FEW_SPREADS)
