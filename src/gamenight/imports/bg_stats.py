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
from gamenight.engine.registry import GAMES
from gamenight.imports.cells import checked, game_titled, read_label, read_names, read_score, score_in
from gamenight.imports.dates import read_date
from gamenight.imports.grid import Place
from gamenight.imports.grouping import Rows, ScoreRow
from gamenight.imports.limits import MOST_ROWS, too_many
from gamenight.imports.reading import Reading

T = TypeVar("T")
Items = Annotated[list[T], Field(fail_fast=True)]

_SUM = re.compile(r"[-+]?\d{1,9}([-+*]\d{1,9}){0,200}")


class _Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, str_strip_whitespace=True)


class _Named(_Model):
    id: int
    name: str | None = None
    highest_wins: bool | None = None
    cooperative: bool | None = None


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
    try:
        export, rows = _Export.model_validate_json(text), []
    except ValidationError as error:
        if '"moves"' in text and '"plays"' not in text:
            raise Refused("That is the record of one game. Choose it under “A game’s record”.") from None
        raise Refused(f"That file cannot be read as an export from BG Stats. {first_fault(error)}") from None
    if sum(len(play.player_scores) or 1 for play in export.plays) > MOST_ROWS:
        raise too_many(MOST_ROWS, "scores")
    players, games = {one.id: one.name for one in export.players}, {one.id: one for one in export.games}
    reading.layout = "BG Stats"
    for number, play in enumerate(export.plays, 1):
        place, about = Place(0, number, "play"), games.get(play.game_ref_id) or _Named(id=0)
        title, said = about.name or "No name", None if about.highest_wins is None else not about.highest_wins
        game = reading.titles.get(spelling_of(title)) or game_titled(title)
        if game not in GAMES and not reading.keeps_other("play", title):
            continue
        by_hand = play.manual_winner or about.cooperative or (said and game in GAMES)
        if play.ignored:
            reading.pass_over("play", "marked to be ignored in statistics", place)
        elif not any(one.score for one in play.player_scores):
            reading.pass_over("play", "with no scores", place)
        elif by_hand and not any(one.winner for one in play.player_scores) and _leaves_out(place, reading):
            reading.pass_over("play", "with no winner", place)
        else:
            try:
                game = game or reading.other_game(title)
                rows += _rows(play, place, game, reading.lowest_wins(game, said), players, reading.today)
            except ValueError as error:
                reading.pass_over("play", f"with a fault ({error})", place)
    return rows


def _leaves_out(place: Place, reading: Reading) -> bool:
    text = f"In {place}, the scores do not decide the winner, and nobody is marked. What about such plays?"
    return reading.ask("unmarked", text, {"skip": "Leave them out", "top": "The top score wins"}) == "skip"


def _rows(
    play: _Play, place: Place, game: str, lowest: bool, players: dict[int, str | None], today: date
) -> Rows:
    rows, seen = [], Counter[str]()
    played = checked("date", play.play_date, partial(read_date, today=today))
    score_row = partial(
        ScoreRow, place, played, game, whole_line=True, number=str(place.line), lowest_wins=lowest
    )
    for one in play.player_scores:
        name = checked("player’s name", players.get(one.player_ref_id), str)
        # The app's one anonymous player can take several seats.
        seen[spelling_of(name)] += 1
        if seen[spelling_of(name)] > 1:
            name = f"{name} {seen[spelling_of(name)]}"
        names = checked("player’s name", name, read_names)
        score = checked("score", one.score, _read_sum) if one.score else None
        team = "" if play.uses_teams is False else read_label(one.team or "")
        rows.append(score_row(name, names, score, team=team, winner="yes" if one.winner else ""))
    return rows


def _read_sum(text: str) -> int:
    """The app keeps a score as it was typed, such as 7000+300."""
    plain = "".join(text.split()).replace("−", "-").replace("×", "*").replace("x", "*").rstrip("+")
    if score_in(text) is not None or not _SUM.fullmatch(plain):
        return read_score(text, comma_separated=False)
    return sum(prod(map(int, term.split("*"))) for term in re.findall(r"[-+]?[\d*]+", plain))
