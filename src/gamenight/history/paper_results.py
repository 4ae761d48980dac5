"""A result that is typed in: a game kept on paper, or a fix to one of those or to an imported game."""

import re
from dataclasses import replace
from datetime import date, datetime
from hashlib import sha256
from itertools import zip_longest
from typing import NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from gamenight import clock
from gamenight.engine.errors import NotFound, Refused
from gamenight.engine.game import Game
from gamenight.engine.names import check_names, tidy_name
from gamenight.engine.sheet import Sides, highest, in_turn
from gamenight.engine.words import listing, quoted
from gamenight.history import past_games
from gamenight.history.digest import as_imported, digest_of
from gamenight.history.past_games import PastGame
from gamenight.history.results import (
    MOST_PLAYERS,
    WITHOUT_TABLE,
    Placing,
    Result,
    check_date_played,
    fingerprint_of,
    fix_result,
    save_paper_result,
)
from gamenight.house_rules.rule_sets import rule_sets_for
from gamenight.people.people import People

_SCORE = re.compile(r"-?([0-9]{1,9}|[0-9]{1,3}(,[0-9]{3}){1,2})")
_FIX = re.compile(r"result_([0-9]{1,18})")


class TypedResult(BaseModel):
    form: str = Field(min_length=1, max_length=32)  # new for each page, or it names a result to fix
    date: str = ""
    name: list[str] = Field(default=[], max_length=MOST_PLAYERS)
    score: list[str] = Field(default=[], max_length=MOST_PLAYERS)
    teams: int | None = None  # left out, the family's usual rules decide
    team: list[str] = Field(default=[], max_length=MOST_PLAYERS)  # in a fix, each line's own, or "" for none
    winner: str = ""  # "shared" for all who have the top score, or the winners' lines, from 0: "2" or "0 1"


class _Line(NamedTuple):
    number: int
    name: str
    score: str
    team: str


class Tied(Refused):
    """The scores do not say who won."""

    def __init__(self, sides: dict[int, str]) -> None:
        super().__init__("The best scores are tied. Choose who won.")
        self.sides = sides  # the names on each, by its first line


def _date(text: str, past: PastGame | None) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Refused("Choose the date of the game.") from None
    if past is None or day != past.played.date():
        check_date_played(day)
    return day


def _name(people: People, text: str) -> str:
    try:
        return people.current_name(tidy_name(text))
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


def _lines(connection: Connection, typed: TypedResult, past: PastGame | None) -> list[_Line]:
    seated = {player.name for player in past.players} if past else set()
    lines = [
        _Line(number, name.strip(), score.strip(), team)
        for number, (name, score, team) in enumerate(
            zip_longest(typed.name, typed.score, typed.team, fillvalue="")
        )
        if name.strip() or score.strip()
    ]
    people = People(connection)
    named = [
        line._replace(name=line.name if line.name in seated else _name(people, line.name)) for line in lines
    ]
    check_names(line.name for line in named)
    return named


def _sides(connection: Connection, game: Game, typed: TypedResult, lines: list[_Line], fixing: bool) -> Sides:
    if fixing and not typed.teams:
        seats: dict[object, list[int]] = {}
        for seat, line in enumerate(lines):
            seats.setdefault(line.team or seat, []).append(seat)
        if len(seats) < 2:
            raise Refused("A game needs two players or two teams.")
        return tuple(map(tuple, seats.values()))
    game.rules().with_teams(typed.teams).options.check_pad(len(lines))
    usual = rule_sets_for(connection, game)[0].rules.options.sides(len(lines))
    return in_turn(len(lines), typed.teams) if typed.teams else usual


def _winners(sides: list[list[_Line]], merits: list[int], winner: str, fixing: bool) -> list[int]:
    best = [*highest(merits)]
    chosen = [
        side for side, own in enumerate(sides) if any(str(line.number) in winner.split() for line in own)
    ]
    if fixing and not chosen and winner not in ("", "shared"):
        raise Refused("The winner is no longer in this game. Choose who won.")
    if chosen and (fixing or set(chosen) <= set(best)):
        return chosen
    if len(best) > 1 and winner != "shared":
        raise Tied({sides[side][0].number: listing(line.name for line in sides[side]) for side in best})
    return best


def _result(connection: Connection, game: Game, typed: TypedResult, past: PastGame | None) -> Result:
    lines, fixing = _lines(connection, typed, past), past is not None
    seats = _sides(connection, game, typed, lines, fixing)
    sides = [[lines[seat] for seat in own] for own in seats]
    scores = [_score([line.name for line in own], [line.score for line in own]) for own in sides]
    lowest = past.lowest_wins if past else rule_sets_for(connection, game)[0].rules.options.lowest_wins()
    winners = _winners(sides, [-score if lowest else score for score in scores], typed.winner, fixing)
    side_of = {line: side for side, own in enumerate(sides) for line in own}
    day = _date(typed.date, past)
    placings = tuple(
        Placing(line.name, side_of[line], scores[side_of[line]], side_of[line] in winners) for line in lines
    )
    # Back can bring the same form again, to be filled in with the next game. So what it holds counts too.
    content = sha256(ascii((day, placings)).encode()).hexdigest()[:24]
    return Result(
        game=game.key,
        rules_name="",
        played=datetime.combine(day, clock.played_now().time()),
        source="paper",
        placings=placings,
        lowest_wins=lowest,
        fingerprint=f"paper {game.key} {typed.form} {content}",
    )


def save_typed(connection: Connection, game: Game, typed: TypedResult, may_fix: bool = True) -> int:
    """The id of the result, whether new or fixed."""
    past = game_being_fixed(connection, game, typed) if may_fix else None
    result = _result(connection, game, typed, past)
    return _save_fix(connection, past, result) if past else save_paper_result(connection, result)


def _save_fix(connection: Connection, past: PastGame, typed: Result) -> int:
    """Whatever the form does not show stays as it was."""
    # A seat keeps the name that it was played under, by which it is separated from a merge.
    seated = {player.name: player for player in past.players}
    placings = tuple(
        replace(one, name=old.played_as, bot=old.person is None) if (old := seated.get(one.name)) else one
        for one in typed.placings
    )
    at_first = digest_of(
        past.game, past.played, ((one.played_as, one.score, one.won) for one in past.players)
    )
    had_bots = any(player.person is None for player in past.players)
    result = replace(
        typed,
        rules_name=past.rules_name,
        source=past.source,
        placings=placings,
        with_bots=any(one.bot for one in placings) or (past.with_bots and not had_bots),
        ended_early=past.ended_early,
        fingerprint=fingerprint_of(connection, past.id) or as_imported(past.id, at_first),
    )
    return fix_result(connection, past.id, result)


def _fixable(connection: Connection, game: Game, key: int) -> PastGame:
    past = past_games.past_game(connection, key)
    if past.game != game.key or past.source not in WITHOUT_TABLE:
        raise NotFound("That game was not imported, or entered as a result alone.")
    return past


def game_being_fixed(connection: Connection, game: Game, typed: TypedResult) -> PastGame | None:
    fix = _FIX.fullmatch(typed.form)
    return _fixable(connection, game, int(fix[1])) if fix else None


def typed_again(connection: Connection, game: Game, key: int) -> TypedResult:
    """The form that fixes this result, filled in."""
    past = _fixable(connection, game, key)
    players, teams = past.players, [side[0].side for side in past.sides() if side[1:]]
    top = (min if past.lowest_wins else max)(player.score for player in players)
    winners = sorted(players.index(side[0]) for side in past.sides() if side[0].won)
    by_score = all(player.won == (player.score == top) for player in players)
    return TypedResult(
        form=f"result_{key}",
        date=past.played.date().isoformat(),
        name=[player.name for player in players],
        score=[str(player.score) for player in players],
        team=[str(teams.index(player.side) + 1) if player.side in teams else "" for player in players],
        winner="shared" if by_score else " ".join(map(str, winners)),
    )
