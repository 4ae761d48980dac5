"""The simplest legal move in each game, for driving a table through its routes."""

from typing import Any


def plain_move(game: str, view: dict[str, Any]) -> str:
    """`view` is the JSON that the seat on turn was sent."""
    if game == "farkle":
        if view["phase"] == "keep":
            return "keep " + " ".join(map(str, max(view["choices"], key=lambda keep: keep["points"])["dice"]))
        return "bank" if view["phase"] == "decide" else "roll"
    if game == "bid":
        return f"bid {int(view['barred'] == 0)}" if view["phase"] == "bid" else f"play {view['playable'][0]}"
    return "draw" if view["phase"] == "draw" else f"discard {view['hand'][0]}"
