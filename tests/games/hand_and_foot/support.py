"""What the shared suites need to know of Hand and Foot. `tests.support.games` describes each name."""

from collections import Counter
from copy import copy

from gamenight.engine.errors import IllegalMove
from gamenight.games.hand_and_foot.rules.melds import MELD_RANKS, WILD_RANK, Group, is_wild
from gamenight.games.hand_and_foot.rules.notation import Discard, Draw, Meld, Take
from tests.support.packets import dealt_again, flat

SHORT = {"decks": 2, "hand_size": 7, "foot_size": 5, "minimums": [30]}
SWEEP_BASE = {"minimums": [60]}
SWEEP = {
    "decks": [6],
    "hand_size": [3, 15],
    "foot_size": [3, 13],
    "minimums": [[0, 50]],
    "clean_books": [0, 2],
    "dirty_books": [0],
    "clean_bonus": [700],
    "dirty_bonus": [0],
    "going_out_bonus": [0],
    "red_three": [100, 0],
    "red_three_only_if_caught": [True],
    "turned_card": [True],
    "pile_taken": ["top_seven"],
    "take_with_wild": [True],
    "take_onto_meld": [True],
    "add_to_books": [True],
    "in_their_foot": ["table"],
    "reshuffle": [True],
    "six_as_pairs": [True],
    "teams": [3, 4],
    "draw": [1, 3],
    "most_wilds": [1, 2],
    "wild_book": [1_500],
    "wild_books": [1],
    "sevens_book": [1_500],
    "black_three": [100],
    "out_without_discard": [True],
}
_WORDY = {
    "decks": 12,
    "minimums": [500] * 10,
    "clean_books": 7,
    "dirty_books": 7,
    "clean_bonus": 5_000,
    "dirty_bonus": 5_000,
    "going_out_bonus": 5_000,
    "red_three": 1_000,
    "red_three_only_if_caught": True,
    "turned_card": True,
    "take_with_wild": True,
    "take_onto_meld": True,
    "add_to_books": True,
    "reshuffle": True,
    "draw": 3,
    "most_wilds": 3,
    "wild_book": 5_000,
    "wild_books": 7,
    "sevens_book": 5_000,
    "black_three": 1_000,
    "out_without_discard": True,
}
LONGEST_RULES = [
    (_WORDY, 6),
    (_WORDY, 5),
    (_WORDY | {"minimums": [500] * 4}, 5),
    (_WORDY | {"minimums": [500] * 8}, 3),
    (_WORDY | {"teams": 3}, 8),
    (_WORDY, 7),
]


LESSON_WRONG_MOVES = [
    "draw",
    "discard 9C",
    "discard 4D",
    "meld K: KC KD KH",
    "take 9: 9C",
    "meld 5: 5C 5D 5H",
]
LESSON_IDEAS = "drawing|60 points|wild|discarding|the pile|clean|black 3|red 3|dirty|Foot|go out"
LESSON_EVENTS = {"take", "red-three", "book", "foot", "out"}

REVIEWED_RULES = {"minimums": [60, 90]}


def playable(changes):
    if "wild_books" in changes:
        changes = {"wild_book": 1_000} | changes
    if changes.get("draw") == 1:  # no hand grows, so with a reshuffle a round might never end
        changes.pop("reshuffle", None)
    return changes


def plain_move(view):
    return "draw" if view["phase"] == "draw" else f"discard {view['hand'][0]}"


def plain_entry(pad):
    *earlier, now = pad["view"]["rounds"]
    return f"{len(earlier)}.{now.index(None) if None in now else 0}", {"left": 50}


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


def random_move(view, random):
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


def check_pieces(state):
    melded = flat(meld.cards for melds in state.melds for meld in melds)
    cards = flat((*state.hands, *state.feet, *state.red_threes, state.stock, state.pile, melded))
    assert Counter(cards) == Counter(state.options.full_decks(state.players))


def redealt(state, seat, random):
    theirs = [() if at == seat else hand for at, hand in enumerate(state.hands)]
    unseen = flat((*theirs, *state.feet, state.stock))
    random.shuffle(unseen)
    other = copy(state)
    hands = dealt_again(theirs, unseen)
    other.hands = tuple(state.hands[at] if at == seat else hand for at, hand in enumerate(hands))
    other.fresh = tuple(state.fresh[at] if at == seat else hand[:1] for at, hand in enumerate(hands))
    other.feet, other.stock = dealt_again(state.feet, unseen), tuple(unseen)
    return other


def face_up(state):
    return list(state.pile[-1:])
