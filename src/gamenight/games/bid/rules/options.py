from typing import ClassVar, Literal

from gamenight.engine.cards import DECK
from gamenight.engine.errors import Refused
from gamenight.engine.options import Options, option

ROTATION = ("S", "H", "D", "C", None)


class BidOptions(Options):
    table_sizes: ClassVar[range] = range(2, 9)

    max_cards: int | None = option(
        None,
        "Cards in the largest deal",
        "Left empty, it is 10, or as many as go around at a large table.",
        ge=1,
        le=26,
    )
    start_low: bool = option(
        False, "Start with one card", "The deals grow from one card to the largest, instead of shrinking."
    )
    down_and_up: bool = option(
        False, "There and back", "The deals turn around and go back to the size that they began with."
    )
    trump: Literal["turned", "spades", "rotating"] = option(
        "turned",
        "Trump",
        "How each round's trump is chosen.",
        choices={
            "turned": "The suit of a turned card",
            "spades": "Always spades",
            "rotating": "Spades, hearts, diamonds, clubs and no trump, in turn",
        },
    )
    dealer_restriction: Literal["always", "never", "not_one_card"] = option(
        "always",
        "The dealer's restriction",
        "When the dealer may not bring the total of bids to the number of tricks.",
        choices={"always": "Every round", "never": "Never", "not_one_card": "Not in the one-card round"},
    )
    bonus: int = option(
        10, "Bonus for a made bid", "Scored on top of the points for its tricks.", ge=0, le=100
    )
    made_trick_points: int = option(
        1, "Points a trick when the bid is made", "What each trick adds to the bonus.", ge=0, le=100
    )
    missed_trick_points: int = option(
        0, "Points a trick when the bid is missed", "What each trick taken is worth then.", ge=0, le=10
    )
    miss_penalty: int = option(
        0,
        "Cost of each trick over or under",
        "What a missed bid loses. Totals may fall below 0.",
        ge=0,
        le=100,
    )

    def check_table(self, players: int) -> None:
        super().check_table(players)
        if self.max_cards and self.max_cards * players > len(DECK):
            raise Refused(
                f"One deck cannot deal {self.max_cards} cards each to {players} players. "
                f"The most is {len(DECK) // players}.",
                "deal",
            )

    def schedule(self, players: int) -> tuple[int, ...]:
        """The cards dealt to each player, round by round."""
        most = self.max_cards or min(10, len(DECK) // players)
        deals = range(1, most + 1) if self.start_low else range(most, 0, -1)
        return (*deals, *(reversed(deals[:-1]) if self.down_and_up else ()))

    def set_trump(self, round_index: int) -> str | None:
        """The suit that the rules make trump. None for no trump, and where a turned card decides."""
        if self.trump == "rotating":
            return ROTATION[round_index % len(ROTATION)]
        return "S" if self.trump == "spades" else None


PRESETS = {"standard": BidOptions()}
