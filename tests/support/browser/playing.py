"""Playing through the real controls, with the medium bot's hint as the player's brain."""

import re
from importlib import import_module
from itertools import cycle

from playwright.sync_api import expect

from gamenight.engine.cards import JOKER, SUIT_NAMES, rank_name
from gamenight.engine.registry import GAMES
from gamenight.house_rules.rule_sets import make_usual, save_rule_set

MY_TURN = ".playing .urgent"
COVER = ".cover button"
ASKS = [".between .dock button", COVER, MY_TURN]
HINT = """async () => {
  const answer = await fetch(`/api/tables/${document.getElementById("app").dataset.code}/hint?level=medium`);
  const { move, reason } = await answer.json();
  if (!answer.ok) throw new Error(`No hint: ${reason}`);
  return move;
}"""
MOVED_ON = "(before) => document.querySelector('.frame').dataset.number != before"
NEXT_MARK = """() => {
  const mark = document.querySelector(".marked");
  const sends = mark?.matches("[data-sends]");
  const verb = !mark ? "stop" : mark.textContent === "Hint" ? "hint" : sends ? "send" : "tap";
  return [document.querySelector(".step")?.textContent ?? "", verb];
}"""


def button(page, name, **options):
    return page.get_by_role("button", name=re.compile(f"^{name}"), **options)


def code_of(page):
    return page.url.rsplit("/", 1)[1]


def save_rules(database, game, spec):
    with database.writing() as connection:
        make_usual(connection, save_rule_set(connection, "Ours", GAMES[game].rules(spec)))


def open_lobby(page, game, name="Ann", rules=None):
    page.goto("/")
    page.get_by_role("link", name=f"Play {game}").click()
    page.get_by_label("Your name").fill(name)
    if rules:
        page.get_by_label(rules, exact=True).check()
    button(page, "Set up the table").click()
    expect(button(page, "Start")).to_be_visible()
    return code_of(page)


def join(page, code, name):
    page.goto("/")
    page.get_by_label("Have a table’s code?").fill(code.lower())
    button(page, "Join").click()
    page.get_by_label("Your name").fill(name)
    button(page, "Sit down").click()
    expect(button(page, "Start")).to_be_visible()


def tap(control):
    """A card in a fan shows only its upper left."""
    in_fan = control.evaluate("(control) => !!control.closest('.fan')")
    control.click(position={"x": 23, "y": 24} if in_fan else None)


def by_keyboard(control):
    """Tab to a control and press Enter, as someone with no mouse would."""
    expect(control).to_be_enabled()
    target = control.element_handle()
    for _ in range(90):
        if target.evaluate("(element) => element === document.activeElement"):
            return control.page.keyboard.press("Enter")
        control.page.keyboard.press("Tab")
    raise AssertionError(f"{control} cannot be reached with Tab")


def card_name(card):
    return "joker" if card == JOKER else f"{rank_name(card[0])} of {SUIT_NAMES[card[1]]}"


def pick(page, ranks, press=tap):
    """One more card of each of these ranks, from a fan or a stack."""
    for rank in ranks.split():
        press(page.locator(f'.fan [data-rank="{rank}"]:is(button.deep, [aria-pressed="false"])').first)


def pile(page):
    return button(page, "Pile of")


def agree(page, press):
    if (confirmation := page.locator(".overlay .danger")).count():
        press(confirmation)


def number_shown(page):
    return int(page.locator(".frame").get_attribute("data-number"))


def make_a_move(page, press=tap):
    before, game = number_shown(page), page.locator("#app").get_attribute("data-game")
    verb, *words = page.evaluate(HINT).split()
    import_module(f"tests.games.{GAMES[game].folder}.controls").make_move(page, verb, words, press)
    agree(page, press)
    page.wait_for_function(MOVED_ON, arg=before)


def lift_cover(page, name="", press=tap):
    press(button(page.locator(".cover"), f"I’m {name}"))
    press(button(page, "Show my cards"))


def play_until(pages, done, press=tap):
    """Do whatever each page asks for, in turn."""
    idle = 0
    for page in cycle(pages):
        wanted = page.evaluate("(asks) => asks.find((selector) => document.querySelector(selector))", ASKS)
        # Asked second, so that an update in between cannot slip a move past it.
        if done():
            return
        if wanted == MY_TURN:
            make_a_move(page, press)
        elif wanted == COVER:
            lift_cover(page, press=press)
        elif wanted:
            press(page.locator(wanted))
        idle = 0 if wanted else idle + 1
        assert idle < 3_000, "nobody has a move to make"
        page.wait_for_timeout(10 if idle else 0)


def play_to_the_end(pages, press=tap):
    play_until(pages, lambda: all(page.locator(".frame.over").count() for page in pages), press)


def seat_together(visitor, game, names=("Ann", "Ben"), rules=None, seats=None):
    """A started game with a browser for each name, and bots in any other seats."""
    pages = [visitor() for _ in names]
    code = open_lobby(pages[0], game, names[0], rules)
    for page, name in zip(pages[1:], names[1:], strict=True):
        join(page, code, name)
    for count in range(pages[0].locator(".seats li").count(), seats or 0):
        button(pages[0], "Add a seat").click()
        expect(pages[0].locator(".seats li")).to_have_count(count + 1)
    for seat in range(pages[0].locator(".seats li").count(), seats or 99, -1):
        button(pages[0], f"Change seat {seat}").click()
        button(pages[0], "Remove this seat").click()
    button(pages[0], "Start").click()
    for page in pages:
        expect(page.locator(".frame.playing")).to_be_visible()
    return pages


def start_lesson(page, game, rules=None):
    page.goto(f"/play/{game}")
    page.get_by_label("Your name").fill("Ann")
    if rules:
        page.get_by_label(rules, exact=True).check()
    button(page, "Learn it").click()
    expect(page.locator(".marked")).to_be_visible()
    return page


def follow_marks(page, until=None):
    """Tap what is marked, up to a step or the lesson's end. Returns the steps that were seen."""
    seen = {}
    while True:
        page.locator(".marked, .frame.over").first.wait_for()
        step, verb = page.evaluate(NEXT_MARK)
        if step:
            seen[step] = None
        if verb == "stop" or step.startswith(f"Step {until} "):
            return list(seen)
        before = number_shown(page)
        tap(page.locator(".marked").first)
        if verb == "send":
            page.wait_for_function(MOVED_ON, arg=before)
        elif verb == "hint":
            expect(page.locator(".note.hint")).not_to_contain_text("Thinking")


def open_pad(page, game, names, rules=None):
    page.goto(f"/score/{game}")
    for seat, name in enumerate(names, 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    if rules:
        page.get_by_label(rules, exact=True).check()
    button(page, "Start the scorepad").click()
    button(page, names[0]).click()
    expect(page.locator(".frame.playing")).to_be_visible()


def from_menu(page, *names):
    """Open the menu, and tap these in turn."""
    button(page, "Menu").click()
    for name in names:
        button(page.get_by_role("dialog"), name).first.click()
