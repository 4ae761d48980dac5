"""The plays in an export from the BG Stats app."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import date
from math import prod
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from gamenight.engine.errors import Refused, first_fault
from gamenight.engine.names import spelling_of
from gamenight.engine.sheet import LARGEST_SCORE
from gamenight.engine.words import quoted
from gamenight.imports.cells import is_score, read_label, read_names, read_score
from gamenight.imports.dates import DateReader
from gamenight.imports.faults import Place
from gamenight.imports.limits import MOST_ROWS, too_many
from gamenight.imports.report import Report
from gamenight.imports.score_row import ScoreRow
from gamenight.imports.titles import game_titled

T = TypeVar("T")
Items = Annotated[list[T], Field(fail_fast=True)]

_SUM = re.compile(r"[-+]?\d{1,9}([-+*]\d{1,9}){0,200}")


class _Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, str_strip_whitespace=True)


class _Named(_Model):
    id: int
    name: str | None = None
    is_anonymous: bool | None = None


class _Score(_Model):
    player_ref_id: int
    score: str | None = None
    winner: bool | None = None
    team: str | None = None


class _Play(_Model):
    play_date: str
    game_ref_id: int
    player_scores: Items[_Score] = []
    ignored: bool | None = None
    uses_teams: bool | None = None


class _Export(_Model):
    plays: Items[_Play]
    players: Items[_Named]
    games: Items[_Named]


def read_bg_stats(text: str, today: date, report: Report) -> list[ScoreRow]:
    """Nobody edits this file by hand, so a play that cannot be used is passed over and not refused."""
    export, rows, dates = _parsed(text), [], DateReader(today)
    if sum(len(play.player_scores) or 1 for play in export.plays) > MOST_ROWS:
        raise too_many(MOST_ROWS, "scores")
    players = {player.id: player for player in export.players}
    titles = {game.id: game.name for game in export.games}
    report.unit = "play"
    for number, play in enumerate(export.plays, 1):
        place, title = Place(0, number, "play"), titles.get(play.game_ref_id) or "No name"
        if (game := game_titled(title)) is None:
            report.other_games[title] += 1
        elif play.ignored:
            report.pass_over(place, "marked to be ignored in statistics")
        elif not any(one.score for one in play.player_scores):
            report.pass_over(place, "with no scores")
        else:
            try:
                rows += _rows(play, place, game, players, dates)
            except ValueError as error:
                report.left_out(place, f"{error}.")
    return rows


def _parsed(text: str) -> _Export:
    try:
        return _Export.model_validate_json(text)
    except ValidationError as error:
        if '"moves"' in text and '"plays"' not in text:
            raise Refused("That is the record of one game. Choose it under “A game’s record”.") from None
        raise Refused(f"That file cannot be read as an export from BG Stats. {first_fault(error)}") from None


def _checked(what: str, text: str | None, read: Callable[[str], T]) -> T:
    if not text:
        raise ValueError(f"A {what} is missing")
    try:
        return read(text)
    except ValueError as error:
        raise ValueError(f"The {what} {quoted(text)} {error}") from None


def _rows(
    play: _Play, place: Place, game: str, players: dict[int, _Named], dates: DateReader
) -> list[ScoreRow]:
    rows, seen, played = [], Counter[str](), _checked("date", play.play_date, dates.read)
    for one in play.player_scores:
        player = players.get(one.player_ref_id) or _Named(id=one.player_ref_id)
        name, doubt = player.name or "", "It has an anonymous player." * bool(player.is_anonymous)
        # The app's one anonymous player can take several seats.
        seen[spelling_of(name)] += 1
        if name and seen[spelling_of(name)] > 1:
            doubt = doubt or f"Two players are called {name}."
            name = f"{name} {seen[spelling_of(name)]}"
        names = _checked("player’s name", name, read_names)
        rows.append(
            ScoreRow(
                place=place,
                date_text=play.play_date,
                dates=played,
                game=game,
                player=name if names[1:] else names[0],
                names=names,
                score=_checked("score", one.score, _read_sum) if one.score else None,
                whole_line=True,
                number=str(place.line),
                team="" if play.uses_teams is False else read_label(one.team or ""),
                winner="yes" * bool(one.winner),
                doubt=doubt,
            )
        )
    return rows


def _read_sum(text: str) -> int:
    """The app keeps a score as it was typed, such as 7000+300."""
    plain = "".join(text.split()).replace("−", "-").replace("×", "*").replace("x", "*").rstrip("+")
    if is_score(text) or not _SUM.fullmatch(plain):
        return read_score(text, comma_separated=False)
    total = sum(prod(map(int, term.split("*"))) for term in re.findall(r"[-+]?[\d*]+", plain))
    if abs(total) > LARGEST_SCORE:
        raise ValueError("is too large to be a score")
    return total
