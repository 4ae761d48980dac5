"""Renaming, merging, separating and removing people."""

from tests.support.api_clients import SHORT, ApiTable, Pad
from tests.support.past_games import person, result, store, stored, upload, words


def rename(client, database, old, new):
    return send(client, database, old, "name", new)


def merge(client, database, gone, kept):
    fields = {"other": person(database, kept), "keep": person(database, kept)}
    return client.post(f"/history/people/{person(database, gone)}/merge", data=fields)


def send(client, database, who, action, name=""):
    return client.post(f"/history/people/{person(database, who)}/{action}", data={"name": name})


def winners(database):
    return [game.finishing_order()[0][0].name for game in stored(database)]


def players(client, pad):
    return client.get(f"/api/tables/{pad.code}").json()["players"]


def test_a_rename_that_is_taken_back_frees_the_name(client, database):
    store(database, result({"Di": 9, "Ben": 1}))
    rename(client, database, "Di", "Sam")
    rename(client, database, "Sam", "Di")
    store(database, result({"Sam": 9, "Di": 1}, 1))
    assert winners(database) == ["Di", "Sam"]


def test_every_other_name_is_shown_and_can_be_released(client, database):
    store(database, result({"Di": 9, "Ben": 1}))
    rename(client, database, "Di", "McSam")
    store(database, result({"McSam": 9, "Ben": 1}, 1, code="ABCD"))
    rename(client, database, "McSam", "LaDi")
    assert "Also answers to Di, LaDi and McSam." in words(rename(client, database, "LaDi", "Diana"))
    for _ in range(2):
        page = words(send(client, database, "Diana", "release", "mcsam"))
        assert "Release LaDi" in page and "McSam" not in page
    # Correcting the old scorepad must not hand its game to the newcomer.
    store(database, result({"McSam": 9, "Ben": 1}, 2), result({"McSam": 8, "Ben": 1}, 1, code="ABCD"))
    assert winners(database) == ["Diana", "Diana", "McSam"]
    assert "own name" in words(send(client, database, "Diana", "release", "Diana"))


def test_undoing_a_merge_restores_both_people_as_they_were(client, database):
    store(database, result({"Bob": 9, "Ann": 1}), result({"Rob": 9, "Ann": 1}, 1))
    rename(client, database, "Bob", "Robert")
    pages = [
        f"/history/people/{person(database, name)}{part}" for name in ("Bob", "Rob") for part in ("", "/name")
    ]
    before = [client.get(path).text for path in pages]
    for name in ("Robert", "Bob"):
        merge(client, database, "Robert", "Rob")
        assert winners(database) == ["Rob", "Rob"]
        send(client, database, "Rob", "separate", name)
        assert [client.get(path).text for path in pages] == before
    store(database, result({"Robert": 9, "Ann": 1}, 2))
    assert winners(database) == ["Robert", "Rob", "Robert"]


def test_a_merge_is_undone_after_renames_releases_and_another_merge(client, database):
    store(database, *(result({name: 9, "Ann": 1}, day) for day, name in enumerate(("Al", "Bo", "Cy"))))
    merge(client, database, "Al", "Bo")
    merge(client, database, "Bo", "Cy")
    rename(client, database, "Cy", "Bo")
    send(client, database, "Bo", "release", "Al")
    send(client, database, "Bo", "separate", "Bo")
    assert winners(database) == ["Bo", "Bo", "Cy"]
    store(database, result({"Al": 9, "Ann": 1}, 3))
    assert "Someone else is called Al now" in words(send(client, database, "Bo", "separate", "Al"))
    rename(client, database, "Al", "Alf")
    send(client, database, "Alf", "release", "Al")
    send(client, database, "Bo", "separate", "Al")
    assert winners(database) == ["Al", "Bo", "Cy", "Alf"]


def test_a_second_click_on_merge_or_separate_is_no_failure(client, database):
    store(database, result({"Bob": 9, "Ann": 1}), result({"Rob": 9, "Ann": 1}, 1))
    bob, rob = person(database, "Bob"), person(database, "Rob")
    for keep in (rob, rob, bob):
        answer = client.post(f"/history/people/{bob}/merge", data={"other": rob, "keep": keep})
        assert (answer.status_code, answer.url.path) == (200, f"/history/people/{rob}")
    for _ in range(2):
        answer = send(client, database, "Rob", "separate", "Bob")
        assert (answer.status_code, answer.url.path) == (200, f"/history/people/{bob}")


def test_an_open_pad_follows_a_rename_a_merge_and_its_undoing(client, database):
    store(database, result({"Bob": 9, "Ann": 1}), result({"Rob": 9, "Ann": 1}, 1))
    bobs, robs, both = (
        Pad(client, "farkle", names) for names in (["Bob", "Ann"], ["Rob", "Ann"], ["Bob", "Rob"])
    )
    rename(client, database, "Ann", "Anne")
    merge(client, database, "Bob", "Rob")
    assert [players(client, pad) for pad in (bobs, robs, both)] == [["Rob", "Anne"]] * 2 + [["Bob", "Rob"]]
    send(client, database, "Rob", "separate", "Bob")
    assert [players(client, pad) for pad in (bobs, robs)] == [["Bob", "Anne"], ["Rob", "Anne"]]


def test_someone_with_no_games_is_not_offered_and_can_be_removed(client, database):
    _, key = store(database, result({"Ann": 9, "Ben": 1}), result({"Typo": 9, "Ben": 1}, 1))
    assert "has games in the history" in words(send(client, database, "Typo", "remove"))
    assert "Typo" in client.get("/score/bid").text
    client.post(f"/history/game/{key}/delete")
    assert "Typo" not in client.get("/score/bid").text
    path = f"/history/people/{person(database, 'Typo')}"
    assert "Remove from the list" in words(client.get(path))
    for _ in range(2):
        people = words(client.post(f"{path}/remove"))
        assert "Ben" in people and "Typo" not in people
    assert "Typo" in words(client.get("/history/deleted"))
    client.post(f"/history/game/{key}/restore")
    assert "Typo 1 game" in words(client.get("/history/people"))


def test_a_deleted_pad_that_is_carried_on_and_finished_counts_again(client, database):
    pad = Pad(client, "farkle")
    pad.write("0", {"seat": 0, "points": 1_000})
    pad.write("end", {})
    client.post(f"/history/game/{stored(database)[0].id}/delete")
    pad.write("end", None)
    pad.write("1", {"seat": 1, "points": 2_000})
    assert stored(database) == []
    pad.write("end", {})
    assert [[player.score for player in game.players][:2] for game in stored(database)] == [[1_000, 2_000]]


def test_an_open_pads_game_goes_with_its_player_when_a_merge_is_undone(client, database):
    store(database, result({"Al": 9, "Ann": 1}), result({"Bo": 9, "Ann": 1}, 1))
    pad = Pad(client, "farkle", ["Al", "Ann"])
    merge(client, database, "Al", "Bo")
    pad.turns(1_000)
    pad.write("end", {})
    assert winners(database) == ["Bo"] * 3
    send(client, database, "Bo", "separate", "Al")
    assert winners(database) == ["Al", "Bo", "Al"]


def test_a_rename_shows_on_a_pad_that_is_put_aside_and_changes_nothing_else(client, database):
    store(database, result({"Ann": 9, "Cy": 1}))
    pad = Pad(client, "farkle")
    pad.add(join="Cy", before=0)
    pad.turns(1_000)
    before = pad.post("aside", aside=True).json()
    with ApiTable.at(client, "farkle", pad.code).live() as page:
        page.receive_json()
        rename(client, database, "Cy", "Cyril")
        now = page.receive_json()
    assert now["players"] == ["Ann", "Ben", "Cyril"]
    assert all(now[field] == before[field] for field in ("status", "number", "undo", "badges"))


def test_tables_and_their_rematches_follow_the_person_and_not_a_released_name(client, database):
    table, pad = ApiTable(client, "bid", rules=SHORT["bid"]), Pad(client, "farkle")
    table.play()
    pad.turns(1_000)
    rename(client, database, "Ann", "Anne")
    send(client, database, "Anne", "release", "Ann")
    pad.write("end", {})
    rematches = table.post("/rematch", 0), client.post(f"/api/tables/{pad.code}/rematch")
    for code in (table.code, pad.code, *(answer.json()["code"] for answer in rematches)):
        assert client.get(f"/api/tables/{code}").json()["players"] == ["Anne", "Ben"]
    assert "Anne 2 games Ben 2 games" in words(client.get("/history/people"))
    assert (
        "already" in words(upload(client, table.get("/record").text, "record")) and len(stored(database)) == 2
    )


def test_someone_who_has_only_sat_down_is_not_listed_and_does_not_hold_a_name(client, database):
    store(database, result({"Ann": 9, "Ben": 1}))
    pad = Pad(client, "farkle", ["Anne", "zoe"])
    assert "Anne" not in words(client.get("/history/people"))
    page = words(client.get(f"{rename(client, database, 'Ann', 'Anne').url.path}/name"))
    assert "Undo a merge" not in page and person(database, "Anne") == person(database, "Ann")
    assert players(client, Pad(client, "bid", ["Zoe", "BEN"])) == ["Zoe", "Ben"]
    pad.write("name.1", {"name": "ZoE"})
    pad.turns(1_000)
    pad.write("end", {})
    assert "Anne 2 games Ben 1 game ZoE 1 game" in words(client.get("/history/people"))
