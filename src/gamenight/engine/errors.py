"""Refusals. Each carries a reason in a player's words."""

from pydantic import ValidationError


class Refused(Exception):
    """Something a person asked for cannot be done. `rule` names the rulebook section that says so."""

    def __init__(self, reason: str, rule: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.rule = rule


class IllegalMove(Refused):
    """A move or a scorepad entry that is unreadable or against the rules."""


class DoubtfulEntry(IllegalMove):
    """A scorepad entry that cannot be right by these rules, but that the family may insist on."""


class NotFound(Refused):
    """There is no such game, table, person or rule set."""


class BadRecord(Refused):
    """A record that cannot be replayed. `at` is the index of the move at fault, if one is."""

    def __init__(self, reason: str, at: int | None = None) -> None:
        super().__init__(reason)
        self.at = at


class BadName(ValueError):
    """Its words say what it is about, so a player is not shown the name of the field."""


def first_fault(error: ValidationError) -> str:
    """The first complaint of a validation, with the field that it is about."""
    fault = error.errors(include_url=False, include_input=False)[0]
    field = ".".join(str(part) for part in fault["loc"])[:60].encode(errors="replace").decode()
    message = fault["msg"].removeprefix("Value error, ").rstrip(".")
    if fault["type"] == "extra_forbidden":
        return f"There is no “{field}” here."
    if isinstance(fault.get("ctx", {}).get("error"), BadName) and all(
        isinstance(part, str) for part in fault["loc"]
    ):
        return f"{message.capitalize()}."
    return f"{field}: {message}." if field else f"{message}."


class NotYours(Refused):
    """It is not the caller's seat or turn, or not theirs to see."""


class Stale(Refused):
    """The table has moved on since the caller last saw it."""


class Busy(Refused):
    """A limit on tables, connections or thinking has been reached."""


class Damaged(Refused):
    """A table's stored log cannot be replayed."""
