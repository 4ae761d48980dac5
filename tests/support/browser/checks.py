"""What must hold on every page."""

from axe_playwright_python.sync_playwright import Axe

SMALL_TARGETS = """() => [...document.querySelectorAll("button, a[href], select, summary, input")]
  // A link in a sentence is as tall as its line.
  .filter((element) => element.offsetParent && getComputedStyle(element).display !== "inline")
  .filter((element) => {
    const box = (element.closest("label") ?? element).getBoundingClientRect();
    return box.width < 43.5 || box.height < 43.5;
  })
  .map((element) => element.outerHTML.slice(0, 120))"""

# Only the violations come back, as axe's whole report is slow to send.
VIOLATIONS = """async (theme) => {
  document.documentElement.dataset.theme = theme;
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.map(({ id, nodes }) => [id, nodes.slice(0, 3).map(({ html }) => html.slice(0, 150))]);
}"""


def assert_fits(page):
    """No sideways scrolling, and every control is big enough for a finger."""
    # A table is redrawn for a new size in the next frame.
    page.evaluate("new Promise(requestAnimationFrame)")
    assert (
        page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth") <= 0
    ), page.url
    small = page.evaluate(SMALL_TARGETS)
    assert small == [], f"{page.url}: {small}"


def assert_accessible(page):
    assert_fits(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for theme in ("dark", "light"):
        found = page.evaluate(VIOLATIONS, theme)
        assert found == [], f"{page.url} in the {theme} theme: {found}"
