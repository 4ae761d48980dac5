"""Whatever really happened can be written down, and a change to one box leaves the others alone."""

from datetime import date, timedelta

import pytest

from gamenight.play.pads import scorepad
from tests.support.api_clients import Pad
from tests.support.past_games import stored, words

COUNT = {"clean_books": 1, "melded": 200}


def points(state):
    return [[cell and cell["points"] for cell in row["cells"]] for row in state["sheet"]["rows"]]


def box(state, row, side):
    return state["grid"][row]["cells"][side]["slot"]


def bid_rounds(pad, *rounds):
    """Each round is everyone's bids and tricks, by seat."""
    for index, (bids, taken) in enumerate(rounds):
        for seat in pad.state["view"]["rounds"][index]["bidders"]:
            assert pad.write(f"{index}.{seat}", {"bid": bids[seat]}).is_success
        assert pad.write(f"{index}.tricks", {"taken": taken}).is_success
    return pad.state


def test_a_removed_turn_leaves_an_empty_box_that_can_be_filled(client):
    pad = Pad(client, "farkle", 3)
    pad.turns(500, 600, 700, 100, 200)
    removed = pad.write(1, None, doubts="accept").json()
    assert points(removed) == [[500, None, 700], [100, 200, None]] and removed["view"]["turn"] == 2
    assert removed["missing"] == [{"slot": box(removed, 0, 1), "text": "Ben has no turn in round 1"}]
    filled = pad.write(box(removed, 0, 1), {"seat": 1, "points": 650}).json()
    assert points(filled) == [[500, 650, 700], [100, 200, None]] and not filled["missing"]


def test_a_whole_forgotten_round_can_be_put_in(client):
    pad = Pad(client, "farkle", 2)
    pad.turns(500, 600, 100, 200)
    assert "Ann has no turn in round 2" in pad.write("2.1", {"seat": 1, "points": 50}).json()["reason"]
    state = pad.write("2.1", {"seat": 1, "points": 50}, doubts="accept").json()
    state = pad.write(box(state, 1, 0), {"seat": 0, "points": 300}).json()
    assert points(state) == [[500, 600], [300, 50], [100, 200]]


def test_a_late_write_to_a_box_that_an_undo_has_filled_is_questioned(client):
    pad = Pad(client, "farkle", 3)
    pad.turns(500, 600, 700)
    empty = box(pad.write(1, None).json(), 0, 1)
    pad.undo()
    assert pad.write(empty, {"seat": 1, "points": 600}).json()["doubt"]
    assert pad.state["scores"] == [500, 600, 700]


def test_a_turn_can_be_skipped_or_given_to_its_real_player(client):
    pad = Pad(client, "farkle", 3)
    pad.turns(500, 600, 700)
    skipped = pad.add(seat=0, skip=True).json()
    assert (skipped["view"]["turn"], skipped["view"]["offer"]["points"], skipped["missing"]) == (1, 700, [])
    pad.turn(300)
    moved = pad.write(4, {"seat": 2, "points": 300}).json()
    assert (moved["scores"], moved["view"]["turn"]) == ([500, 600, 1_000], 0)


@pytest.mark.parametrize("change", [None, {"seat": 0, "points": 0}, {"seat": 0, "skip": True}])
def test_stakes_stay_with_their_taker_when_the_bank_before_has_gone(client, change):
    pad = Pad(client, "farkle", 3)
    pad.turns(500, 600, 700, 1_500)
    pad.turn(100, stakes=True)
    before = pad.turn(50, stakes=True).json()
    assert pad.write(3, change, doubts="ask").json()["scores"] == [500, *before["scores"][1:]]
    assert pad.undo().json()["slots"] == before["slots"]


def test_one_undo_takes_back_an_entry_a_correction_or_a_removal_and_redo_returns_it(client):
    pad = Pad(client, "farkle")
    pad.turns(500, 600)
    pad.write(0, {"seat": 0, "points": 650})
    assert pad.write(1, None).json()["undo"]["text"] == "Removed: Ben banks 600"
    assert [pad.undo().json()["scores"] for _ in range(3)] == [[650, 600], [500, 600], [500, 0]]
    client.app.state.registry.unload_idle_tables(idle_after=0)
    assert [pad.undo("redo").json()["scores"] for _ in range(2)] == [[500, 600], [650, 600]]
    assert pad.turn(100).json()["redo"] is None


def test_two_phones_or_two_taps_undo_one_entry_once(client):
    pad = Pad(client, "farkle")
    number = pad.turns(500, 600)["undo"]["number"]
    answers = [pad.post("undo", id=tap, number=number).status_code for tap in ("a", "a", "b")]
    assert answers == [200, 200, 409] and pad.state["scores"] == [500, 0]


def test_undoing_the_last_turn_withdraws_the_result(client, database):
    pad = Pad(client, "farkle", target=1_000)
    pad.turns(1_000, 0)
    assert pad.undo().json()["status"] == "playing" and not stored(database)


def test_the_second_phone_is_told_what_is_already_entered(client):
    pad = Pad(client, "farkle")
    pad.turns(500)
    late = pad.write(0, {"seat": 0, "points": 550}, seen=0)
    assert (late.status_code, late.json()["reason"]) == (409, "That is already entered: Ann banks 500.")


@pytest.mark.parametrize(
    ("game", "slot", "value", "reason"),
    [
        ("farkle", "0", {"seat": 0, "points": 600_650}, "600,650 is a very big turn for Ann"),
        ("hand-and-foot", "0.1", {}, "Nothing is filled in, so Ben and Di would score 0"),
    ],
)
def test_a_likely_slip_is_questioned_and_then_counted(client, game, slot, value, reason):
    pad = Pad(client, game, 4)
    asked = pad.write(slot, value, doubts="ask").json()
    assert asked["doubt"] and reason in asked["reason"] and pad.state["number"] == 0
    assert slot in pad.write(slot, value, doubts="accept").json()["slots"]


def test_a_correction_that_bars_the_dealers_bid_is_questioned_and_then_counted(client):
    pad = Pad(client, "bid", 3, max_cards=3)
    bid_rounds(pad, ([1, 0, 1], [1, 1, 1]), ([0, 0, 0], [2, 0, 0]))
    asked = pad.write("0.1", {"bid": 1}, doubts="ask").json()
    assert asked["doubt"] and "Cy bids 1" in asked["reason"] and asked["rule"] == "dealer"
    counted = pad.write("0.1", {"bid": 1}, doubts="accept").json()
    assert (counted["scores"], counted["faults"], len(counted["view"]["rounds"])) == ([11, 21, 21], [], 3)


def test_turns_after_a_corrected_ending_stay_on_the_sheet_and_can_be_counted(client):
    pad = Pad(client, "farkle", target=2_000)
    pad.turns(500, 600, 100, 200)
    won = {"seat": 0, "points": 2_000}
    assert "“Ann banks 100” does not count" in pad.write(0, won, doubts="ask").json()["reason"]
    state = pad.write(0, won, doubts="accept").json()
    assert (state["winners"], state["scores"], len(state["faults"])) == ([0], [2_000, 600], 2)
    assert pad.write(3, {"seat": 1, "points": 200, "after_end": True}).json()["scores"] == [2_000, 800]


def test_removing_an_early_count_keeps_the_round_and_the_game_waits_for_it_at_the_end(client):
    pad = Pad(client, "hand-and-foot", 4, minimums=[60, 90, 120])
    for slot in ("0.0", "0.1", "1.0", "1.1"):
        pad.write(slot, COUNT)
    removed = pad.write("0.1", None).json()
    assert (removed["view"]["round"], removed["scores"]) == (2, [1_400, 700] * 2)
    pad.write("2.0", COUNT)
    waiting = pad.write("2.1", COUNT).json()
    assert not waiting["finished"] and [one["slot"] for one in waiting["missing"]] == ["0.1"]
    assert pad.write("0.1", COUNT | {"left": 5}).json()["winners"] == [0, 2]


def test_removing_an_early_bid_keeps_the_round_and_the_others_scores(client):
    pad = Pad(client, "bid", 3, max_cards=3)
    bid_rounds(pad, ([1, 0, 1], [1, 1, 1]), ([0, 0, 0], [2, 0, 0]))
    removed = pad.write("0.0", None).json()
    assert (removed["scores"], len(removed["view"]["rounds"])) == ([0, 10, 21], 3)


def test_a_full_pad_can_still_be_fixed_and_ended(client, monkeypatch):
    monkeypatch.setattr(scorepad, "MOST_ENTRIES", 4)
    monkeypatch.setattr(scorepad, "MOST_WITH_CORRECTIONS", 6)
    pad = Pad(client, "farkle")
    pad.turns(500, 600, 100)
    assert pad.write(0, {"seat": 0, "points": 700}).json()["scores"] == [800, 600]
    assert "End this game" in pad.turn(100).json()["reason"]
    assert pad.undo().json()["scores"] == [600, 600]
    assert pad.write(0, {"seat": 0, "points": 550}).json()["scores"] == [650, 600]
    assert "End this game" in pad.undo().json()["reason"]
    assert pad.write("end", {}).json()["scores"] == [650, 600]


@pytest.mark.parametrize("game", ["farkle", "bid", "hand-and-foot"])
def test_a_name_can_be_fixed_but_not_doubled(client, game):
    pad = Pad(client, game)
    assert pad.write("name.1", {"name": " Benny {0} "}).json()["players"] == ["Ann", "Benny {0}"]
    assert pad.state["undo"]["text"] == "Ben is now Benny {0}"
    assert "already someone called" in pad.write("name.1", {"name": "ann"}).json()["reason"]
    assert pad.write("name.2", {"name": "Cy"}).status_code == 422
    assert pad.undo().json()["players"] == ["Ann", "Ben"]


def test_the_result_says_who_left_who_took_over_and_why_a_tie_went_as_it_did(client, database):
    pad = Pad(client, "farkle", 3, target=1_000)
    pad.turns(500, 0, 0, 0, 1_000)
    pad.add(leave=2)
    pad.turns(500)
    final = pad.write("name.0", {"name": "Eve", "replaces": "Ann"}).json()
    remarks = [
        "A tie at 1,000: Ben got there first, and so wins.",
        "Cy left before the end.",
        "Eve took over from Ann.",
    ]
    assert final["remarks"] == remarks
    assert " ".join(remarks) in words(client.get(f"/history/table/{pad.code}"))
    assert [player.name for player in stored(database)[0].players] == ["Eve", "Ben", "Cy"]


def test_someone_who_leaves_before_taking_a_turn_has_no_placing(client, database):
    pad = Pad(client, "farkle", ["Ann", "Ben", "Cy", "Di"])
    pad.add(seat=0, skip=True)
    pad.turns(500, 700, 900)
    pad.add(leave=0)
    pad.add(leave=3)
    pad.write("name.1", {"name": "Eve", "replaces": "{0}"})
    pad.write("end", {})
    [game] = stored(database)
    placings = [(player.name, player.score, player.won) for player in game.players]
    assert placings == [("Eve", 500, False), ("Cy", 700, True), ("Di", 900, False)]
    page = words(client.get(f"/history/game/{game.id}"))
    assert "Di left before the end. Eve took over from {0}." in page and "Ann" not in page


def test_nobody_wins_a_game_that_the_only_other_player_left_before_a_turn(client, database):
    pad = Pad(client, "farkle", 2)
    pad.turns(500)
    assert pad.add(leave=1).json()["status"] == "abandoned" and stored(database) == []
    assert pad.add(join="Cy", before=0).json()["status"] == "playing"


def test_someone_who_left_comes_back_to_their_score(client):
    pad = Pad(client, "farkle", 3, target=2_000)
    pad.turns(500, 600, 700)
    pad.add(leave=1)
    pad.turns(1_500)
    back = pad.add(back=1, before=0).json()
    assert (back["order"], sorted(back["view"]["to_play"])) == ([1, 0, 2], [1, 2])
    final = pad.turns(0, 1_500)
    assert (final["scores"], final["winners"], final["remarks"]) == ([2_000, 2_100, 700], [1], [])


def test_leaving_and_coming_back_gives_nobody_a_second_last_turn(client):
    pad = Pad(client, "farkle", 4, target=1_000)
    pad.turns(1_000, 500)
    pad.add(leave=1)
    pad.add(back=1, before=3)
    assert pad.turns(0)["view"]["turn"] == 3 and pad.turns(0)["finished"]


def test_a_joining_is_not_removed_from_under_a_later_joiner(client):
    pad = Pad(client, "farkle")
    pad.add(join="Cy", before=0)
    pad.add(join="Di", before=0)
    assert "leave instead" in pad.write(0, None).json()["reason"]
    pad.write("name.3", {"name": "Dee"})
    pad.write(1, None)
    assert pad.add(join="Ed", before=0).json()["players"] == ["Ann", "Ben", "Cy", "Ed"]


def test_someone_added_before_the_start_can_start(client):
    pad = Pad(client, "farkle")
    assert not pad.add(join="Cy", before=0).json()["started"]
    assert pad.write("first", {"seat": 2}).json()["view"]["turn"] == 2
    assert points(pad.turns(500, 600)) == [[600, None, 500]]


def test_farkle_seats_can_be_reordered_and_scores_stay(client):
    pad = Pad(client, "farkle", 3)
    pad.turns(500)
    assert pad.add(order=[0, 2, 1]).json()["view"]["turn"] == 2
    assert points(pad.turns(700, 600, 100)) == [[500, 600, 700], [100, None, None]]


def test_bid_seats_are_reordered_from_this_round_on(client):
    pad = Pad(client, "bid", 3, max_cards=3)
    before = bid_rounds(pad, ([1, 0, 1], [1, 1, 1]))
    after = pad.write("1.order", {"order": [0, 2, 1]}).json()
    assert [played["bidders"] for played in after["view"]["rounds"]] == [[0, 1, 2], [0, 2, 1]]
    assert after["scores"] == before["scores"]
    assert "every player once" in pad.write("1.order", {"order": [0, 0, 1]}).json()["reason"]


def test_hand_and_foot_seats_set_the_partners_and_counts_stay_with_them(client):
    pad = Pad(client, "hand-and-foot", 4)
    pad.write("0.0", COUNT)
    pad.write("0.1", {"melded": 100})
    assert pad.write("0.order", {"order": [1, 2, 3, 0]}).json()["scores"] == [700, 100, 700, 100]
    swapped = pad.write("0.order", {"order": [0, 2, 1, 3]}).json()
    assert (swapped["view"]["teams"], swapped["scores"]) == ([[0, 1], [2, 3]], [700, 700, 100, 100])


def test_the_date_can_be_set_before_or_after_the_end_and_undone(client, database):
    pad = Pad(client, "farkle", target=1_000)
    pad.turns(1_000, 0)
    played = stored(database)[0].played
    assert pad.write("date", {"date": "2020-02-29"}).json()["date"] == "2020-02-29"
    assert stored(database)[0].played.date() == date(2020, 2, 29)
    pad.undo()
    assert stored(database)[0].played == played
    assert "future" in pad.write("date", {"date": str(date.today() + timedelta(days=3))}).json()["reason"]
    early = Pad(client, "farkle", target=1_000)
    early.write("date", {"date": "2019-01-05"})
    early.turns(1_000, 0)
    assert stored(database)[0].played.date() == date(2019, 1, 5)


def test_twelve_can_keep_score_at_farkle_but_only_eight_play_online(client):
    pad = Pad(client, "farkle", 12)
    assert pad.turns(*[500] * 12)["scores"] == [500] * 12
    assert "12 players at most" in pad.add(join="Max", before=0).json()["reason"]
    assert pad.post("hint", points=300, dice_left=3).json()["move"] in ("roll", "bank")
    assert client.get(f"/t/{pad.code}/rules").is_success
    nine = [{"name": name} for name in pad.state["players"][:9]]
    assert "2 to 8" in client.post("/api/tables", json={"game": "farkle", "seats": nine}).json()["reason"]
