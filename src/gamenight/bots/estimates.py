"""The note that the coach adds where no solution or training covers the rules."""

from collections.abc import Sequence

from gamenight.engine.words import listing


def not_practiced(unmet: Sequence[str]) -> str | None:
    return f"the coach has not practiced with {listing(unmet, 'or')}" if unmet else None


def estimate_note(why: str | None) -> str:
    return f"This is an estimate: {why}." if why else ""


def with_estimate_note(text: str, why: str | None) -> str:
    return f"{text} {estimate_note(why)}".strip()
