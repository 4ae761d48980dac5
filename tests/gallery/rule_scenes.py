"""The rules pages."""

from playwright.sync_api import expect

from tests.gallery.scene import Scene
from tests.support.api_clients import Pad
from tests.support.browser.playing import from_menu


def asking(question):
    def act(page):
        page.get_by_role("searchbox").fill(question)
        expect(page.locator(".answers .panel").first).to_be_visible()

    return act


def ask_in_the_panel(page):
    from_menu(page, "Rules")
    asking("two pairs")(page)


def scene(name, path, act=None):
    return Scene(f"rules, {name}", lambda studio: path, act, in_play=False, on_tv=False)


RULE_SCENES = [
    scene("index", "/rules"),
    scene("an answer", "/rules", asking("red 3")),
    scene("full", "/rules/hand-and-foot"),
    scene("quick reference", "/rules/farkle/reference"),
    scene("notes", "/rules/bid?notes=true"),
    scene("edit", "/rule-sets?game=farkle"),
    scene("editor", "/rules/hand-and-foot/edit"),
    scene("open points", "/rules/bid/readings"),
    scene("book", "/book"),
    Scene(
        "rules, in a game",
        lambda studio: Pad(studio.client, "farkle", 3).code,
        ask_in_the_panel,
        in_play=False,
        on_tv=False,
    ),
]
