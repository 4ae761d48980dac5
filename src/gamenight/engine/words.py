"""Small pieces of English that refusals, narration, advice and the rulebook share."""

from collections.abc import Iterable
from datetime import date


def count(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def number_text(number: float) -> str:
    """Whole, and with a true minus sign, since a hyphen after a name reads as a dash."""
    return f"{round(number):,}".replace("-", "−")


def listing(items: Iterable[object], conjunction: str = "and") -> str:
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def day(when: date) -> str:
    return f"{when:%b} {when.day}, {when.year}"


def quoted(text: str) -> str:
    """Someone's own text, cut short and made printable, to be shown back to them."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:40])
    return f"“{shown}{'…' if len(text) > 40 else ''}”"


def named(*seats: int, you: int | None = None) -> str:
    """Stands in an event's text for the names of these seats, which the rules do not know."""
    return listing(["You"] * (you in seats) + [f"{{{seat}}}" for seat in seats if seat != you])


def percent(share: float, decimals: int = 0) -> str:
    return f"{share:.{decimals}%}"


def chance_words(chance: float, decimals: int = 0) -> str:
    """For a computed chance: only a true 0 or 1 reads as 0% or 100%."""
    least = 0.01 / 10**decimals
    if 0 < chance < least / 2:
        return f"under {percent(least, decimals)}"
    if 1 - least / 2 <= chance < 1:
        return f"over {percent(1 - least, decimals)}"
    return percent(chance, decimals)


def sampled_chance_words(chance: float, prefix: str = "") -> str:
    """For a chance found by sampling, which cannot show certainty. `prefix` goes before a plain figure."""
    if chance > 0.99:
        return "over 99%"
    return "under 1%" if chance < 0.01 else prefix + percent(chance)


def chance_pair_words(better: float, worse: float) -> tuple[str, str]:
    """Two computed chances, with a decimal place if it takes one to tell them apart."""
    alike = chance_words(better) == chance_words(worse)
    decimals = int(alike and chance_words(better, 1) != chance_words(worse, 1))
    return chance_words(better, decimals), chance_words(worse, decimals)
