"""Writes a contact sheet for each scene, and prints the faults of its layout."""

import re
from argparse import ArgumentParser
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests.gallery.scene import SCREENS
from tests.gallery.scenes import SCENES
from tests.gallery.studio import faults, open_studio
from tests.support.browser.chromium import launch

SHEET_WIDTH, TALLEST, GAP, CAPTION = 2_080, 780, 10, 22


def contact_sheet(shots):
    """Phones at their own size, and larger screens reduced, in rows."""
    places, x, y, bottom = [], 0, 0, 0
    for caption, image in shots:
        image.thumbnail((1_020, TALLEST), Image.Resampling.LANCZOS)
        if x + image.width > SHEET_WIDTH:
            x, y = 0, bottom + GAP
        places.append((caption, image, x, y))
        x, bottom = x + image.width + GAP, max(bottom, y + CAPTION + image.height)
    sheet = Image.new("RGB", (max(x + image.width for _, image, x, _ in places), bottom), "white")
    for caption, image, x, y in places:
        ImageDraw.Draw(sheet).text((x, y + 2), caption, "black", font_size=15)
        sheet.paste(image, (x, y + CAPTION))
    return sheet


def main():
    parser = ArgumentParser(prog="python -m tests.gallery", description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only scenes whose names match this")
    parser.add_argument("--out", type=Path, default=Path("build/gallery"))
    parser.add_argument("--screen", action="append", choices=SCREENS, help="only this screen")
    parser.add_argument(
        "--together", action="store_true", help="one sheet of all the scenes, in normal print"
    )
    asked = parser.parse_args()
    asked.out.mkdir(parents=True, exist_ok=True)
    sheets = {}
    with (
        sync_playwright() as playwright,
        TemporaryDirectory() as data,
        open_studio(launch(playwright), Path(data)) as studio,
    ):
        for scene in (scene for scene in SCENES if re.search(asked.pattern, scene.name)):
            for page, screen, size in studio.views(scene, asked.screen or SCREENS):
                for fault in faults(page, scene, screen, size):
                    print(f"{scene.name}, {screen}, {size} print: {fault}")
                if size == "normal" or not asked.together:
                    caption = scene.name if asked.together else f"{screen}, {size} print"
                    shot = Image.open(BytesIO(page.screenshot()))
                    sheets.setdefault("together" if asked.together else scene.name, []).append(
                        (caption, shot)
                    )
        print(*studio.script_errors, sep="\n")
    for name, shots in sheets.items():
        contact_sheet(shots).save(asked.out / f"{name.replace(' ', '-')}.png")
    print(f"Wrote {len(sheets)} sheets to {asked.out}.")


if __name__ == "__main__":
    main()
