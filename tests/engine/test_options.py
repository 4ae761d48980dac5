import json

import pytest

from gamenight.engine.errors import Refused
from gamenight.engine.registry import GAMES
from tests.games.farkle.support import NO_SINGLES, NO_SIX_DICE, NO_TRIPLES, SIX_DICE_ONLY
from tests.support.option_sweep import SINGLE_CHANGES


@pytest.mark.parametrize(
    ("game", "spec", "cause"),
    [
        ("farkle", SIX_DICE_ONLY | NO_SIX_DICE, "Nothing scores"),
        ("farkle", SIX_DICE_ONLY, "nobody could bank"),
        (
            "farkle",
            NO_SINGLES | NO_TRIPLES | NO_SIX_DICE | {"six_of_a_kind": 0, "minimum": 2_500},
            "more than 2,000, so nobody could get in",
        ),
        ("farkle", {"target": 0}, "target"),
        ("farkle", {"target": "5000"}, "target"),
        ("farkle", {"free_roll": 1}, "free_roll"),
        ("farkle", {"preset": "vegas"}, "Choose house or standard"),
        ("farkle", {"decks": 6}, "no option “decks”"),
        ("bid", {"max_cards": 0}, "max_cards"),
        ("bid", {"max_cards": True}, "max_cards"),
        ("bid", {"dealer_restriction": "sometimes"}, "dealer_restriction"),
        ("hand-and-foot", {"decks": 1, "hand_size": 15}, "Too few cards to deal"),
        ("hand-and-foot", {"decks": 1, "teams": 3}, "Too few cards to deal: 3 players"),
        ("hand-and-foot", {"wild_books": 1}, "unless the wild book bonus is above 0"),
        ("hand-and-foot", {"minimums": []}, "minimums"),
        ("hand-and-foot", {"minimums": "60"}, "minimums"),
    ],
)
def test_impossible_options_are_refused_with_the_reason(game, spec, cause):
    with pytest.raises(Refused, match=cause):
        GAMES[game].rules(spec)


@pytest.mark.parametrize(
    ("game", "spec", "players", "first", "cause"),
    [
        ("farkle", {}, 1, 0, "2 to 8 players"),
        ("farkle", {}, 9, 0, "2 to 8 players"),
        ("farkle", {}, 2, 2, "first seat"),
        ("bid", {}, 9, 0, "2 to 8 players"),
        ("bid", {"max_cards": 11}, 5, 0, "The most is 10"),
        ("hand-and-foot", {}, 9, 0, "2 to 8 players"),
        ("hand-and-foot", {"teams": 4}, 3, 0, "3 players are too few for 4 teams"),
        ("hand-and-foot", {"decks": 2, "hand_size": 14, "draw": 3}, 4, 0, "4 players need 112"),
        ("hand-and-foot", {"decks": 2}, 5, 0, "Too few cards to deal"),
    ],
)
def test_impossible_tables_are_refused_with_the_reason(game, spec, players, first, cause):
    with pytest.raises(Refused, match=cause):
        GAMES[game].rules(spec).start(players, first)


@pytest.mark.parametrize(("game", "change"), SINGLE_CHANGES, ids=str)
def test_rules_survive_being_written_down(game, change):
    rules = GAMES[game].rules(change)
    assert rules.changes() == change
    for written in (rules.spec(), rules.resolved()):
        assert GAMES[game].rules(json.loads(json.dumps(written))) == rules
