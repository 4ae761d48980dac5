"""A move of Farkle, made with the page's controls."""

import re

from tests.support.browser.playing import button


def make_move(page, verb, words, press):
    if verb != "keep":
        return press(
            button(page, {"roll": "(Roll|Start fresh)", "bank": "Bank", "stakes": "Take stakes"}[verb])
        )
    for face in words:
        press(button(page, f"Die {face}", pressed=False).first)
    bank = button(page, "Bank")
    worth = bank.is_enabled() and int(re.sub(r"\D", "", bank.inner_text()))
    return press(bank if worth >= 350 else button(page, "Roll"))
