"""Keeping score through the real controls."""

from playwright.sync_api import expect

from tests.support.browser.playing import button

PLACES = """(places) => places.map((place) =>
  [...place.querySelectorAll("h2, .who, :scope > b")].map((part) => part.textContent).join(" "))"""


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


def shows(page, side, text):
    """The sheet on the table has this in a side's column."""
    expect(page.locator(".scores li").nth(side)).to_contain_text(text)


def says(page, text):
    expect(page.locator(".status")).to_contain_text(text)


def podium(page):
    """Each line of the result, such as "Ann wins! 10,000" and then "Ben 1,400"."""
    expect(page.locator(".frame.over")).to_be_visible()
    return page.locator(".podium li").evaluate_all(PLACES)
