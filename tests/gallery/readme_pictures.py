"""Writes the README's two pictures from scenes of the gallery."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.gallery.scenes import SCENES
from tests.gallery.studio import open_studio
from tests.support.browser.chromium import launch

FOLDER = Path(__file__).parents[2] / "docs" / "screenshots"
PHONES = ("farkle 2 longest turn", "hand-and-foot 4 crowded", "bid 5 trick", "pad farkle six stakes")
GAP = 16


def picture(studio, name, screen):
    [scene] = (scene for scene in SCENES if scene.name == name)
    shots = {size: page.screenshot() for page, _, size in studio.views(scene, [screen])}
    return Image.open(BytesIO(shots["normal"]))


if __name__ == "__main__":
    with (
        sync_playwright() as playwright,
        TemporaryDirectory() as data,
        open_studio(launch(playwright), Path(data)) as studio,
    ):
        phones = [picture(studio, name, "phone") for name in PHONES]
        tv = picture(studio, "hand-and-foot 4 crowded", "TV")
    step = phones[0].width + GAP
    row = Image.new("RGB", (step * len(phones) - GAP, phones[0].height), "white")
    for at, phone in enumerate(phones):
        row.paste(phone, (at * step, 0))
    row.save(FOLDER / "phones.png", optimize=True)
    tv.resize((1_280, 720), Image.Resampling.LANCZOS).save(FOLDER / "screen.png", optimize=True)
