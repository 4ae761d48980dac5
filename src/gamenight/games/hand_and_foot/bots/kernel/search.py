"""The search for the best turn. There are too many to list, so it hill-climbs one rank at a time."""

from gamenight.bots.compiler import compiled
from gamenight.games.hand_and_foot.bots.kernel.features import INTO_FOOT
from gamenight.games.hand_and_foot.bots.kernel.network import Network
from gamenight.games.hand_and_foot.bots.kernel.position import (
    BLACK_THREE,
    JOKER,
    POINTS,
    RANKS,
    TWO,
    Position,
)
from gamenight.games.hand_and_foot.bots.kernel.turn import (
    begin_turn,
    lay_rank,
    lay_wild_meld,
    meld_after,
    rate_turn,
)
from gamenight.games.hand_and_foot.bots.kernel.turn_state import (
    ILLEGAL,
    LAID_POINTS,
    NATURALS_LAID,
    PLAY_ON,
    WILDS_LAID,
    Choice,
    TurnState,
)
from gamenight.games.hand_and_foot.rules.melds import BOOK

MAX_WILDS = BOOK // 2
CLIMB_PASSES = 3
WILD_PLACEMENTS, QUICK_WILD_PLACEMENTS = 300, 12  # how many to try when emptying a hand


@compiled(fastmath=True, eager=True)
def _can_discard(position: Position, discard: int) -> bool:
    """Whether the hand has this kind of card to discard. `TWO` stands for any wild."""
    return bool(discard != JOKER and position.hand[discard] + position.hand[JOKER] * (discard == TWO) > 0)


@compiled(fastmath=True, eager=True)
def _lay_most(
    position: Position, network: Network, turn: TurnState, rank: int, most: int, wilds: int
) -> None:
    """These wilds with as many naturals as will go down, or else nothing."""
    for naturals in range(most, -1, -1):
        if lay_rank(position, network, turn, rank, naturals, wilds):
            return
    lay_rank(position, network, turn, rank, 0, 0)


@compiled(fastmath=True, eager=True)
def _set_discard(position: Position, network: Network, turn: TurnState, discard: int) -> None:
    """Change the discard, taking back what is laid of its rank until a card is free."""
    before, turn.discard = turn.discard, discard
    if before < RANKS and before != discard:
        laid = turn.parts[before]
        _lay_most(position, network, turn, before, laid[NATURALS_LAID], laid[WILDS_LAID])
    if discard < RANKS:
        laid = turn.parts[discard]
        _lay_most(position, network, turn, discard, laid[NATURALS_LAID], laid[WILDS_LAID])


@compiled(fastmath=True, eager=True)
def _choose_discard(position: Position, network: Network, turn: TurnState, spares_wilds: bool) -> bool:
    """Choose the best discard. True if it is a new one."""
    before, best, best_value = turn.discard, INTO_FOOT, 2 * ILLEGAL
    for discard in range(BLACK_THREE + 1):
        if _can_discard(position, discard):
            rank = min(discard, RANKS - 1)
            naturals, wilds = turn.parts[rank, NATURALS_LAID], turn.parts[rank, WILDS_LAID]
            _set_discard(position, network, turn, discard)
            value = rate_turn(position, network, turn)
            if discard == TWO and spares_wilds:
                value = ILLEGAL + 1
            if value > best_value + 0.01:
                best, best_value = discard, value
            if turn.parts[rank, NATURALS_LAID] != naturals or turn.parts[rank, WILDS_LAID] != wilds:
                turn.discard = INTO_FOOT
                lay_rank(position, network, turn, rank, naturals, wilds)
    _set_discard(position, network, turn, best)
    return bool(best != before)


@compiled(fastmath=True, eager=True)
def _improve_melds(position: Position, network: Network, turn: TurnState, first: int) -> None:
    """Give each rank in turn, from `first`, its best cards, with the rest of the turn as it is."""
    team, best_value = turn.context.team, rate_turn(position, network, turn)
    for step in range(RANKS):
        rank = (first + step) % RANKS
        held, length = position.hand[rank] - (turn.discard == rank), position.lengths[team, rank]
        best = start = turn.parts[rank, NATURALS_LAID], turn.parts[rank, WILDS_LAID]
        spare = position.hand[TWO] + position.hand[JOKER] - (turn.discard == TWO)
        spare -= turn.totals[WILDS_LAID] - start[1]
        is_clean, moved = length > 0 and position.wilds[team, rank] == 0, False
        for naturals in range(held + 1):
            for wilds in range(min(spare, MAX_WILDS) + 1):
                # A wild closes a book, or else follows the last natural onto a new or dirty meld.
                closes = (length + naturals + wilds) % BOOK == 0
                sensible = wilds == 0 or closes or (naturals == held and not is_clean)
                if not sensible or (naturals == start[0] and wilds == start[1]):
                    continue
                if lay_rank(position, network, turn, rank, naturals, wilds):
                    value, moved = rate_turn(position, network, turn), True
                    if value > best_value + 0.01:
                        best = (turn.parts[rank, NATURALS_LAID], turn.parts[rank, WILDS_LAID])
                        best_value = value
        if moved:
            lay_rank(position, network, turn, rank, best[0], best[1])


@compiled(fastmath=True, eager=True)
def lay_choice(position: Position, network: Network, turn: TurnState, choice: Choice, discard: int) -> None:
    """Lay a choice's melds, as far as this discard allows."""
    turn.discard = INTO_FOOT
    lay_wild_meld(position, turn, choice.on_wild_meld)
    for rank in range(RANKS):
        lay_rank(position, network, turn, rank, choice.naturals[rank], choice.wilds[rank])
    _set_discard(position, network, turn, discard)


@compiled(fastmath=True, eager=True)
def _climb_again(position: Position, network: Network, turn: TurnState) -> None:
    """From the best turn: with each discard, and with each rank's wilds offered to the others first."""
    best = turn.best[PLAY_ON]
    for discard in range(BLACK_THREE + 1):
        if _can_discard(position, discard):
            lay_choice(position, network, turn, best, discard)
            _improve_melds(position, network, turn, 0)
    for rank in range(RANKS):
        if best.wilds[rank]:
            lay_choice(position, network, turn, best, best.discard)
            lay_rank(position, network, turn, rank, 0, 0)
            _improve_melds(position, network, turn, rank + 1)


@compiled(fastmath=True, eager=True)
def lay_everything(position: Position, network: Network, turn: TurnState, short: int) -> bool:
    """Every natural, and as few wilds as make the points that the team is `short`. False if none do."""
    turn.discard = INTO_FOOT
    for rank in range(RANKS):
        _lay_most(position, network, turn, rank, position.hand[rank], 0)
    for spent in range(position.hand[TWO] + position.hand[JOKER]):
        if spent < turn.on_wild_meld:
            short -= POINTS[JOKER if spent < position.hand[JOKER] else TWO]
            continue
        if turn.totals[LAID_POINTS] >= short:
            break
        target, best_priority = -1, -BOOK
        for rank in range(RANKS):
            held, wilds = position.hand[rank], turn.parts[rank, WILDS_LAID]
            if meld_after(position, turn.context.team, rank, held, wilds + 1)[0] >= 0:
                # A pair adds its own points. Otherwise make as few clean cards dirty as possible.
                is_pair = turn.parts[rank, NATURALS_LAID] < held
                priority = POINTS[rank] if is_pair else 0 if wilds else -(held % BOOK)
                if priority > best_priority:
                    target, best_priority = rank, priority
        if target < 0:
            break
        lay_rank(position, network, turn, target, position.hand[target], turn.parts[target, WILDS_LAID] + 1)
        short -= POINTS[JOKER if spent < position.hand[JOKER] else TWO]
    return bool(turn.totals[LAID_POINTS] >= short)


@compiled(fastmath=True, eager=True)
def _empty_hand(position: Position, network: Network, turn: TurnState, budget: int) -> None:
    """Try the ways to lay every card but the discard: each placement of the wilds over the ranks."""
    team, discard = turn.context.team, turn.discard
    spare = position.hand[TWO] + position.hand[JOKER] - (discard == TWO) - turn.on_wild_meld
    for rank in range(RANKS):
        held, least, most = position.hand[rank] - (discard == rank), MAX_WILDS + 1, -1
        for wilds in range(MAX_WILDS + 1):
            if meld_after(position, team, rank, held, wilds)[0] >= 0:
                least, most = min(least, wilds), wilds
        if most < 0:
            return
        turn.min_wilds_below[rank + 1] = turn.min_wilds_below[rank] + least
        turn.max_wilds_below[rank + 1] = turn.max_wilds_below[rank] + most
        if turn.min_wilds_below[rank + 1] > spare:
            return
    # Depth first from the highest rank down. `spare` is the wilds left for this rank and those below.
    rank, wilds = RANKS - 1, 0
    while budget and rank < RANKS:
        held, too_few = position.hand[rank] - (discard == rank), spare - wilds > turn.max_wilds_below[rank]
        if wilds > MAX_WILDS or spare - wilds < turn.min_wilds_below[rank]:
            rank += 1
            if rank < RANKS:
                spare += turn.parts[rank, WILDS_LAID]
                wilds = turn.parts[rank, WILDS_LAID] + 1
        elif too_few or not lay_rank(position, network, turn, rank, held, wilds):
            wilds += 1
        elif rank:
            rank, spare, wilds = rank - 1, spare - wilds, 0
        else:
            rate_turn(position, network, turn)
            budget, wilds = budget - 1, wilds + 1


@compiled(fastmath=True, eager=True)
def _search_ranks(position: Position, network: Network, turn: TurnState, thorough: bool) -> None:
    """Search the rest of the turn, with the wild meld as it is."""
    is_open, on_wild_meld = position.melded[turn.context.team] > 0, turn.on_wild_meld
    if lay_everything(position, network, turn, position.minimum * (not is_open)):
        for climb in range(CLIMB_PASSES):
            # A wild picked for the discard at the start would never be tried on a meld.
            if not _choose_discard(position, network, turn, climb == 0):
                break
            _improve_melds(position, network, turn, 0)
    if thorough and turn.best[PLAY_ON].value > ILLEGAL:
        _climb_again(position, network, turn)
        lay_wild_meld(position, turn, on_wild_meld)
    threes = position.hand[BLACK_THREE]
    for discard in range(INTO_FOOT + 1):
        may_keep_nothing = position.out_without_discard or not turn.context.in_foot
        possible = may_keep_nothing if discard == INTO_FOOT else _can_discard(position, discard)
        if possible and threes == (discard == BLACK_THREE):
            turn.discard = discard
            _empty_hand(position, network, turn, WILD_PLACEMENTS if thorough else QUICK_WILD_PLACEMENTS)


@compiled(fastmath=True, eager=True)
def search(position: Position, network: Network, turn: TurnState, thorough: bool) -> None:
    """Leave in `turn.best` the best way to play on, and the best way to go out if there is one."""
    begin_turn(position, network, turn)
    if position.melded[turn.context.team] == 0 or turn.context.in_foot:
        _choose_discard(position, network, turn, False)  # laying everything may be refused
    _search_ranks(position, network, turn, thorough)
    for wilds in range(1, position.hand[TWO] + position.hand[JOKER] + 1):
        if lay_wild_meld(position, turn, wilds):
            _search_ranks(position, network, turn, thorough)
