"""A player who makes any legal move at all, knowing only what its seat may see."""

from random import Random

from gamenight.engine.errors import IllegalMove
from gamenight.engine.state import Chance, Step
from gamenight.games.bid.rules.notation import Bid, Play
from gamenight.games.farkle.rules.notation import Bank, Keep, Roll, Stakes
from gamenight.games.hand_and_foot.rules.melds import MELD_RANKS, WILD_RANK, Group, is_wild
from gamenight.games.hand_and_foot.rules.notation import Discard, Draw, Meld, Take


def _farkle(view, random):
    if view.phase == "keep":
        return Keep(random.choice(view.choices).dice)
    return random.choice([Roll(), *[Bank()] * (view.phase == "decide"), *[Stakes()] * bool(view.offer)])


def _bid(view, random):
    return (
        Bid(random.choice(view.legal_bids())) if view.phase == "bid" else Play(random.choice(view.playable))
    )


def _groups(view, random):
    """Some of the hand, by rank. The rules may well refuse them."""
    wilds = [card for card in view.hand if is_wild(card)]
    groups = {}
    if view.options.wild_book and random.random() < 0.7:
        groups[WILD_RANK] = Group(WILD_RANK, tuple(wilds[: random.choice((1, 3, 7))]))
        del wilds[: len(groups[WILD_RANK].cards)]
    for rank in random.sample(MELD_RANKS, len(MELD_RANKS)):
        naturals = [card for card in view.hand if card[0] == rank and not is_wild(card)]
        cards = naturals[: random.choice((1, 2, 7, 7, 7))]
        if wilds and cards and random.random() < 0.4:
            cards.append(wilds.pop())
        groups[rank] = Group(rank, tuple(cards))
    return groups


def allows(view, move):
    try:
        view.melds_after(move)
    except IllegalMove:
        return False
    return True


def _hand_and_foot(view, random):
    for _ in range(3):
        groups = _groups(view, random)
        first = groups.pop(view.top[0], None) if view.phase == "draw" and view.top else None
        whole = tuple(group for group in groups.values() if len(group.cards) >= 3)
        if view.phase == "draw":
            tries = [Take((first,)), Take((first, *whole))] if first and random.random() < 0.5 else []
        else:
            tries = [Meld((group,)) for group in groups.values() if group.cards and view.melds[view.team]]
            tries += [Meld(whole)] * bool(whole)
        if move := next((move for move in tries if allows(view, move)), None):
            return move
    return Draw() if view.phase == "draw" else Discard(random.choice(view.hand))


MOVERS = {"farkle": _farkle, "bid": _bid, "hand-and-foot": _hand_and_foot}


def random_move(game, view, random):
    """A legal move for the seat on turn, as a player sends it."""
    return MOVERS[game.key](view, random)


def random_game(rules, players, seed, first=0):
    """One game, step by step."""
    random = Random(seed)
    chance, state = Chance(random), rules.start(players, first)
    while not state.finished:
        move = state.chance_move(chance) or state.resolve(
            random_move(rules.game, state.view(state.turn), random), chance
        )
        step = Step(state, move, state.after(move))
        yield step
        state = step.after
