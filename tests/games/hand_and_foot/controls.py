"""A move of Hand and Foot, made with the page's controls."""

from gamenight.engine.cards import JOKER
from tests.support.browser.playing import agree, button, pick, pile


def make_move(page, verb, words, press):
    if verb == "draw":
        return press(button(page, "Draw from the stock"))
    if verb == "discard":
        pick(page, words[0] if words[0] == JOKER else words[0][0], press)
        return press(pile(page))
    for index, group in enumerate(" ".join(words).split(" / ")):
        rank, *cards = group.split()
        if verb == "take" and index == 0:
            press(pile(page))
            cards = cards[2:]
        if cards:
            pick(page, " ".join(card if card == JOKER else card[0] for card in cards), press)
            meld = page.locator(f'.melds .wanted[data-rank="{rank[0]}"]')
            press(meld if meld.count() else button(page, "New meld"))
            agree(page, press)
    return press(page.locator(".actions .lay"))
