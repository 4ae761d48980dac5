"""Starts Chromium with a fixed set of fonts. Run as a module, it installs Chromium if there is none."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support import debian

# A plain-HTTP name that is not localhost, so that pages get none of a secure context's features.
HOST = "gamenight.test"
FONT_CONFIG = Path(__file__).with_name("fonts.conf")
FONT_FOLDER = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts")


def find(playwright):
    names = ("chromium", "chromium-browser", "google-chrome")
    places = [os.environ.get("CHROMIUM"), *map(shutil.which, names), playwright.chromium.executable_path]
    return next((place for place in places if place and Path(place).exists()), None)


def launch_options(playwright):
    """A browser that reaches only this computer and sees only the fonts in fonts.conf."""
    executable = find(playwright)
    assert executable, "No Chromium was found. Run `make test`, or set CHROMIUM to its path."
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return {
        "executable_path": executable,
        # A service worker needs HTTPS, and the tests sign their own certificates.
        "args": [rules, "--no-proxy-server", "--disable-gpu", "--ignore-certificate-errors"],
        # fonts.conf finds its folder under XDG_DATA_HOME, as a fontconfig file can read no other variable.
        "env": os.environ | {"FONTCONFIG_FILE": str(FONT_CONFIG), "XDG_DATA_HOME": str(FONT_FOLDER)},
    }


def launch(playwright):
    return playwright.chromium.launch(**launch_options(playwright))


def install():
    with sync_playwright() as playwright:
        if find(playwright):
            return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode == 0:
        return
    if not shutil.which("apt-get"):
        sys.exit("Install Chromium with the system's package manager, or set CHROMIUM to its path.")
    debian.install("chromium")


if __name__ == "__main__":
    install()
