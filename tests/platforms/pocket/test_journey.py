"""An evening with no signal, and its games going home to a real server."""

import httpx
from playwright.sync_api import expect

from gamenight.engine.registry import GAMES
from gamenight.history.past_games import sheet_of
from gamenight.house_rules.rule_file import RuleFile, write_rule_file
from gamenight.storage.backups import back_up, restore_from
from gamenight.storage.database import Database
from tests.platforms.pocket.steps import back_to_the_game, link, saved_by, start_pad
from tests.support import past_games
from tests.support.browser.checks import assert_accessible
from tests.support.browser.chromium import HOST
from tests.support.browser.playing import (
    MY_TURN,
    button,
    from_menu,
    number_shown,
    play_to_the_end,
    play_until,
)
from tests.support.browser.scoring import bank, enter, podium, totals
from tests.support.server_process import ServerProcess


def add_rules(server, game, name, spec):
    text = write_rule_file(RuleFile(name, GAMES[game].rules(spec)))
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        key = client.post("/rules/import", files={"file": text}).headers["location"].split("rules=")[1]
        assert client.post(f"/rules/{game}/usual?rules={key.split('&')[0]}").is_redirect
        past_games.upload(client, f"Date,Game,Gran,Ann\n2020-01-01,{game},30,20\n", confirm=True)


def send_home(phone):
    with phone.context.expect_page() as opened:
        link(phone.app, "Send them home").click()
    return opened.value


def test_an_evening_with_no_signal_goes_home(phone, tmp_path):
    with ServerProcess(tmp_path / "home") as server:
        # Before leaving, the phone takes the family's rules and names.
        add_rules(server, "bid", "Short", {"max_cards": 2})
        family = httpx.get(f"{server.url}/history/import/parcel/family", trust_env=False, timeout=60)
        (tmp_path / "family.json").write_bytes(family.content)
        app = phone.open()
        link(app, "Send home").click()
        app.get_by_label("File from home").set_input_files(tmp_path / "family.json")
        button(app, "Preview").click()
        button(app, "Use these rules and names").click()
        link(app, "Start a game").click()

        link(app, "Play Farkle").click()
        link(app, "Keep score").click()
        expect(app.locator("#people button")).to_have_text(["Ann", "Gran"])
        link(app, "Game night").click()
        start_pad(app)
        bank(app, 3_000, 600, 3_000, 0)
        phone.kill()

        app = phone.open()
        back_to_the_game(app)
        totals(app, 6_000, 600)
        bank(app, 3_000, 0, 1_000, 0)
        assert podium(app) == ["Ann wins! 10,000", "Ben 600"]

        link(app, "Home").click()
        link(app, "Play Bid").click()
        expect(button(app, "Hard")).to_have_count(0)
        app.get_by_label("Your name").fill("Ann")
        button(app, "Medium").click()
        from_menu(app, "Speed and hints", "Instant", "Close")
        play_until([app], lambda: app.locator(MY_TURN).count() and number_shown(app) > 6)
        before = number_shown(app)
        phone.close()

        app = phone.open()
        back_to_the_game(app)
        assert number_shown(app) == before
        play_to_the_end([app])
        link(app, "Home").click()
        link(app, "Send home").click()
        # By its name, the server is a stranger on plain HTTP, and asks for its passphrase.
        app.get_by_text("Change the address").click()
        app.get_by_label("The home computer’s address").fill(f"{HOST}:{server.port}")
        button(app, "Save the address").click()
        expect(app.locator("main")).to_contain_text(f"This opens {HOST}")
        expect(button(app, "Save a backup")).to_be_visible()
        assert_accessible(app)
        own = phone.url.removesuffix("games/")
        assert [url for url in phone.requests if not url.startswith(own)] == []

        home = send_home(phone)
        home.get_by_label("The family passphrase").fill(server.door.passphrase)
        button(home, "Come in").click()
        expect(home.locator(".past")).to_have_count(2)
        assert_accessible(home)
        button(home, "Add 2 games").click()
        expect(home.locator(".notice")).to_have_text("Added 2 games.")
        assert_accessible(home)
        link(home, "See the standings").click()
        expect(home.locator("main")).to_contain_text("Ben")
        home.goto(f"http://{HOST}:{server.port}/")
        expect(home.locator(".month-leaders li")).to_have_text(["Ann 1 win"], use_inner_text=True)

        add_rules(server, "farkle", "Quick", {"target": 2_000})
        home = send_home(phone)
        expect(home.locator("h1")).to_have_text("Nothing new")
        link(home, "Take them to").click()
        phone.page = home
        app = phone.settled()
        button(app, "Use these rules and names").click()
        link(app, "Start a game").click()
        link(app, "Play Farkle").click()
        expect(app.get_by_label("Quick", exact=True)).to_be_checked()

    database = Database(server.data)
    sent = [past for past in past_games.stored(database) if past.source == "pocket"]
    with database.reading() as connection:
        assert {past.game: len(sheet_of(connection, past.id).rows) for past in sent} == {
            "farkle": 4,
            "bid": 2,
        }
    database.close()


def open_backup(app, file):
    if not app.get_by_label("Backup file").is_visible():
        app.get_by_text("Open a backup").click()
    app.get_by_label("Backup file").set_input_files(file)
    button(app, "Replace this phone").click()


def test_one_backup_file_opens_on_a_phone_and_on_a_computer(phone, database, tmp_path):
    past_games.store(database, past_games.result({"Gran": 10_000, "Cy": 4_000}))
    back_up(database.folder, tmp_path / "computer.sqlite3")
    app = phone.open()
    start_pad(app)
    bank(app, 700)
    from_menu(app, "End early")
    enter(app, "End it")
    link(app, "Home").click()
    link(app, "Send home").click()
    from_phone = saved_by(phone, button(app, "Save a backup"), tmp_path / "phone.sqlite3")
    parcel = saved_by(phone, link(app, "Save it as a file"), tmp_path / "parcel.json")

    open_backup(app, parcel)
    expect(app.get_by_role("alert")).to_contain_text("parcel.json is not a gamenight backup")
    open_backup(app, tmp_path / "computer.sqlite3")
    expect(app.locator(".past")).to_contain_text(["Gran"])
    phone.kill()

    app = phone.open()
    link(app, "Send home").click()
    app.get_by_text("Earlier copies").click()
    earlier = saved_by(phone, button(app, "Save the games from before opening"), tmp_path / "earlier.sqlite3")
    expect(phone.go("/history").locator(".past")).to_contain_text(["Gran"])
    for file in (from_phone, earlier):
        restore_from(file, tmp_path / file.stem)
        computer = Database(tmp_path / file.stem)
        [past] = past_games.stored(computer)
        assert [(one.name, one.score) for one in past.players] == [("Ann", 700), ("Ben", 0)]
        computer.close()
