from typing import ClassVar, Literal

from gamenight.games.cards import DECK
from gamenight.games.errors import Refused
from gamenight.games.options import Options, option


class BidOptions(Options):
    table_sizes: ClassVar[range] = range(2, 9)

    max_cards: int | None = option(
        None,
        "Cards in the largest deal",
        "Left empty, it is 10, or as many as go around at a large table.",
        ge=1,
        le=26,
    )
    down_and_up: bool = option(
        False, "There and back", "The deals turn around and go back to the size that they began with."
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
    missed_trick_points: int = option(
        0, "Points a trick when the bid is missed", "What each trick taken is worth then.", ge=0, le=10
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
        return (*range(most, 0, -1), *(range(2, most + 1) if self.down_and_up else ()))


PRESETS = {"standard": BidOptions()}
