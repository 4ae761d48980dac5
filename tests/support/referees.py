"""What each game keeps whole and what it hides, written apart from its rules."""

from collections import Counter
from copy import copy

from gamenight.engine.cards import DECK


def flat(packets):
    return [card for packet in packets for card in packet]


def dealt_again(packets, cards):
    return tuple(tuple(cards.pop() for _ in packet) for packet in packets)


class Farkle:
    def check_pieces(self, state):
        assert state.dice_left == 6 - sum(map(len, state.kept)) % 6 or state.stakes

    def redealt(self, state, seat, random):
        return state

    def face_up(self, state):
        return []


class Bid:
    def check_pieces(self, state):
        cards = flat(state.hands) + self.face_up(state)
        assert len(set(cards)) == len(cards) == state.cards * state.players + bool(state.turned)

    def redealt(self, state, seat, random):
        own = () if seat is None else state.hands[seat]
        unseen = sorted(set(DECK) - {*own, *self.face_up(state)})
        random.shuffle(unseen)
        other = copy(state)
        other.hands = tuple(
            own if at == seat else dealt_again([hand], unseen)[0] for at, hand in enumerate(state.hands)
        )
        return other

    def face_up(self, state):
        played = flat(trick.cards for trick in (*state.tricks, state.trick))
        return played + [state.turned] * bool(state.turned)


class HandAndFoot:
    def check_pieces(self, state):
        melded = flat(meld.cards for melds in state.melds for meld in melds)
        cards = flat((*state.hands, *state.feet, *state.red_threes, state.stock, state.pile, melded))
        assert Counter(cards) == Counter(state.options.full_decks(state.players))

    def redealt(self, state, seat, random):
        theirs = [() if at == seat else hand for at, hand in enumerate(state.hands)]
        unseen = flat((*theirs, *state.feet, state.stock))
        random.shuffle(unseen)
        other = copy(state)
        hands = dealt_again(theirs, unseen)
        other.hands = tuple(state.hands[at] if at == seat else hand for at, hand in enumerate(hands))
        other.fresh = tuple(state.fresh[at] if at == seat else hand[:1] for at, hand in enumerate(hands))
        other.feet, other.stock = dealt_again(state.feet, unseen), tuple(unseen)
        return other

    def face_up(self, state):
        return list(state.pile[-1:])


REFEREES = {"farkle": Farkle(), "bid": Bid(), "hand-and-foot": HandAndFoot()}
