"""The readings of a rule set, laid out for a family to agree to or change."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from gamenight.engine.errors import Refused
from gamenight.engine.game import Rules
from gamenight.engine.registry import rulebook_for
from gamenight.engine.rulebook import Bullet
from gamenight.house_rules.documents import write_document
from gamenight.house_rules.option_words import options_of


@dataclass(frozen=True)
class Way:
    """One way to read a point."""

    text: str
    rules: Rules


@dataclass(frozen=True)
class Point:
    key: str
    title: str
    heading: str  # the key for a note beside it
    option: str | None
    takes_any_number: bool
    is_settled: bool
    value: str  # the key of the way that is played now
    ways: dict[str, Way]  # by the option's value as a form holds it

    @property
    def state(self) -> str:
        """Differs once someone has agreed to this reading or changed it."""
        return f"{'settled' if self.is_settled else 'open'}:{self.value}"


def _other_ways(rules: Rules, key: str) -> dict[str, Way]:
    reading, ways = rulebook_for(rules.game).readings[key], {}
    if reading.option:
        for value in reading.values:
            # Another option can rule a value out, as a large Hand does a few decks.
            with suppress(Refused):
                changed = rules.game.rules(rules.spec() | {reading.option: value})
                text = next(one.text for one in write_document(changed, "").bullets if one.reading == key)
                ways[options_of(rules.game)[reading.option].typed(value)] = Way(text, changed)
    return ways


def _point(rules: Rules, heading: str, key: str, bullet: Bullet) -> Point:
    reading = rulebook_for(rules.game).readings[key]
    option = options_of(rules.game)[reading.option] if reading.option else None
    value = option.typed(rules.resolved()[option.name]) if option else ""
    others = {typed: way for typed, way in _other_ways(rules, key).items() if way.text != bullet.text}
    return Point(
        key=key,
        title=reading.title,
        heading=heading,
        option=reading.option,
        takes_any_number=option is not None and option.kind == "number",
        is_settled=not bullet.is_marked,
        value=value,
        ways={value: Way(bullet.text, rules)} | others,
    )


def points_to_settle(rules: Rules, agreed: Collection[str]) -> dict[str, Point]:
    """In the order of the full rules."""
    return {
        bullet.reading: _point(rules, section.heading, bullet.reading, bullet)
        for section in write_document(rules, "", agreed=agreed).sections
        for bullet in section.bullets
        if bullet.reading
    }
