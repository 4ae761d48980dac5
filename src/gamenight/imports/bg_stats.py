"""The plays in an export from the BG Stats app."""

import re
from collections import Counter
from datetime import date
from functools import partial
from math import prod
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from gamenight.engine.errors import Refused, first_fault
from gamenight.engine.names import spelling_of
from gamenight.engine.sheet import LARGEST_SCORE
from gamenight.imports.cells import checked, game_titled, read_label, read_names, read_score, score_in
from gamenight.imports.dates import read_date
from gamenight.imports.grouping import Rows, ScoreRow
from gamenight.imports.limits import MOST_ROWS, too_many
from gamenight.imports.reading import Place, Reading

T = TypeVar("T")
Items = Annotated[list[T], Field(fail_fast=True)]

_SUM = re.compile(r"[-+]?\d{1,9}([-+*]\d{1,9}){0,200}")


class _Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, str_strip_whitespace=True)


class _Named(_Model):
    id: int
    name: str | None = None
    is_anonymous: bool | None = None
    highest_wins: bool | None = None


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
    manual_winner: bool | None = None


class _Export(_Model):
    plays: Items[_Play]
    players: Items[_Named]
    games: Items[_Named]


def read_bg_stats(text: str, reading: Reading) -> Rows:
    """Nobody edits this file by hand, so a play that cannot be used is passed over and not refused."""
    export, rows = _parsed(text), []
    if sum(len(play.player_scores) or 1 for play in export.plays) > MOST_ROWS:
        raise too_many(MOST_ROWS, "scores")
    players, games = ({one.id: one for one in named} for named in (export.players, export.games))
    reading.unit, reading.layout = "play", "BG Stats"
    for number, play in enumerate(export.plays, 1):
        place, about = Place(0, number, "play"), games.get(play.game_ref_id) or _Named(id=0)
        by_hand = play.manual_winner or about.highest_wins is False
        if (game := game_titled(about.name or "")) is None:
            reading.other_games[about.name or "No name"] += 1
        elif play.ignored:
            reading.pass_over(place, "marked to be ignored in statistics")
        elif not any(one.score for one in play.player_scores):
            reading.pass_over(place, "with no scores")
        elif by_hand and not any(one.winner for one in play.player_scores) and _leaves_out(place, reading):
            reading.pass_over(place, "with no winner")
        else:
            try:
                rows += _rows(play, place, game, players, reading.today)
            except ValueError as error:
                reading.unusable.append((place, f"{error}."))
    return rows


def _leaves_out(place: Place, reading: Reading) -> bool:
    text = (
        f"In {place}, the scores do not decide the winner, and nobody is marked. What about plays like that?"
    )
    return reading.ask("unmarked", text, {"skip": "Leave them out", "top": "The top score wins"}) == "skip"


def _parsed(text: str) -> _Export:
    try:
        return _Export.model_validate_json(text)
    except ValidationError as error:
        if '"moves"' in text and '"plays"' not in text:
            raise Refused("That is the record of one game. Choose it under “A game’s record”.") from None
        raise Refused(f"That file cannot be read as an export from BG Stats. {first_fault(error)}") from None


def _rows(play: _Play, place: Place, game: str, players: dict[int, _Named], today: date) -> Rows:
    rows, seen = [], Counter[str]()
    played = checked("date", play.play_date, partial(read_date, today=today))
    for one in play.player_scores:
        player = players.get(one.player_ref_id) or _Named(id=one.player_ref_id)
        name, doubt = player.name or "", "It has an anonymous player." * bool(player.is_anonymous)
        # The app's one anonymous player can take several seats.
        seen[spelling_of(name)] += 1
        if name and seen[spelling_of(name)] > 1:
            doubt = doubt or f"Two players are called {name}."
            name = f"{name} {seen[spelling_of(name)]}"
        names = checked("player’s name", name, read_names)
        rows.append(
            ScoreRow(
                place=place,
                date_text=play.play_date,
                dates=played,
                game=game,
                player=name if names[1:] else names[0],
                names=names,
                score=checked("score", one.score, _read_sum) if one.score else None,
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
    if score_in(text) is not None or not _SUM.fullmatch(plain):
        return read_score(text, comma_separated=False)
    total = sum(prod(map(int, term.split("*"))) for term in re.findall(r"[-+]?[\d*]+", plain))
    if abs(total) > LARGEST_SCORE:
        raise ValueError("is too large to be a score")
    return total
