"""What the shared suites need to know of Bid. `tests.support.games` describes each name."""

from copy import copy

from gamenight.engine.cards import DECK
from gamenight.games.bid.rules.notation import Bid, Play
from tests.support.packets import dealt_again, flat

SHORT = {"max_cards": 2}
SWEEP_BASE = {"max_cards": 3}
SWEEP = {
    "max_cards": [1, 6],
    "down_and_up": [True],
    "dealer_restriction": ["never", "not_one_card"],
    "bonus": [0],
    "missed_trick_points": [1],
    "start_low": [True],
    "trump": ["spades", "rotating"],
    "made_trick_points": [0, 10],
    "miss_penalty": [5],
}
_WORDY = {"down_and_up": True, "dealer_restriction": "not_one_card", "bonus": 100, "missed_trick_points": 10}
_WORDY |= {"trump": "rotating", "start_low": True, "made_trick_points": 100, "miss_penalty": 100}
LONGEST_RULES = [
    (_WORDY | {"max_cards": 26}, 2),
    (_WORDY | {"max_cards": 13}, 4),
    (_WORDY | {"max_cards": 6}, 8),
]

LESSON_WRONG_MOVES = ["bid 0", "bid 3", "play AS", "play 5C", "play 2H"]
LESSON_IDEAS = "you bid|follow suit|hearts trump|takes a trick|10 plus the bid|dealer may not|highest total"
LESSON_EVENTS = {"trick", "round"}


def plain_move(view):
    return f"bid {int(view['barred'] == 0)}" if view["phase"] == "bid" else f"play {view['playable'][0]}"


def plain_entry(pad):
    *earlier, now = pad["view"]["rounds"]
    if now["turn"] is None:
        return f"{len(earlier)}.tricks", {"taken": [now["cards"]] + [0] * (len(now["bids"]) - 1)}
    return f"{len(earlier)}.{now['turn']}", {"bid": int(now["barred"] == 0)}


def random_move(view, random):
    if view.phase == "bid":
        return Bid(random.choice(view.legal_bids()))
    return Play(random.choice(view.playable))


def check_pieces(state):
    cards = flat(state.hands) + face_up(state)
    assert len(set(cards)) == len(cards) == state.cards * state.players + bool(state.turned)


def redealt(state, seat, random):
    own = () if seat is None else state.hands[seat]
    unseen = sorted(set(DECK) - {*own, *face_up(state)})
    random.shuffle(unseen)
    other = copy(state)
    other.hands = tuple(
        own if at == seat else dealt_again([hand], unseen)[0] for at, hand in enumerate(state.hands)
    )
    return other


def face_up(state):
    played = flat(trick.cards for trick in (*state.tricks, state.trick))
    return played + [state.turned] * bool(state.turned)
