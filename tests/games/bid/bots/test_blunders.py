"""Moves that would lose a good player's respect. Spades are trump throughout."""

import pytest

from gamenight.games.bid.bots.knowledge import SeatKnowledge
from tests.games.bid.positions import advice, position, random_round

CASES = {
    "a barred dealer bids above its sure tricks": (
        ("4C 5C 6C / 4D 5D 6D / AS KS 2H / 2S", "1 0"),
        {"bid 3"},
    ),
    "a king and queen of trumps are a sure trick": (
        ("4C 5C 6C / 4D 5D 6D / KS QS 2H / 2S", "1 1"),
        {"bid 2"},
    ),
    "the turned ace makes the king sure": (("4C 5C / 4D 5D / KS 2H / AS", "1 0"), {"bid 2"}),
    "it bids a hand of top trumps in full": (("AS KS QS / 4D 5D 6D / 4C 5C 6C / 2S",), {"bid 3"}),
    "it bids nothing on nothing": (("2C 3D 2H / 4D 5D 6D / 4C 5C 6C / 7C 8C 9C / 2S",), {"bid 0"}),
    "needing every trick, it leads its top trump": (
        ("AS 9S 3S / 4D 5D 6D / 4C 5C 6C / 2S", "3 0 1"),
        {"play AS"},
    ),
    "needing every trick, it leads high without the ace too": (
        ("QS 4S / 4D 5D / 4C 5C / 2S", "2 0 1"),
        {"play QS"},
    ),
    "needing every trick, it trumps in": (
        ("4D 5D / 5S AH / 4C 5C / 2S", "0 2 1", "4D"),
        {"play 5S"},
    ),
    "needing every trick, it covers": (("9D 5C / KD 3D / 4C 6C / 2S", "0 2 1", "9D"), {"play KD"}),
    "it keeps the top trump for the last trick": (
        ("4D 5D / AS 9H / 4C 5C / 2S", "1 1 1", "4D"),
        {"play 9H"},
    ),
    "it keeps the top trump with more to come": (
        ("4D 5D 6D 7D / AS 9H KC 3C / 4C 5C 6C 7C / 2S", "1 1 1", "4D"),
        {"play 9H", "play KC", "play 3C"},
    ),
    "it keeps a trump that has become the top one": (
        ("AS 4D 5D / 3S KS 9H / 4C 5C 6C / 2S", "2 1 1", "AS 3S 4C 4D"),
        {"play 9H"},
    ),
    "it slips a small trump under and keeps the ace": (
        ("TS 5D / AS 9S / 4C 5C / 2S", "1 1 1", "TS"),
        {"play 9S"},
    ),
    "it takes no side trick when its trump makes the bid": (
        ("9D 5C 6C / 4D 7C 8C / AS KD 3D / 2S", "1 0 1", "9D 4D"),
        {"play 3D"},
    ),
    "wanting no more, it ducks as high as it can": (
        ("QD 5C 6C / 4D 7C 8C / KD JD 3D / 2S", "1 1 0", "QD 4D"),
        {"play JD"},
    ),
    "wanting no more, it throws away its ace": (
        ("QD 5C 6C / 4D 7C 8C / AH 2C 3C / 2S", "1 1 0", "QD 4D"),
        {"play AH"},
    ),
    "wanting no more, it gets rid of a trump under a higher one": (
        ("QD 5C 6C / KS 7C 8C / QS 2H 3C / 2S", "1 1 0", "QD KS"),
        {"play QS"},
    ),
    "last to play, it trumps no higher than it must": (
        ("QD 5C / 4D 7C / AS 3S / 2S", "1 0 2", "QD 4D"),
        {"play 3S"},
    ),
}


@pytest.mark.parametrize("level", ["medium", "expert"])
@pytest.mark.parametrize("case", CASES)
def test_no_blunder(case, level):
    setting, good = CASES[case]
    assert {str(advice(position(*setting), level, seed).move) for seed in range(2)} <= good


def test_sure_tricks_are_always_taken():
    promised = 0
    for seed in range(60):
        steps = list(random_round(2 + seed % 4, {}, seed))
        taken = steps[-1].after.rounds[0].taken
        for state in (step.before for step in steps):
            sure = SeatKnowledge(state.view(state.seat)).sure_tricks
            assert state.taken[state.seat] + sure <= taken[state.seat]
            promised += sure
    assert promised > 100
