import json

import pytest

from gamenight.engine.errors import Refused
from tests.support.past_games import finished_record
from tests.support.score_files import asked, notes, outcomes, read

PLAYERS = [{"id": key, "name": name} for key, name in enumerate(["Ann", "Ben", "Cy", "Di"])]
GUEST = {"id": 9, "name": "Guest", "isAnonymous": True}
GAMES = [{"id": key, "name": name} for key, name in enumerate(["Oh Hell!", "Hand and Foot", "Catan"])]


def play(*scores, game=0, hour=19, **more):
    seats = [
        {"playerRefId": key} | (one if isinstance(one, dict) else {"score": one})
        for key, one in enumerate(scores)
    ]
    return {"playDate": f"2024-02-17 {hour}:00:00", "gameRefId": game, "playerScores": seats} | more


def export(*plays):
    return json.dumps({"games": GAMES, "players": [*PLAYERS, GUEST], "plays": plays, "locations": []})


def test_sums_winners_teams_and_times():
    teams = [{"score": score, "team": team} for score, team in (("9", "0"), ("4", 1), (None, "0"), ("4", 1))]
    text = export(
        play("10 + 2*20 - 5", {"score": 45, "winner": True}, hour=21),
        play(*teams, game=1, usesTeams=True),
        play({"score": "-3", "team": "0"}, {"score": "1,200", "team": "0"}, usesTeams=False),
    )
    assert outcomes(read(text)) == ["Ann+Cy 9 won, Ben+Di 4", "Ann -3, Ben 1200 won", "Ann 45, Ben 45 won"]
    assert {result.source for result in read(text)} == {"bgstats"}


def test_plays_that_cannot_be_used_are_passed_over_and_said():
    text = export(
        play(1, 2), play(1, 2, game=2), play(1, 2, ignored=True), play("", None), play(1), play("lots", 2)
    )
    assert outcomes(read(text)) == ["Ann 1, Ben 2 won"]
    assert notes(text) == [
        "Passed over 1 play of other games: “Catan”.",
        "Passed over 1 play marked to be ignored in statistics: play 3.",
        "Passed over 1 play with no scores: play 4.",
        "Passed over 1 play with a fault (The score “lots” is not a whole number): play 6.",
        "Passed over 1 play with a fault (Ann has no opponent with the same date, game and game number): "
        "play 5.",
    ]


def test_a_winner_that_is_set_by_hand_but_not_marked_is_asked_about():
    text = export(play(1, 2, manualWinner=True), play({"score": 3, "winner": True}, 4, manualWinner=True))
    assert list(asked(text)) == ["unmarked"]
    assert outcomes(read(text, unmarked="skip")) == ["Ann 3 won, Ben 4"]
    assert outcomes(read(text, unmarked="top")) == ["Ann 1, Ben 2 won", "Ann 3 won, Ben 4"]


def test_the_anonymous_player_can_take_two_seats():
    text = export(play(1, {"playerRefId": 9, "score": 2}, {"playerRefId": 9, "score": 3}))
    assert outcomes(read(text)) == ["Ann 1, Guest 2, Guest 2 3 won"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (export(play(1, 2))[:-9], "cannot be read as an export from BG Stats. Invalid JSON"),
        ('{"plays": ' + "[" * 9_999, "cannot be read as"),
        ('{"plays": [{"gameRefId": 1}]}', "plays.0.playDate"),
        (export(play(1, 2, game=2)), "no results of Farkle.*“Catan”"),
        (json.dumps(finished_record("bid")), "record of one game"),
    ],
    ids=range(5),
)
def test_refusals(text, reason):
    with pytest.raises(Refused, match=reason):
        read(text)
