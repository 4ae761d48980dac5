"""The organizer can always make the page match the room."""

from fractions import Fraction
from random import Random

import pytest

from gamenight.events.standings import points_text
from tests.support.events import FOURTEEN, Reunion, hidden
from tests.support.past_games import stored, words


@pytest.fixture
def nine(client, database):
    """Two tables of four for Farkle, and one sitting out."""
    reunion = Reunion(client, database, FOURTEEN[:9])
    reunion.draw(sizes="4-4")
    return reunion


def test_a_guest_who_leaves_comes_off_a_table_that_has_not_opened(client, database):
    reunion = Reunion(client, database, FOURTEEN[:8])
    reunion.draw("bid", "4-4")
    reunion.open(1)
    drawn = reunion.names_at(2)
    reunion.post("leave", name=drawn[1])
    assert drawn[1] not in words(reunion.get()) + words(reunion.get("/screen"))
    reunion.post("arrive", known=drawn[1])
    assert reunion.names_at(2) == drawn
    reunion.post("leave", name=drawn[0])
    assert reunion.pad(2).state["players"] == drawn[1:]


def test_people_are_moved_swapped_added_and_taken_out(nine):
    playing = nine.names_at(1)
    nine.open(1)
    (a, b, c, d), [resting] = nine.names_at(2), nine.sitting_out()
    version = nine.event.rounds[-1].version
    for said in (f"{b} is sitting out. {resting} is at Table 2.", "just changed"):
        assert said in words(nine.change("swap", person=b, other=resting, version=version))
    nine.change("swap", person=a, other=d)
    assert nine.names_at(2) == [d, resting, c, a]
    nine.post("arrive", others="Zed")
    assert "Zed has no table" in words(nine.get())
    for _ in range(2):
        nine.change("move", person="Zed", to=3)
    assert "for 2 to 12 players, not 1" in words(nine.get())
    nine.change("move", person=c, to=3)
    nine.change("move", person=d, to="away")
    assert [nine.pad(table).state["players"] for table in (2, 3)] == [[resting, a], ["Zed", c]]
    assert "not in a game" in words(nine.change("move", person=playing[0], to="sitting out"))
    assert "has just begun" in words(nine.change("move", person=b, to=1))
    assert nine.sitting_out() == [b] and not nine.event.guests[d]


def test_partners_follow_the_seats_and_the_size_of_the_table(client, database):
    reunion = Reunion(client, database, FOURTEEN[:4])
    reunion.draw("hand-and-foot", "4")
    a, b, c, d = reunion.names_at(1)
    assert f"Team 1: {a} and {b} Team 2: {c} and {d}" in words(reunion.change("swap", person=b, other=c))
    reunion.post("leave", name=d)
    assert reunion.pad(1).state["sheet"]["sides"] == [[0], [1], [2]]


@pytest.mark.parametrize("kind", ["pad", "online"])
def test_an_open_table_is_started_over(nine, client, kind):
    code, names = nine.open(1, kind), nine.names_at(1)
    for _ in range(2):
        nine.change("start-over", code=code)
    assert client.get(f"/api/tables/{code}").json()["status"] == ("aside" if kind == "pad" else "lobby")
    nine.change("move", person=names[0], to=2)
    assert nine.pad(1).state["players"] == names[1:]


def test_a_game_that_was_started_over_by_mistake_counts_if_it_is_finished(nine):
    pad = nine.pad(1)
    pad.turns(1_000)
    nine.change("start-over", code=pad.code)
    pad.write("end", {})
    assert nine.points()[pad.state["players"][0]] == 100


def test_someone_who_leaves_a_pad_before_a_turn_did_not_play(nine):
    pad, (a, b, c, d) = nine.pad(1), nine.names_at(1)
    pad.add(leave=1)
    assert nine.names_at(1) == [a, c, d] and f"{b} 0" not in words(nine.get())
    nine.play(1, 3_000, 2_000, 1_000)
    assert nine.points() == {a: 100, c: 50, d: 0, nine.sitting_out()[0]: 50}


def test_someone_who_joins_on_a_pad_joins_the_event(nine):
    pad, moved, gone = nine.pad(1), *nine.names_at(2)[:2]
    pad.add(join="Typo", before=0)
    pad.undo()
    nine.post("leave", name=gone)
    for name in ("Zed", moved, gone):
        assert pad.add(join=name, before=0).is_success
    assert nine.event.guests == dict.fromkeys([*FOURTEEN[:9], "Zed"], True) and len(nine.names_at(2)) == 2
    nine.post("leave", name="Zed")
    assert nine.event.guests["Zed"] is False


@pytest.mark.parametrize(("leaves", "points"), [("before", None), ("after", 50)])
def test_sitting_out_counts_for_whoever_is_there_when_the_round_begins(nine, leaves, points):
    [resting] = nine.sitting_out()
    nine.post("arrive", others="Early")
    if leaves == "after":
        nine.open(1)
    nine.post("leave", name=resting)
    nine.play(1, 1_000)
    nine.post("arrive", others="Late")
    nine.post("arrive", known=resting)
    assert [nine.points().get(name) for name in (resting, "Early", "Late")] == [points, 50, None]
    nine.change("move", person="Late", to="sitting out")
    nine.change("move", person="Early", to="left out")
    assert [nine.points().get(name) for name in ("Early", "Late")] == [None, 50]


def test_a_table_kept_on_paper_takes_just_its_result(nine, client, database):
    a, b, c, d = nine.names_at(1)
    nine.post("leave", name=d)
    typed = {"form": "one", "name": [a, b, "Zed", d]}
    assert "Choose who won" in words(nine.paper(1, 9, 9, 5, 1, **typed))
    for _ in range(2):
        assert nine.paper(1, 9, 9, 5, 1, winner="1", **typed).url.path == nine.path
    assert "already has a result" in words(nine.paper(1, 4, 3, 2, 1))
    [game] = stored(database)
    assert nine.path in client.get(f"/history/game/{game.id}").text
    assert [nine.points().get(name) for name in (b, a, "Zed", d, c)] == [
        *(Fraction(100 * thirds, 3) for thirds in (3, 2, 1, 0)),
        None,
    ]
    assert (nine.event.guests["Zed"], nine.event.guests[d]) == (True, False)
    nine.open(2)
    assert "has a game open" in words(nine.paper(2, 4, 3, 2, 1)) and len(stored(database)) == 1


@pytest.mark.parametrize("first", ["play", "paper"])
def test_a_table_whose_game_was_deleted_is_played_again(nine, client, first):
    names = nine.names_at(1)
    getattr(nine, first)(1, 4_000, 3_000, 2_000, 1_000)
    old = nine.event.rounds[0].results[0].id
    client.post(f"/history/game/{old}/delete")
    nine.play(1, 1_000, 2_000, 3_000, 4_000)
    client.post(f"/history/game/{old}/restore")
    assert (nine.points()[names[0]], nine.points()[names[3]]) == (0, 100)
    client.post(f"/history/game/{nine.event.rounds[0].results[0].id}/delete")
    assert (nine.points()[names[0]], nine.points()[names[3]]) == (100, 0)


def test_an_unplayed_round_is_removed_with_its_sit_outs(nine):
    nine.draw(sizes="4-4")
    nine.play(1, 1_000)
    assert "the round stays" in words(nine.change("remove"))
    draw = nine.event.plan.rounds[0].draw
    for _ in range(2):
        assert "Round 2" not in words(nine.post(f"rounds/{draw}/remove"))
    [one] = nine.event.plan.rounds
    assert one.draw != draw and sum(nine.points().values()) == 5 * 50


def test_drawing_over_an_unplayed_round_or_ending_with_unplayed_tables_asks_first(nine):
    asked = nine.post("draw", game="bid", seen=nine.event.plan.latest_draw)
    assert asked.status_code == 422 and len(nine.event.rounds) == 1
    for page in (asked, nine.get("/draw"), nine.get("/end")):
        assert "Round 1 has not been played" in words(page)
    nine.play(1, 1_000)
    for page in (nine.get("/draw"), nine.get("/end")):
        assert "In round 1, Table 2 has not played" in words(page)


def test_a_name_typed_twice_is_asked_about(client, database):
    fields = {"name": "Picnic", "others": "Ann\nBen\nann"}
    asked = client.post("/events/new", data=fields)
    assert "Ann would be on the list twice" in words(asked) and "Ann\nBen\nann" in asked.text
    assert client.get("/events/1").status_code == 404
    client.post("/events/new", data=fields | {"same": hidden(asked, "same")})
    assert "2 people are here" in words(client.get("/events/1/guests"))
    asked = client.post("/events/1/arrive", data={"others": "Cy\nBen"})
    assert "Ben would be on the list twice" in words(asked) and "2 people are here" in words(asked)


@pytest.mark.parametrize(
    ("typed", "guests"),
    [
        ("Rex\r\nRex, Jr.\r\nAnn", ["Rex", "Rex, Jr.", "Ann"]),
        ("Rex, Sr, Rex, III; Ivy, Ivan, Jrue", ["Rex, Sr", "Rex, III", "Ivy", "Ivan", "Jrue"]),
    ],
)
def test_a_comma_before_junior_parts_no_names(client, database, typed, guests):
    assert list(Reunion(client, database, [typed]).event.guests) == guests


def test_the_standings_show_each_round_and_round_nothing(client, database):
    reunion = Reunion(client, database, FOURTEEN[:5])
    reunion.draw(sizes="5")
    name = reunion.names_at(1)[1]
    reunion.paper(1, 9, 5, 5, 2, 1)
    assert all("62.5" in words(reunion.get(tail)) for tail in ("", "/screen"))
    reunion.draw(sizes="5")
    reunion.change("move", person=name, to="sitting out")
    reunion.paper(1, 4, 3, 2, 1)
    assert f"{name} 112.5 0 Round 1: 62.5 Round 2: 50 (sat out)" in words(reunion.get())
    shown = [points_text(Fraction(*pair)) for pair in ((200, 3), (575, 6), (100, 7), (2_000, 2))]
    assert shown == ["66⅔", "95⅚", "14 2/7", "1,000"]


def act_at_random(reunion, random):
    """Returns the answer, or None if that action has nothing to act on."""
    event = reunion.event
    action = random.choice(
        ["draw", "remove", "arrive", "leave", "delete", "start-over", "paper", "open"]
        + ["move", "swap", "pad"] * 2
    )
    name, other = random.sample(list(event.guests), 2)
    if action == "draw" or not event.rounds:
        game, again = random.choice(["farkle", "farkle", "bid", "hand-and-foot"]), random.random() < 0.3
        return reunion.post("draw", game=game, seen=event.plan.latest_draw, again=again)
    at = random.choice([-1, -1, random.randrange(len(event.rounds))])
    one = event.rounds[at]
    table = random.choice(one.tables)
    if action == "arrive":
        return reunion.post("arrive", known=random.choice(FOURTEEN))
    if action == "leave" and len(event.here) > 4:
        return reunion.post("leave", name=name)
    if action == "move":
        places = [*range(1, len(one.tables) + 2), "sitting out", "left out"] + ["away"] * (
            len(event.here) > 4
        )
        return reunion.change("move", at, person=name, to=random.choice(places))
    if action in ("swap", "remove"):
        return reunion.change(action, at, person=name, other=other)
    if action == "paper":
        scores = [random.randrange(3) for _ in table.sides]
        return reunion.paper(table.number, *scores, at=at, winner="shared")
    if action == "open":
        kind = random.choice(["pad", "pad", "online"])
        return reunion.post("open", draw=one.drawn.draw, table=table.number, kind=kind)
    if action == "delete" and event.results:
        game = random.choice(list(event.results.values()))
        return reunion.client.post(f"/history/game/{game.id}/{'restore' if game.deleted else 'delete'}")
    if action == "start-over" and table.row:
        return reunion.change(action, at, code=table.row.code)
    pads = [row.code for row in event.tables.values() if (row.kind, row.game) == ("pad", "farkle")]
    if action == "pad" and pads:
        pad = reunion.pad_at(random.choice(pads))
        pad.add(**random.choice([{"leave": 1}, {"join": random.choice(FOURTEEN), "before": 0}]))
        pad.turn(1_000)
        return pad.undo() if random.random() < 0.3 else pad.write("end", {})
    return None


def assert_adds_up(reunion):
    event, shown = reunion.event, reunion.shown_points()
    assert {name: total for name, (total, _) in shown.items()} == reunion.points()
    assert all(total == sum(rounds.values()) for total, rounds in shown.values())
    for one in event.rounds:
        played = {player.name for game in one.results for player in game.players}
        got = {name: rounds[one.number] for name, (_, rounds) in shown.items() if one.number in rounds}
        resting = event.names(one.sitting_out) if played else []
        assert sorted(got) == sorted([*played, *resting]) and all(got[name] == 50 for name in resting)
        in_games = {key for table in one.tables if table.game for key in table.people}
        assert len(set(one.movable)) == len(one.movable) and not in_games & set(one.movable)
        assert in_games | set(one.movable) >= set(event.plan.guests)
        assert all(event.plan.guests[key] for table in one.waiting for key in table.people)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(1, 6))])
def test_whatever_an_organizer_does_the_standings_add_up_and_no_table_is_stuck(client, database, seed):
    reunion, random, taken = Reunion(client, database, FOURTEEN[:9]), Random(seed), 0
    for _ in range(60):
        if answer := act_at_random(reunion, random):
            assert answer.status_code < 500
            taken += answer.is_success
            assert_adds_up(reunion)
    assert taken >= 20
    for at, one in enumerate(reunion.event.rounds):
        for table in one.in_play:
            reunion.change("start-over", at, code=table.row.code)
        for table in reunion.event.rounds[at].waiting:
            if not table.trouble:
                assert reunion.paper(table.number, *range(len(table.sides)), at=at).is_success
            for name in reunion.event.names(table.people) if table.trouble else ():
                assert reunion.change("move", at, person=name, to="sitting out").is_success
    assert not any(one.waiting or one.in_play for one in reunion.event.rounds)
    assert_adds_up(reunion)
