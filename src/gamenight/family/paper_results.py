"""A game kept on paper, typed in as its result alone."""

import re
from datetime import date, datetime
from itertools import zip_longest

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from gamenight.games.errors import NotFound, Refused
from gamenight.games.game import Game
from gamenight.games.names import check_names, tidy_name
from gamenight.games.sheet import in_turn
from gamenight.games.words import listing, quoted
from gamenight.store import clock, history
from gamenight.store.people import current_name
from gamenight.store.results import Placing, Result, check_date_played, fingerprint_of
from gamenight.store.rule_sets import rule_sets_for

_SCORE = re.compile(r"-?([0-9]{1,7}|[0-9]{1,3}(,[0-9]{3}){1,2})")


class TypedResult(BaseModel):
    form: str = Field(min_length=1, max_length=32)  # the same form, sent again, replaces its result
    date: str = ""
    name: list[str] = Field(default=[], max_length=24)
    score: list[str] = Field(default=[], max_length=24)
    teams: int | None = None  # left out, the family's usual rules decide
    winner: str = ""  # of a tie: the number of a side, or "shared"


class Tied(Refused):
    """The scores do not say who won."""

    def __init__(self, sides: dict[int, str]) -> None:
        super().__init__("The top scores are tied. Choose who won.")
        self.sides = sides


def _fingerprint(game: Game, form: str) -> str:
    return f"paper {game.key} {form}"


def _date(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Refused("Choose the date of the game.") from None
    check_date_played(day)
    return day


def _name(connection: Connection, text: str) -> str:
    try:
        return current_name(connection, tidy_name(text))
    except ValueError as error:
        raise Refused(f"Every score needs a name, and {error}.") from None


def _score(names: list[str], texts: list[str]) -> int:
    """One side's score. Partners need write it only once."""
    scores = set()
    for text in filter(None, texts):
        if not _SCORE.fullmatch(plain := text.replace("−", "-")):
            raise Refused(f"{quoted(text)} is not a score. Write a whole number, like 4,350.")
        scores.add(int(plain.replace(",", "")))
    if not scores:
        raise Refused(f"Give the score for {listing(names)}.")
    if len(scores) > 1:
        raise Refused(f"{listing(names)} are partners, so they have the same score.")
    return scores.pop()


def paper_result(connection: Connection, game: Game, typed: TypedResult) -> Result:
    lines = [
        (name.strip(), score.strip()) for name, score in zip_longest(typed.name, typed.score, fillvalue="")
    ]
    lines = [line for line in lines if any(line)]
    names = [_name(connection, name) for name, _ in lines]
    check_names(names)
    game.rules().with_teams(typed.teams).options.check_pad(len(names))
    usual_sides = rule_sets_for(connection, game)[0].rules.options.sides(len(names))
    sides = in_turn(len(names), typed.teams) if typed.teams else usual_sides
    side_names = [[names[seat] for seat in seats] for seats in sides]
    scores = [
        _score(own, [lines[seat][1] for seat in seats]) for own, seats in zip(side_names, sides, strict=True)
    ]
    best = [side for side, score in enumerate(scores) if score == max(scores)]
    if len(best) > 1 and typed.winner != "shared":
        if typed.winner not in map(str, best):
            raise Tied({side: listing(side_names[side]) for side in best})
        best = [int(typed.winner)]
    side_of = {seat: side for side, seats in enumerate(sides) for seat in seats}
    return Result(
        game=game.key,
        rules_name="",
        played=datetime.combine(_date(typed.date), clock.local_now().time()),
        source="paper",
        placings=tuple(
            Placing(name, side_of[seat], scores[side_of[seat]], side_of[seat] in best)
            for seat, name in enumerate(names)
        ),
        fingerprint=_fingerprint(game, typed.form),
    )


def typed_again(connection: Connection, game: Game, key: int) -> TypedResult:
    """The form that saved this result, filled in."""
    past = history.past_game(connection, key)
    if (past.source, past.game) != ("paper", game.key):
        raise NotFound("That game was not entered as a result alone.")
    return TypedResult(
        form=str(fingerprint_of(connection, key)).removeprefix(_fingerprint(game, "")),
        date=past.played.date().isoformat(),
        name=[player.name for player in past.players],
        score=[str(player.score) for player in past.players],
        teams=len({player.side for player in past.players}),
    )
