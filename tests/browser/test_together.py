"""What goes on between the people at a table, whatever the game."""

import gzip
import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from gamenight.engine.registry import GAMES
from tests.support.browser.checks import assert_accessible, assert_fits
from tests.support.browser.chromium import HOST
from tests.support.browser.playing import (
    MOVED_ON,
    button,
    code_of,
    from_menu,
    join,
    lift_cover,
    make_a_move,
    number_shown,
    open_lobby,
    play_until,
    seat_together,
    tap,
)
from tests.support.fixed_chance import load_the_dice, stack_the_deck
from tests.support.server_process import ServerProcess
from tests.support.serving import DOOR

TV = {"width": 1920, "height": 1080}
ODD_NAMES = ("<img src=x onerror=alert(1)>", 'Zoë "Z" O\'Neil 🎲', "سارة", "W" * 40)


def cards_on(page):
    return {card.get_attribute("aria-label") for card in page.locator(".card[role=img]").all()}


def shared_phone(visitor, game):
    """Ann and Ben on one phone, with bots in any other seats."""
    phone = visitor()
    open_lobby(phone, game)
    button(phone, "Share this device").click()
    phone.get_by_label("Their name").fill("Ben")
    button(phone, "Sit down").click()
    button(phone, "Start").click()
    return phone


@pytest.mark.full
def test_undo_with_consent_brings_the_same_dice_again(visitor, monkeypatch):
    load_the_dice(monkeypatch, "61 152346 666666")
    ann, ben = seat_together(visitor, "Farkle")
    button(ann, "Roll 6").click()
    button(ann, "Undo").click()
    expect(ann.locator(".notes")).to_contain_text("Waiting for Ben to agree.")
    expect(ben.locator(".notes")).to_contain_text("Ann would like to take back: “Ann rolls 1 5 2 3 4 6.”")
    assert_accessible(ben)
    button(ben, "No").click()
    expect(ann.locator(".status")).to_contain_text("Ben said no.")
    expect(button(ann, "Die")).to_have_count(6)
    button(ann, "Undo").click()
    button(ben, "Yes").click()
    button(ann, "Roll 6").click()
    expect(button(ann, "Die")).to_have_count(6)
    assert [die.get_attribute("aria-label")[-1] for die in button(ann, "Die").all()] == list("152346")


@pytest.mark.full
def test_the_shared_screen_shows_the_table_and_never_a_hand(visitor, monkeypatch):
    stack_the_deck(monkeypatch, "AS")
    ann, ben = seat_together(visitor, "Bid")
    # In Ann's own browser, where it could most easily go wrong.
    screen = ann.context.new_page()
    screen.set_viewport_size(TV)
    screen.goto(f"{ann.url}/screen")
    expect(screen.get_by_role("img", name="QR code")).to_be_visible()
    expect(screen.locator(".ring")).to_be_visible()
    turned = cards_on(screen)
    assert len(turned) == 1 and len(cards_on(ann)) == 11
    play_until([ann, ben], lambda: button(ann, "ace of spades").is_enabled())
    tap(button(ann, "ace of spades"))
    button(ann, "Play the ace").click()
    expect(screen.get_by_role("img", name="ace of spades")).to_be_visible()
    assert cards_on(screen) == turned | {"ace of spades"}
    assert (
        screen.locator(".player").first.evaluate("(name) => parseFloat(getComputedStyle(name).fontSize)") > 36
    )
    assert_accessible(screen)


@pytest.mark.full
def test_a_shared_device_covers_the_hand_between_turns(visitor, monkeypatch):
    stack_the_deck(monkeypatch, "AS")
    phone = shared_phone(visitor, "Bid")
    for name, holds_ace in (("Ann", 1), ("Ben", 0)):
        expect(phone.locator(".status")).to_contain_text(f"Pass the device to {name}")
        expect(phone.locator(".fan")).to_have_count(0)
        lift_cover(phone, name)
        expect(phone.locator(".fan .card")).to_have_count(10)
        expect(phone.get_by_role("img", name="ace of spades")).to_have_count(holds_ace)
        make_a_move(phone)
    assert_accessible(phone)


@pytest.mark.full
def test_a_cover_goes_back_on_and_takes_the_selection_and_the_hint_with_it(visitor, monkeypatch):
    stack_the_deck(monkeypatch, "AS")
    phone = shared_phone(visitor, "Bid")
    for name in ("I’m Ann", "Show my cards", "3 tricks", "Hint"):
        button(phone, name).click()
    button(phone, "Hide my cards").click()
    expect(phone.locator(".fan, .note")).to_have_count(0)
    for name in (
        "I’m Ann",
        "Show my cards",
        "3 tricks",
        "Menu",
        "Someone is leaving",
        "Ann",
        "Let a bot stand in",
        "I’m Ben",
        "Show my cards",
    ):
        button(phone, name).click()
    expect(phone.locator(".fan .card")).to_have_count(10)
    expect(button(phone, "Bid ")).to_have_count(0)


@pytest.mark.full
def test_on_a_shared_phone_only_ann_takes_back_anns_move(visitor, monkeypatch):
    stack_the_deck(monkeypatch, "AS")
    phone = shared_phone(visitor, "Bid")
    for name in ("I’m Ann", "Show my cards", "3 tricks", "Bid 3", "I’m Ben", "Show my cards"):
        button(phone, name).click()
    expect(button(phone, "Undo")).to_be_disabled()
    for name in ("Hide my cards", "Undo"):
        button(phone, name).click()
    expect(phone.get_by_role("dialog")).to_contain_text("Take back Ann’s move?")
    button(phone, "I’m Ann: undo it").click()
    expect(button(phone.locator(".cover"), "I’m Ann")).to_be_visible()


@pytest.mark.full
def test_a_shared_phone_stays_covered_when_ben_moves_to_his_own(visitor, monkeypatch):
    stack_the_deck(monkeypatch, "AS")
    phone, own = shared_phone(visitor, "Bid"), visitor()
    for name in ("I’m Ann", "Show my cards", "3 tricks", "Bid 3", "I’m Ben", "Show my cards"):
        button(phone, name).click()
    own.goto(phone.url)
    for name in ("One of these seats", "I’m Ben"):
        button(own, name).click()
    button(phone, "Yes").click()
    expect(own.locator(".fan .card")).to_have_count(10)
    expect(button(phone.locator(".cover"), "I’m Ann")).to_be_visible()
    expect(phone.locator(".fan")).to_have_count(0)
    lift_cover(phone, "Ann")
    expect(phone.get_by_role("img", name="ace of spades")).to_be_visible()


@pytest.mark.full
def test_a_phrase_a_nudge_and_an_invitation(visitor, monkeypatch):
    at_home = "(It works only on our Wi-Fi.)"
    stack_the_deck(monkeypatch, "AS")
    ann, ben = seat_together(visitor, "Hand and Foot")
    from_menu(ben, "Say")
    assert_accessible(ben)
    link = unquote(ben.get_by_role("link", name="Text it").get_attribute("href"))
    assert link == f"sms:?&body=It’s your turn in Hand and Foot, Ann! {DOOR.with_key(ben.url)} {at_home}"
    button(ben, "Nice book!").click()
    expect(ann.locator(".bubble")).to_have_text("BenNice book!")
    expect(ann.locator(".bubble")).to_be_in_viewport(ratio=1)
    ann.evaluate("addEventListener('copy', ({ target }) => (window.copied = target.value))")
    for name in ("Menu", "Invite", "Copy"):
        button(ann, name).click()
    expect(ann.locator(".status")).to_contain_text("Copied")
    assert ann.evaluate("copied") == f"Come and play Hand and Foot! {DOOR.with_key(ann.url)} {at_home}"


@pytest.mark.full
def test_a_late_guest_takes_a_bots_seat_and_a_lobby_is_closed(visitor, monkeypatch):
    stack_the_deck(monkeypatch, "AS")
    (ann,), guest = seat_together(visitor, "Bid", ["Ann"]), visitor()
    guest.goto(ann.url)
    button(guest, "Take a bot’s seat").click()
    guest.get_by_label("Your name").fill("Pat")
    assert_accessible(guest)
    button(guest, "Ask to join").click()
    expect(ann.locator(".notes")).to_contain_text("Pat would like to join")
    button(ann, "Yes").click()
    expect(guest.locator(".fan .card")).to_have_count(10)
    open_lobby(ann, "Farkle")
    for name in ("Close the table", "Close it"):
        button(ann, name).click()
    expect(ann.locator(".status")).to_contain_text("This table was closed")


@pytest.mark.full
def test_a_seat_survives_a_refresh_a_stand_in_and_a_new_browser(visitor, monkeypatch):
    stack_the_deck(monkeypatch, "AS")
    ann, ben = seat_together(visitor, "Bid")
    hand, address = cards_on(ben), ben.url
    ben.goto("/")
    ben.get_by_role("link", name=re.compile("your (game|turn)")).click()
    expect(ben.locator(".fan .card")).to_have_count(10)
    ben.close()
    expect(ann.get_by_role("img", name="away")).to_be_visible()
    make_a_move(ann)
    button(ann, "Menu").click()
    assert_accessible(ann)
    button(ann, "Display and sound").click()
    ann.get_by_label("Large print").check()
    button(ann, "Close").click()
    from_menu(ann, "Someone is leaving", "(away )?Ben", "Let a bot stand in")
    expect(ann.locator(".status.urgent")).to_contain_text("Lead")

    laptop = visitor()
    laptop.goto(address)
    for name in ("One of these seats", "I’m Ben"):
        button(laptop, name).click()
    expect(laptop.locator(".notes")).to_contain_text("Asking Ann")
    assert len(cards_on(laptop)) == 1
    button(ann, "Yes").click()
    expect(laptop.locator(".fan .card")).to_have_count(10)
    assert cards_on(laptop) == hand
    for name in ("Menu", "Abandon the game", "Abandon it"):
        button(laptop, name).click()
    button(ann, "Yes").click()
    expect(laptop.locator(".status")).to_contain_text("abandoned")


@pytest.mark.full
def test_a_table_offers_to_go_on_without_someone_who_then_returns_with_one_tap(visitor, monkeypatch):
    stack_the_deck(monkeypatch, "AS")
    ann, ben = seat_together(visitor, "Bid")
    hand, address = cards_on(ben), ben.url
    ben.goto("/display")
    make_a_move(ann)
    expect(ann.locator(".notes")).to_contain_text("Has Ben left?", timeout=15_000)
    for name in ("Go on without", "Play this seat"):
        button(ann, name).click()
    expect(button(ann, "I’m Ben")).to_be_visible()
    ben.goto(address)
    expect(ben.locator(".notes")).to_contain_text("Ann can now play Ben’s seat, and see its cards.")
    assert_accessible(ben)
    button(ben, "I’m back").click()
    expect(ben.locator(".fan .card")).to_have_count(10)
    expect(ben.locator(".note")).to_have_count(0)
    assert cards_on(ben) == hand
    expect(ann.locator(".notes")).to_contain_text("Ben’s seat went back")


def test_pages_come_back_by_themselves_after_the_server_is_killed(visitor, tmp_path):
    with ServerProcess(tmp_path / "real", "--pace", "instant") as server:
        ann = visitor(base_url=f"http://{HOST}:{server.port}", door=server.door)
        ann.goto("/")
        code = ann.evaluate(
            """async () => {
              const seats = [{name: "Ann"}, {name: "Robo", bot: "easy"}];
              const post = (path, body) =>
                fetch(`/api/tables${path}`, {method: "POST", body: JSON.stringify(body)});
              const {code} = await (await post("", {game: "bid", seats})).json();
              await post(`/${code}/actions`, {action: "claim", seat: 0});
              return code;
            }"""
        )
        ann.goto(f"/t/{code}")
        play_until([ann], lambda: ann.locator(".fan button:enabled").count())
        tap(ann.locator(".fan button:enabled").first)
        number = number_shown(ann)
        server.kill()
        expect(ann.locator(".status")).to_contain_text("Reconnecting")
        button(ann, "Play the").click()
        expect(ann.get_by_role("alert")).to_contain_text("did not answer")
        server.start()
        server.wait_until_up()
        expect(ann.locator(".status")).not_to_contain_text("Reconnecting")
        expect(ann.get_by_role("alert")).to_have_count(0)
        assert number_shown(ann) == number
        button(ann, "Play the").click()
        # Until the move shows, the page still says that it is Ann's turn, and `play_until` would move again.
        ann.wait_for_function(MOVED_ON, arg=number)
        play_until([ann], lambda: number_shown(ann) > number + 3)


@pytest.mark.full
def test_a_connection_that_died_in_silence_is_replaced_on_waking(visitor, monkeypatch):
    load_the_dice(monkeypatch, "61 152346")
    ann, ben = visitor(), visitor()
    ben.add_init_script(
        "window.WebSocket = class extends WebSocket { constructor(url) { super(url); window.live = this; } }"
    )
    join(ben, open_lobby(ann, "Farkle"), "Ben")
    ben.evaluate("live.onmessage = live.onclose = null")
    button(ann, "Start").click()
    button(ann, "Roll 6").click()
    expect(button(ben, "Die")).to_have_count(0)
    ben.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(button(ben, "Die")).to_have_count(6)


@pytest.mark.full
def test_an_update_waits_while_a_finger_is_down(visitor, monkeypatch):
    load_the_dice(monkeypatch, "61 152346")
    ann, ben = seat_together(visitor, "Farkle")
    ben.mouse.move(100, 300)
    ben.mouse.down()
    button(ann, "Roll 6").click()
    expect(ben.locator("#announcer")).to_contain_text("Ann rolls")
    expect(button(ben, "Die")).to_have_count(0)
    ben.mouse.up()
    expect(button(ben, "Die")).to_have_count(6)


@pytest.mark.full
@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_dice_tumble_unless_motion_is_reduced_and_sound_waits_to_be_asked(
    visitor, monkeypatch, motion, moves
):
    load_the_dice(monkeypatch, "61 223466 152346")
    ann, ben = visitor(), visitor(reduced_motion=motion)
    ben.add_init_script(
        "window.tones = window.rattles = 0; AudioBufferSourceNode.prototype.start = () => rattles++;"
        "OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++"
    )
    if moves:
        ben.goto("/display")
        ben.get_by_label("Chime").check()
        assert_accessible(ben)
    join(ben, open_lobby(ann, "Farkle"), "Ben")
    button(ann, "Start").click()
    button(ann, "Roll 6").click()
    expect(ben.locator(".status")).to_contain_text("Your turn")
    assert (
        ben.locator(".roll .die").first.evaluate("(die) => getComputedStyle(die).animationName != 'none'")
        is moves
    )
    assert ben.evaluate("[tones > 0, rattles > 0]") == [moves, moves]


@pytest.mark.full
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_lesson_fits_large_print_and_a_table_has_a_light_first_load(visitor, game, port):
    ann, loaded = visitor(), []
    ann.goto("/display")
    ann.get_by_label("Large print").check()
    ann.goto(f"/play/{game.key}")
    assert_accessible(ann)
    ann.get_by_label("Your name").fill("Ann")
    button(ann, "Learn it").click()
    expect(ann.locator(".lesson-step")).to_be_in_viewport(ratio=1)
    expect(ann.locator(".actions")).to_be_in_viewport(ratio=1)

    fresh = visitor()
    fresh.on("response", lambda response: loaded.append(response))
    fresh.goto(ann.url)
    expect(fresh.locator(".frame.playing")).to_be_visible()
    assert all(response.url.startswith(f"http://{HOST}:{port}/") and response.ok for response in loaded)
    # The page is drawn without waiting for its fonts.
    needed = [response for response in loaded if "/fonts/" not in response.url]
    assert sum(len(gzip.compress(response.body())) for response in needed) < 150_000


@pytest.mark.full
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_odd_names_stay_text_and_fit_in_large_print_at_any_size(visitor, game):
    phone = visitor()
    phone.goto("/display")
    phone.get_by_label("Large print").check()
    phone.get_by_label("Four-color").check()
    code = open_lobby(phone, game.title, ODD_NAMES[0])
    for name in ODD_NAMES[1:]:
        button(phone, "Share this device").click()
        phone.get_by_label("Their name").fill(name)
        button(phone, "Sit down").click()
        expect(phone.locator(".seats")).to_contain_text(name)
    assert_fits(phone)
    button(phone, "Start").click()
    play_until([phone], lambda: phone.locator(".frame.playing").count() and number_shown(phone) > 5)
    for name in ODD_NAMES:
        expect(phone.locator(".board bdi:visible", has_text=name)).to_have_count(1)
    for width, height in ((360, 640), (640, 360), (180, 320), (768, 1024)):
        phone.set_viewport_size({"width": width, "height": height})
        assert_fits(phone)
    phone.set_viewport_size({"width": 360, "height": 640})
    assert code_of(phone) == code
    phone.goto("/")
    expect(phone.locator(".hero")).to_contain_text(ODD_NAMES[0])
    assert_accessible(phone)


def test_it_can_be_added_to_a_home_screen(client):
    assert 'rel="manifest"' in client.get("/").text
    for icon in client.get("/web/static/manifest.json").json()["icons"]:
        image = client.get(icon["src"]).content
        assert image[1:4] == b"PNG" and icon["sizes"].startswith(str(int.from_bytes(image[16:20])))
