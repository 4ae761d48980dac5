from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from gamenight.engine.bots import Advice, Hint
from gamenight.storage.schema import placings, results
from tests.support.api_clients import Pad

OUT = {"clean_books": 1, "dirty_books": 2, "melded": 400, "went_out": True}


def stored_scores(database):
    query = (
        select(placings.c.score, placings.c.won)
        .join(results)
        .where(~results.c.withdrawn)
        .order_by(placings.c.seat)
    )
    with database.reading() as connection:
        return connection.execute(query).all()


def test_farkle_getting_in_stakes_and_the_last_round(client, database):
    pad = Pad(client, "farkle", 3, target=3_000)
    assert "at least 500 to get in" in pad.turn(450).json()["reason"]
    assert pad.turns(500, 600)["view"]["offer"] is None
    assert pad.turn(1_500, dice_left=2).json()["view"]["offer"] == {"points": 1_500, "dice": 2}
    assert pad.turn(100, stakes=True).json()["view"]["offer"] == {"points": 1_600, "dice": None}
    assert pad.turn(0, stakes=True).json()["scores"] == [2_100, 600, 1_500]
    assert "no stakes" in pad.turn(100, stakes=True).json()["reason"]
    assert pad.turns(1_500)["view"]["needed_to_win"][:2] == [950, 2_450]
    final = pad.turns(900, 0)
    assert (final["finished"], final["scores"], final["winners"]) == (True, [3_000, 600, 3_000], [2])
    assert stored_scores(database) == [(3_000, False), (600, False), (3_000, True)]
    assert "already over" in pad.turn(100).json()["reason"]


def test_a_total_that_dice_cannot_make_is_questioned(client):
    pad = Pad(client, "farkle")
    assert pad.turn(505).json()["doubt"]
    assert pad.turn(505, sure=True).json()["doubt"]
    assert pad.write(0, {"seat": 0, "points": 505}, doubts="accept").json()["scores"] == [505, 0]


def test_a_correction_carries_through_the_stakes(client):
    pad = Pad(client, "farkle")
    pad.turns(500, 600)
    pad.turn(100, stakes=True)
    assert pad.write(1, {"seat": 1, "points": 900}).json()["scores"] == [1_500, 900]


def test_a_correction_that_spoils_a_later_entry_asks_first_and_loses_nothing(client):
    pad = Pad(client, "farkle")
    before = pad.turns(500, 600, 100, 200)
    question = pad.write(0, {"seat": 0, "points": 0}).json()["reason"]
    assert "“Ann banks 100” breaks a rule" in question and "to get in" in question
    assert pad.state["scores"] == before["scores"]
    spoiled = pad.write(0, {"seat": 0, "points": 0}, doubts="accept").json()
    assert spoiled["scores"] == [100, 800] and len(spoiled["slots"]) == 4
    restored = pad.write(0, {"seat": 0, "points": 500}).json()
    assert restored["scores"] == before["scores"] == [600, 800] and restored["faults"] == []


def test_correcting_a_finished_game_corrects_or_reopens_its_result(client, database):
    pad = Pad(client, "farkle", target=1_000)
    pad.turns(1_000, 500)
    pad.write(1, {"seat": 1, "points": 1_200})
    assert stored_scores(database) == [(1_000, False), (1_200, True)]
    assert pad.write(0, {"seat": 0, "points": 900}).json()["status"] == "playing"
    assert stored_scores(database) == []


def test_joining_late_holds_up_high_stakes_and_leaving_passes_the_turn(client):
    pad = Pad(client, "farkle")
    assert pad.turns(500, 600)["view"]["offer"]
    joined = pad.add(join="Cy", before=1).json()
    assert joined["view"]["playing"] == [0, 2, 1] and joined["view"]["offer"] is None
    assert pad.turns(100)["view"]["offer"] is None
    assert pad.turns(500)["view"]["offer"]["points"] == 500
    assert pad.add(leave=1).json()["view"]["turn"] == 0
    final = pad.write("end", {}).json()
    assert (final["scores"], final["winners"]) == ([600, 600, 500], [0])


def test_a_double_tap_counts_once_and_a_clash_is_refused(client):
    pad = Pad(client, "farkle")
    for _ in range(2):
        assert pad.write(0, {"seat": 0, "points": 500}, id="tap", seen=0).json()["number"] == 1
    assert pad.write(0, {"seat": 0, "points": 700}, seen=0).status_code == 409
    pad.write(0, {"seat": 0, "points": 800})
    assert pad.write(0, {"seat": 0, "points": 500}, id="tap", seen=0).json()["scores"] == [800, 0]


def test_putting_aside_resuming_and_ending_early(client, database):
    pad = Pad(client, "farkle")
    pad.turns(500)
    assert pad.post("aside", aside=True).json()["status"] == "aside"
    client.app.state.registry.unload_idle_tables(idle_after=0)
    assert pad.turns(700)["status"] == "playing"
    assert pad.write("end", {}).json()["winners"] == [1]
    assert "ended early" in pad.turn(100).json()["reason"]
    assert pad.write("end", None).json()["status"] == "playing" and stored_scores(database) == []


def test_bid_takes_bids_in_order_bars_the_dealer_and_checks_the_tricks(client):
    pad = Pad(client, "bid", 3, max_cards=2)
    assert pad.write("first", {"seat": 1}).json()["view"]["rounds"][0]["dealer"] == 0
    assert "not time" in pad.write("0.2", {"bid": 0}).json()["reason"]
    pad.write("0.1", {"bid": 1})
    assert pad.write("0.2", {"bid": 0}).json()["view"]["rounds"][0]["barred"] == 1
    assert pad.write("0.0", {"bid": 1}).json()["rule"] == "dealer"
    pad.write("0.0", {"bid": 0})
    assert "add up to 3" in pad.write("0.tricks", {"taken": [1, 1, 1]}).json()["reason"]
    scored = pad.write("0.tricks", {"taken": [0, 1, 1]}).json()
    assert scored["scores"] == [10, 11, 0]
    assert (scored["view"]["rounds"][1]["dealer"], scored["view"]["rounds"][1]["cards"]) == (1, 1)
    assert "Ann bids 0” breaks a rule" in pad.write("0.2", {"bid": 1}).json()["reason"]


def test_two_teams_enter_at_once_and_get_itemized_scores(client):
    pad = Pad(client, "hand-and-foot", 4)
    counts = {
        "0.0": OUT | {"left": 35},
        "0.1": {"red_threes": 2, "melded": {"50": 1, "10": 6}, "left": {"5": 3}},
    }
    with ThreadPoolExecutor(2) as pool:
        assert [answer.status_code for answer in pool.map(pad.write, counts, counts.values())] == [200, 200]
    assert pad.state["scores"] == [1_565, -905] * 2
    assert pad.state["view"]["rounds"][0][1]["items"] == [
        ["Cards melded", 110],
        ["Cards left", -15],
        ["2 red 3s", -1_000],
    ]


@pytest.mark.parametrize(
    ("other", "count", "reason"),
    [
        ({}, OUT | {"clean_books": 0, "dirty_books": 3}, "1 clean book more"),
        ({"red_threes": 6}, {"red_threes": 5}, "11 red 3s"),
        (OUT, OUT, "already down as going out"),
        ({}, {"clean_books": 2, "melded": 65}, "at least 70"),
        ({}, {"melded": 55}, "60 to open"),
        ({}, {"melded": 103}, "steps of 5"),
    ],
)
def test_hand_and_foot_questions_what_cannot_be(client, other, count, reason):
    pad = Pad(client, "hand-and-foot", 4)
    pad.write("0.0", other, doubts="accept")
    doubt = pad.write("0.1", count).json()
    assert doubt["doubt"] and reason in doubt["reason"]
    assert pad.write("0.1", count, doubts="accept").json()["view"]["round"] == 1


@pytest.mark.parametrize(
    ("rules", "count", "reason", "can_be_counted"),
    [
        ({"wild_book": 1_500, "wild_books": 1}, OUT, "1 wild book more", True),
        ({"wild_book": 1_500}, {"wild_books": 1}, "The cards in 1 book", True),
        ({"black_three": 100, "decks": 5}, {"black_threes": 11}, "11 black 3s", True),
        ({"teams": 2}, OUT | {"left": 10}, "has no cards left", True),
        ({}, {"wild_books": 1, "melded": 200}, "no wild books", False),
        ({"sevens_book": 1_500}, {"sevens_books": 1, "melded": 200}, "among the clean books", False),
    ],
)
def test_a_count_is_checked_against_other_houses_rules(client, rules, count, reason, can_be_counted):
    pad = Pad(client, "hand-and-foot", 3, **rules)
    assert reason in pad.write("0.1", count).json()["reason"]
    assert pad.write("0.1", count, doubts="accept").is_success == can_be_counted


def test_a_doubt_is_raised_and_settled_whichever_team_enters_first(client):
    pad = Pad(client, "hand-and-foot", 4)
    pad.write("0.1", {"red_threes": 6})
    assert pad.write("0.0", {"red_threes": 5}).json()["doubt"]
    assert pad.write("0.0", {"red_threes": 5}, doubts="accept").json()["view"]["round"] == 1


def test_the_pad_follows_the_options(client):
    pad = Pad(client, "hand-and-foot", minimums=[50], red_three=100, clean_bonus=700, dirty_books=0)
    pad.write("0.0", {"clean_books": 1, "melded": 70, "red_threes": 2, "went_out": True})
    assert pad.write("0.1", {"red_threes_caught": 1}).json()["scores"] == [1_070, -100]
    assert pad.state["finished"]


def test_the_coach_is_given_the_real_position(client, services, monkeypatch):
    views = []

    async def hint(rules, view, level, seed):
        views.append(view)
        return Hint.of(Advice(view.safe_move(), "Because."), level)

    monkeypatch.setattr(services.bot_pool, "hint", hint)
    pad = Pad(client, "farkle", 3)
    pad.turns(500, 600, 700)
    pad.add(leave=1)
    assert "how many dice" in pad.post("hint").json()["reason"]
    assert pad.post("hint", stakes=True, roll=[5, 3]).json()["move"] == "keep 5"
    assert (views[0].scores, views[0].points, views[0].dice_left) == ((500, 700), 700, 2)
    assert pad.post("hint", points=300, dice_left=3).json()["move"] == "bank"
    assert "farkle" in pad.post("hint", points=300, roll=[2, 3, 4]).json()["reason"]
    assert "starts with six" in pad.post("hint", roll=[1, 3, 4]).json()["reason"]
