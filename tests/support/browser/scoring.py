"""Keeping score through the real controls."""

import re

from playwright.sync_api import expect

from tests.support.browser.playing import button


def in_front(page):
    return page.locator(".overlay, .frame").last


def taps(page, *names):
    for name in names:
        button(in_front(page), name).last.click()


def enter(page, *names):
    """Tap these buttons, of which the last writes an entry, and wait for the entry."""
    before = page.locator(".frame").get_attribute("data-number")
    taps(page, *names)
    expect(page.locator(".frame")).not_to_have_attribute("data-number", before)


def type_in(page, points):
    taps(page, *(f"{digit}$" for digit in str(points)))


def bank(page, *turns):
    for points in turns:
        if points:
            type_in(page, points)
        enter(page, "Bank" if points else "Farkle")


def totals(page, *scores):
    expect(page.locator(".scores .total")).to_have_text([f"{score:,}" for score in scores])


def says(page, text):
    expect(page.locator(".status")).to_contain_text(text)


def podium(page):
    expect(page.locator(".frame.over")).to_be_visible()
    return [
        re.sub(r"\s+", " ", text).replace("winner ", "")
        for text in page.locator(".podium li").all_inner_texts()
    ]
