"""The simplest legal move and scorepad entry in each game, for playing through the routes."""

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


def plain_entry(pad: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The slot that a scorepad wants next and a value for it, from the scorepad's JSON."""
    view = pad["view"]
    if pad["game"] == "farkle":
        slot = max(map(int, filter(str.isdecimal, pad["versions"])), default=-1) + 1
        return str(slot), {"seat": view["turn"], "points": 500}
    index, now = len(view["rounds"]) - 1, view["rounds"][-1]
    if pad["game"] == "hand-and-foot":
        return f"{index}.{now.index(None) if None in now else 0}", {"left": 50}
    if now["turn"] is None:
        return f"{index}.tricks", {"taken": [now["cards"]] + [0] * (len(now["bids"]) - 1)}
    return f"{index}.{now['turn']}", {"bid": int(now["barred"] == 0)}
