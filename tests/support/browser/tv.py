"""A shared screen that notes the moments which it makes."""

from playwright.sync_api import expect

TV = {"width": 1920, "height": 1080}


def tv_for(visitor, page):
    screen = visitor(viewport=TV)
    screen.goto(f"{page.url}/screen")
    expect(screen.locator(".frame.playing")).to_be_visible()
    screen.evaluate(
        """() => {
          window.moments = new Set();
          const note = () => moments.add(document.querySelector(".moment b")?.textContent);
          new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
        }"""
    )
    return screen


def moments(screen):
    return screen.evaluate("[...moments].filter(Boolean)")
