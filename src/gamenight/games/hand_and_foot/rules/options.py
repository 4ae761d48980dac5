from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from gamenight.engine.cards import DECK, JOKER, Cards
from gamenight.engine.errors import Refused
from gamenight.engine.options import Options, option
from gamenight.engine.sheet import Sides, in_turn
from gamenight.engine.words import count


class HandAndFootOptions(Options):
    table_sizes: ClassVar[range] = range(2, 9)

    decks: int | None = option(
        None, "Decks", "Each has 54 cards. Left empty, it is one more than there are players.", ge=1, le=12
    )
    hand_size: int = option(11, "Cards in the Hand", "Dealt to each player to start with.", ge=3, le=25)
    foot_size: int = option(11, "Cards in the Foot", "Dealt to each player face down.", ge=3, le=25)
    draw: int = option(2, "Cards drawn", "From the stock, to open a turn.", ge=1, le=5)
    minimums: tuple[Annotated[int, Field(ge=0, le=500, strict=True)], ...] = option(
        (60, 90, 120, 150),
        "Each round's opening minimum",
        "What a team's first laying-down must be worth. The game has one round for each number.",
        min_length=1,
        max_length=10,
        strict=False,
    )
    clean_books: int = option(1, "Clean books to go out", "Books with no wild.", ge=0, le=7)
    dirty_books: int = option(2, "Dirty books to go out", "Books with a wild.", ge=0, le=7)
    wild_books: int = option(
        0, "Wild books to go out", "Books of seven wilds. They need a bonus.", ge=0, le=7
    )
    most_wilds: int | None = option(
        None,
        "Most wilds in a meld",
        "There are never more wilds than naturals. Left empty, that is the only limit.",
        if_empty="Half of the meld",
        ge=1,
        le=3,
    )
    clean_bonus: int = option(500, "Clean book bonus", "For each clean book.", ge=0, le=5_000)
    dirty_bonus: int = option(300, "Dirty book bonus", "For each dirty book.", ge=0, le=5_000)
    wild_book: int = option(
        0,
        "Wild book bonus",
        "Wilds may make a meld of their own, and seven are a wild book. 0 means that they may not.",
        ge=0,
        le=5_000,
    )
    sevens_book: int = option(
        0,
        "Bonus for a clean book of 7s",
        "In place of the clean book bonus. 0 means that 7s are like any other rank.",
        ge=0,
        le=5_000,
    )
    going_out_bonus: int = option(100, "Going-out bonus", "For the team that ends the round.", ge=0, le=5_000)
    red_three: int = option(
        -500,
        "A red 3",
        "Negative for a penalty, positive for a bonus. One caught in an unopened Foot always counts against.",
        ge=-1_000,
        le=1_000,
    )
    red_three_only_if_caught: bool = option(
        False, "Red 3s count only when caught", "Only those in a Foot that was never picked up count."
    )
    black_three: int = option(
        0, "Cost of a black 3", "For each one left in a Hand or a Foot.", ge=0, le=1_000
    )
    turned_card: bool = option(
        False,
        "A turned card starts the pile",
        "A wild or a red 3 goes under the stock, and the next is turned.",
    )
    pile_taken: Literal["whole", "top_seven"] = option(
        "whole",
        "How much of the pile is taken",
        "What a player gets for taking the pile.",
        choices={"whole": "The whole pile", "top_seven": "Its top seven cards"},
    )
    take_with_wild: bool = option(
        False, "Take with a natural and a wild", "That is enough for a pile that is not frozen."
    )
    take_onto_meld: bool = option(
        False,
        "Take onto an open meld",
        "A pile that is not frozen needs no pair if its top card joins a meld.",
    )
    add_to_books: bool = option(
        False,
        "Naturals may be added to books",
        "One or two naturals with no open meld to join go on the book.",
    )
    in_their_foot: Literal["team", "table"] = option(
        "team",
        "Who must be in their Foot",
        "Before anyone may go out.",
        choices={"team": "Everyone on that team", "table": "Everyone at the table"},
    )
    out_without_discard: bool = option(
        False, "Go out without a discard", "The last cards of a Foot may be melded, if the team may go out."
    )
    reshuffle: bool = option(
        False,
        "Reshuffle the pile",
        "When the stock runs out, all of the pile but its top card makes a new one.",
    )
    six_as_pairs: bool = option(
        False, "Six play as three pairs", "Partners sit opposite. Otherwise six play as two teams of three."
    )
    teams: int | None = option(
        None,
        "Number of teams",
        "Seats join the teams in turn, so sizes may differ. Left empty, the number of players decides.",
        ge=2,
        le=8,
    )

    @model_validator(mode="after")
    def _wild_books_can_be_made(self) -> Self:
        if self.wild_books and not self.wild_book:
            raise ValueError("Going out cannot need a wild book unless the wild book bonus is above 0")
        return self

    @model_validator(mode="after")
    def _can_be_dealt(self) -> Self:
        try:
            self.check_table(self.teams or self.table_sizes[0])
        except Refused as refusal:
            raise ValueError(refusal.reason) from None
        return self

    def check_table(self, players: int) -> None:
        super().check_table(players)
        if self.teams and players < self.teams:
            raise Refused(f"{players} players are too few for {self.teams} teams.", "table")
        # Everyone must get at least one draw.
        needed, cards = players * (self.hand_size + self.foot_size + self.draw), len(self.full_decks(players))
        if needed > cards:
            raise Refused(
                f"Too few cards to deal: {players} players need {needed}, "
                f"and {count(self.deck_count(players), 'deck')} would give {cards}.",
                "table",
            )

    def deck_count(self, players: int) -> int:
        return self.decks or players + 1

    def full_decks(self, players: int) -> Cards:
        return (*DECK, JOKER, JOKER) * self.deck_count(players)

    def team_counts(self, players: int) -> range:
        return range(2, players + 1)

    def sides(self, players: int) -> Sides:
        usual = {4: 2, 6: 3 if self.six_as_pairs else 2, 8: 4}.get(players, players)
        return in_turn(players, min(self.teams or usual, players))


PRESETS = {"house": HandAndFootOptions()}
