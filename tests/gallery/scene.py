"""What a scene is, and the screens that it is drawn on."""

from collections.abc import Callable
from dataclasses import dataclass

SCREENS = {
    "phone": (360, 640),
    "usual phone": (390, 780),
    "phone on its side": (640, 360),
    "tablet": (768, 1024),
    "tablet on its side": (1024, 768),
    "laptop": (1366, 768),
    "TV": (1920, 1080),
}
PRINTS = ("normal", "large")
# Twelve letters is the longest that must show whole.
NAMES = ("Grandma Anne", "Uncle Warren", "Margaret", "Christabella", "Ben", "Jennifer", "Maximilian", "Katie")
LONG_NAMES = ("W" * 40, "Great-Great-Aunt Wilhelmina Montgomery", 'Zoë "Z" O\'Neil 🎲', "سارة", *NAMES[:4])


@dataclass(frozen=True)
class Scene:
    name: str
    # Takes a `Studio` and sets its server up. Returns a table's code, or the path of any other page.
    set_up: Callable
    # Takes a player's page, and taps whatever the scene needs.
    act: Callable | None = None
    # Play must need no scrolling in normal print. A result or a form may.
    in_play: bool = True
    on_tv: bool = True
