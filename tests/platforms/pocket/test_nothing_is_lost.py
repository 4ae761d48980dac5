import gzip
import json
import sqlite3
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from gamenight.storage.database import VERSIONS
from gamenight.storage.integrity import check_file
from scripts.pocket.build import publish
from tests.platforms.pocket.steps import SHEET, back_to_the_game, link, saved_by, start_pad
from tests.support.browser.checks import assert_accessible
from tests.support.browser.playing import button, code_of, from_menu
from tests.support.browser.scoring import bank, enter, taps, totals, type_in

KILLS = 50
RULES = {"preset": "standard", "target": 100_000}
# It writes turns as fast as they are answered, and tells the test of each answer.
KEEP_SCORING = """async (code) => {
  for (let pad = await (await fetch(`/api/tables/${code}`)).json(); ; await shown(pad.number)) {
    const slot = String(Object.keys(pad.versions).filter((name) => name !== "first").length);
    const entry = { id: crypto.randomUUID(), slot, value: { seat: pad.view.turn, points: 50 } };
    const answer = await fetch(`/api/pads/${code}/entries`, { method: "POST", body: JSON.stringify(entry) });
    pad = await answer.json();
    if (!answer.ok) throw new Error(pad.reason);
  }
}"""
CALL = """async ([path, body]) =>
  (await fetch(path, body && { method: "POST", body: JSON.stringify(body) })).json()"""
MIGRATION = f"""
from alembic import op
revision, down_revision = "0999", "{VERSIONS[-1]}"
def upgrade():
    op.execute("CREATE TABLE added (id INTEGER)")
"""


def stored_file(phone, folder):
    read = "async () => new (await import('./pocket/static/store.js')).Store(location.pathname).file()"
    file = folder / "stored.sqlite3"
    file.write_bytes(bytes.fromhex(phone.page.evaluate(f"async () => (await ({read})()).toHex()")))
    check_file(file)
    return file


def ask(file, sql):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute(sql).fetchone()[0]


@pytest.mark.full
def test_killing_the_browser_loses_no_entry_that_was_answered(phone, tmp_path):
    random, app = Random(1), phone.open()
    for kill in range(KILLS):
        if kill % 10 == 0:
            code = app.evaluate(
                CALL, ["/api/pads", {"game": "farkle", "players": ["Ann", "Ben"], "rules": RULES}]
            )["code"]
            app.evaluate(
                CALL, [f"/api/pads/{code}/entries", {"id": "a", "slot": "first", "value": {"seat": 0}}]
            )
        shown, wanted = [], random.randint(1, 25)
        phone.page.expose_function("shown", lambda number, shown=shown: shown.append(number))
        app.evaluate(f"(code) => void ({KEEP_SCORING})(code)", code)
        while len(shown) < wanted:
            assert phone.faults == []
            phone.page.wait_for_timeout(random.uniform(0, 30))
        phone.kill()
        app = phone.open()
        pad = app.evaluate(CALL, [f"/api/tables/{code}", None])
        # One more may have been saved and not yet answered, and one answered and not yet told.
        assert shown[-1] <= pad["number"] <= shown[-1] + 2
        assert sum(pad["scores"]) == 50 * (pad["number"] - 1)
        stored_file(phone, tmp_path)


def test_a_second_tab_takes_over_and_the_first_cannot_write(phone):
    phone.start_browser().context.add_init_script(
        "if (navigator.storage) navigator.storage.persist = async () => (window.askedToKeep = true)"
    )
    app, first = phone.open(), phone.page
    assert first.evaluate("window.askedToKeep")
    start_pad(app)
    bank(app, 500)
    phone.page = phone.context.new_page()
    # The second tab does not take the lock, as if the first had been frozen and never heard.
    phone.page.add_init_script("if (navigator.locks) navigator.locks.request = async (_, __, work) => work()")
    first.evaluate(
        "() => { const own = navigator.serviceWorker; answers = own.onmessage; own.onmessage = null; }"
    )
    second = phone.open()
    back_to_the_game(second)
    bank(second, 600)
    phone.page.close()
    first.evaluate("() => { navigator.serviceWorker.onmessage = answers; }")
    stale = {"id": "stale", "slot": "1", "value": {"seat": 1, "points": 700}}
    app.evaluate(f"(call) => void ({CALL})(call)", [f"/api/pads/{code_of(app)}/entries", stale])
    expect(first.locator("#elsewhere")).to_be_visible()
    assert_accessible(first)

    phone.page = first
    button(first, "Use it here").click()
    totals(phone.settled(), 500, 600)
    phone.context.new_page().goto(phone.url)
    expect(first.locator("#elsewhere")).to_be_visible()


def test_a_full_store_refuses_an_entry_and_takes_it_once_there_is_room(phone, tmp_path):
    app, origin = phone.open(), phone.url.removesuffix("/games/")
    start_pad(app)
    bank(app, 500)
    phone.close()

    # Chromium remembers for a while that there was room, so the limit needs a fresh one.
    browser = phone.start_browser().context.new_cdp_session(phone.page)
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    app = phone.open()
    back_to_the_game(app)
    type_in(app, 600)
    taps(app, "Bank")
    expect(app.get_by_role("alert")).to_contain_text("This phone’s storage is full, so that was not saved.")
    totals(app, 500, 0)
    assert app.evaluate(SHEET) == [500, 0]
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    enter(app, "Bank")
    totals(app, 500, 600)
    assert ask(stored_file(phone, tmp_path), "SELECT count(*) FROM entries") == 3


def republish(host, change):
    """Put a new version on the host. Returns its name."""
    files = {}
    for name, about in json.loads((host.site / "version.json").read_text())["files"].items():
        path = host.site / f"{name}{'.gzipped' * about['gzipped']}"
        files[name] = gzip.decompress(path.read_bytes()) if about["gzipped"] else path.read_bytes()
    change(files)
    publish(files, host.site)
    return json.loads((host.site / "version.json").read_text())["version"]


def add_migration(files):
    pack = files["python/app.pack"]
    end = 4 + int.from_bytes(pack[:4])
    added = ["/gamenight/storage/migrations/versions/0999_added.py", len(MIGRATION)]
    index = json.dumps([*json.loads(pack[4:end]), added]).encode()
    files["python/app.pack"] = len(index).to_bytes(4) + index + pack[end:] + MIGRATION.encode()


def break_python(files):
    files["python/pyodide.mjs"] = b"throw new RangeError('This phone cannot run it.')"


def versions(phone):
    return phone.page.evaluate("async () => (await import('./pocket/static/versions.js')).readVersions()")


def test_a_new_version_comes_whole_waits_for_the_game_and_migrates(phone, host, tmp_path):
    new = republish(host, add_migration)
    pack = host.site / "python/app.pack.gzipped"
    whole = pack.read_bytes()
    pack.write_bytes(whole[:-1])
    host.start()
    app = phone.open()
    [old] = versions(phone).values()
    assert old != new and any("app.pack" in path for path in host.asked)
    start_pad(app)
    bank(app, 500)

    pack.write_bytes(whole)
    phone.open()
    assert versions(phone) == {"current": old, "next": new}
    assert not any("libraries.pack" in path for path in host.asked)
    host.stop()
    phone.close()
    app = phone.open()
    assert versions(phone) == {"current": old, "next": new}
    back_to_the_game(app)
    from_menu(app, "End early")
    enter(app, "End it")

    app = phone.open()
    assert versions(phone) == {"current": new}
    file = stored_file(phone, tmp_path)
    assert ask(file, "SELECT count(*) FROM added") == 0
    assert ask(file, "SELECT max(score) FROM placings") == 500
    link(app, "Send home").click()
    app.get_by_text("Earlier copies").click()
    before = saved_by(phone, button(app, "Save the games from before a new"), tmp_path / "before.sqlite3")
    assert ask(before, "SELECT version_num FROM alembic_version") == VERSIONS[-1]


@pytest.mark.full
def test_a_new_version_that_cannot_start_gives_way_to_the_old(phone, host):
    new = republish(host, break_python)
    host.start()
    phone.open()
    old = versions(phone)["current"]
    phone.open()
    assert versions(phone) == {"current": old, "refused": new}


@pytest.mark.full
def test_a_failed_start_says_so_saves_the_games_and_mends_itself(phone, host, tmp_path):
    start_pad(phone.open())
    bank(phone.app, 500)
    phone.page.evaluate("""async () => {
      const { cacheOf, readVersions } = await import("./pocket/static/versions.js");
      await (await cacheOf((await readVersions()).current)).put("python/pyodide.mjs", new Response("lost"));
    }""")
    phone.page.reload()
    expect(phone.page.locator("#failed")).to_be_visible()
    file = saved_by(phone, button(phone.page, "Save a backup"), tmp_path / "rescued.sqlite3")
    assert_accessible(phone.page)
    assert ask(file, "SELECT count(*) FROM entries") == 2
    host.start()
    button(phone.page, "Try again").click()
    totals(phone.settled(), 500, 0)


def test_an_iphone_is_led_to_the_home_screen_before_anything_is_stored(new_phone, host):
    host.start()
    page = new_phone.start_browser().page
    page.add_init_script("navigator.standalone = false")
    page.goto(host.url)
    expect(page.locator("#home-screen")).to_contain_text("Add to Home Screen")
    assert_accessible(page)
    assert page.evaluate("async () => [await caches.keys(), await indexedDB.databases()]") == [[], []]

    (host.site / "python/pyodide.asm.wasm.gzipped").unlink()
    button(page, "Use it in the browser anyway").click()
    expect(page.locator("#not-installed")).to_be_visible()
    expect(page.locator("#why")).to_contain_text("pyodide.asm.wasm")
    assert page.evaluate("document.getElementById('progress').value") < 1
    assert versions(new_phone) == {}
