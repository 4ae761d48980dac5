"""A move of Bid, made with the page's controls."""

from tests.support.browser.playing import button, card_name


def make_move(page, verb, words, press):
    press(button(page, f"{words[0]} trick" if verb == "bid" else card_name(words[0])))
    press(button(page, "Bid " if verb == "bid" else "Play the"))
