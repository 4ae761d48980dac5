from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight.engine.errors import IllegalMove
from gamenight.engine.registry import GAMES
from tests.support.random_play import random_game
from tests.support.shares import assert_mixed


@pytest.mark.parametrize(
    ("game", "typed", "written"),
    [
        ("farkle", "  KEEP 5   1 ", "keep 1 5"),
        ("farkle", "Roll\t1 2\u00a03", "roll 1 2 3"),
        ("farkle", "Bank\r\n", "bank"),
        ("bid", "play 10s", "play TS"),
        ("bid", "BID  2", "bid 2"),
        ("bid", "deal as 2c/kd 10h /  7s", "deal AS 2C / KD TH / 7S"),
        ("hand-and-foot", "meld k:ks kh jk/10 : 10d", "meld K: KS KH JK / T: TD"),
        ("hand-and-foot", "Take t: ts 10H", "take T: TS TH"),
        ("hand-and-foot", "discard jk", "discard JK"),
    ],
)
def test_moves_as_people_type_them(game, typed, written):
    assert str(GAMES[game].parse(typed)) == written


@pytest.mark.parametrize(
    ("game", "typed", "cause"),
    [
        ("farkle", "", "A move starts with roll, keep, bank or stakes"),
        ("farkle", "keep 15", "with spaces between"),
        ("farkle", "roll 7", "1 to 6"),
        ("farkle", "roll 1 1 1 1 1 1 1", "only six dice"),
        ("farkle", "bank 500", "Nothing comes after"),
        ("bid", "bid two", "whole number"),
        ("bid", "bid ²", "whole number"),
        ("bid", "play 1S", "not a card"),
        ("bid", "play AS KS", "exactly one card"),
        ("bid", "deal", "lists its cards"),
        ("hand-and-foot", "meld KS KH KD", "rank first"),
        ("hand-and-foot", "meld K: KS KH KD /", "rank first"),
        ("hand-and-foot", "draw 2", "Nothing comes after"),
        ("hand-and-foot", "meld K:" + " KS" * 2_000, "characters long at most"),
    ],
    ids=lambda value: value[:25],
)
def test_an_unreadable_move_names_its_cause(game, typed, cause):
    with pytest.raises(IllegalMove, match=cause):
        GAMES[game].parse(typed)


VERBS = "roll keep bank stakes deal bid play draw take meld discard shuffle"
TEXT = st.text(st.characters() | st.sampled_from("\ud800\x00{}%"), max_size=12)
WORDS = st.sampled_from(f"{VERBS} / : K: 10: 3: as 10H JK 2C 3D 0 1 5 7 10 -1 ² ٣ ß".split()) | TEXT


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_whatever_is_read_can_be_written_and_read_again(game):
    legal = sorted({str(step.move) for step in islice(random_game(game.rules(), 2, seed=0), 100)})
    accepted = []

    @settings(max_examples=250)
    @given(st.sampled_from(legal), st.integers(0, 6), st.integers(0, 2), st.lists(WORDS, max_size=2))
    def check(text, at, removed, added):
        words = text.split()
        words[at : at + removed] = added
        try:
            move = game.parse(" ".join(words))
        except IllegalMove as refusal:
            assert refusal.reason
            accepted.append(False)
        else:
            assert game.parse(str(move)) == move
            accepted.append(True)

    check()
    assert_mixed(accepted)
