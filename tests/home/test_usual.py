"""What the home page leads with, and the month's leaders."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from html import unescape

import pytest

from tests.support.api_clients import SHORT, ApiTable, Pad, bearer
from tests.support.events import Reunion

LUNCH, WEEKEND = ["Mom", "Dad"], ["Gran", "Dad"]


@pytest.fixture
def play(wall_clock, client):
    """The first named wins a Farkle pad, two hours after the last game."""

    def finished_pad(*companies):
        for names in companies:
            wall_clock.now += timedelta(hours=2)
            pad = Pad(client, "farkle", names, target=1_000)
            pad.turns(1_000, 0)
        return pad

    return finished_pad


def part(client, pattern, token=None):
    markup = re.search(pattern, client.get("/", headers=bearer(token)).text, re.DOTALL)[1]
    markup = re.sub('<span class="card.*?</span>', "", markup)
    return " ".join(unescape(re.sub("<[^>]*>", "", markup)).split())


def hero(client, token=None):
    return part(client, r'class="hero[^>]*>(.*?)(</form>|</a>)', token)


def month(client):
    return part(client, r'class="month panel[^>]*>(.*?)</a>')


def usual_address(client, token=None):
    return re.search(r'action="(/usual/\w+)"', client.get("/", headers=bearer(token)).text)[1]


def tap(client, address, token=None):
    return client.post(address, headers=bearer(token)).url.path.removeprefix("/t/")


def test_a_new_family_is_asked_what_to_play(client):
    assert hero(client).startswith("What shall we play?") and "Nobody has won yet" in month(client)


def test_a_phone_that_never_played_gets_the_familys_usual_pad(client, play):
    play(LUNCH)
    assert hero(client, "new phone") == "Same as last time? Farkle Mom and Dad Keep score"
    code = tap(client, usual_address(client))
    assert client.get(f"/api/tables/{code}").json()["players"] == LUNCH


def test_a_habit_outlasts_three_odd_games_and_not_four(client, play):
    play(*[LUNCH] * 20, *[WEEKEND] * 3)
    assert "usual? Farkle Mom and Dad" in hero(client)
    play(WEEKEND)
    assert "usual? Farkle Gran and Dad" in hero(client)


def test_a_phone_with_a_name_gets_that_persons_usual(client, play):
    play(WEEKEND, LUNCH, LUNCH)
    for name, wanted in (("gran", "Gran and Dad"), ("Cousin Al", "Mom and Dad")):
        client.post("/api/prefs", json={"name": name}, headers=bearer("phone"))
        assert wanted in hero(client, "phone")


def test_a_second_tap_and_other_phones_get_the_same_pad(client, play):
    earlier = play(LUNCH)
    play(LUNCH)
    address = usual_address(client)
    with ThreadPoolExecutor(3) as pool:
        (code,) = set(pool.map(lambda token: tap(client, address, token), "abc"))
    assert tap(client, address) == tap(client, f"/usual/{earlier.code}") == code
    assert hero(client).endswith("Farkle scorepad Mom 0 Dad 0 Keep score")


def test_a_tap_joins_the_pad_that_someone_opened_by_hand(client, play):
    play(LUNCH)
    address, pad = usual_address(client), Pad(client, "farkle", LUNCH[::-1])
    Pad(client, "farkle", WEEKEND)
    assert tap(client, address) == pad.code


def test_yesterdays_unfinished_pad_is_folded_away_and_not_taken_up(wall_clock, client, play):
    play(LUNCH)
    left = tap(client, usual_address(client))
    wall_clock.now += timedelta(hours=25)
    assert part(client, "<summary>(.*?)</summary>") == "1 unfinished game"
    assert tap(client, usual_address(client)) != left


def test_the_usual_is_still_one_tap_beside_another_game(client, play):
    play(LUNCH)
    Pad(client, "bid", WEEKEND)
    assert "Bid scorepad" in hero(client)
    assert part(client, 'data-key="instead">(.*?)</form>') == "Or the usual: Farkle for Mom and Dad"


def test_an_online_game_is_usual_only_for_the_phones_that_played_it(client):
    table = ApiTable(client, "bid", rules=SHORT["bid"])
    assert hero(client).startswith("What shall we play?")
    table.play()
    assert hero(client).startswith("What shall we play?")
    assert hero(client, table.tokens[0]) == "Same as last time? Bid Ann and Ben Play again"
    address = usual_address(client, table.tokens[0])
    assert len({tap(client, address, token) for token in table.tokens} - {table.code}) == 1
    assert client.post(address, headers=bearer("stranger")).status_code == 403


def test_an_events_tables_are_not_the_usual_and_lead_only_for_their_players(client, database):
    reunion = Reunion(client, database)
    reunion.draw()
    reunion.pad(1)
    assert hero(client).startswith("What shall we play?")
    client.post("/api/prefs", json={"name": reunion.names_at(1)[0]}, headers=bearer("guest"))
    assert "Farkle scorepad" in hero(client, "guest")
    reunion.play(1, 500)
    assert hero(client, "guest").startswith("What shall we play?")


def test_last_months_leaders_stay_until_this_month_has_a_winner(wall_clock, client, play):
    play(LUNCH, LUNCH, WEEKEND)
    assert month(client) == "January Mom 2 wins Gran 1 win"
    wall_clock.now += timedelta(days=30)
    assert month(client) == "January Final Mom 2 wins Gran 1 win"
    play(WEEKEND)
    assert month(client) == "February Gran 1 win"
