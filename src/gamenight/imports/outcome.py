"""Each game's teams and winners, and whatever looks doubtful. A ValueError says why rows make no game."""

import re
from collections import Counter, defaultdict
from datetime import datetime
from difflib import get_close_matches
from statistics import median
from typing import NamedTuple

from gamenight.engine.names import isolated, spelling_of
from gamenight.engine.options import Options
from gamenight.engine.registry import GAMES
from gamenight.engine.sheet import LARGEST_SCORE
from gamenight.engine.words import listing, quoted
from gamenight.history.results import MOST_PLAYERS, Placing, Result, Source
from gamenight.imports.cells import FLAGS, normalized, read_label
from gamenight.imports.grid import Place
from gamenight.imports.grouping import Rows, grouped, has_partners
from gamenight.imports.limits import MOST_NEW_PEOPLE

_TIED = ("tie", "tied", "draw", "shared", "both", "all", "na")
_FEWEST_TO_COMPARE = 5  # games
_FAR = 5  # times the usual, which a digit too many or too few is
_BETWEEN_NAMES = re.compile(r"[&+/,;]| and ", re.IGNORECASE)


class FileGame(NamedTuple):
    result: Result
    place: Place
    number: str
    doubts: list[str]


def outcome_of(rows: Rows, played: datetime, source: Source) -> FileGame:
    first, game = rows[0], GAMES[rows[0].game]
    options = next(iter(game.presets.values()))
    _check_players(rows, options)
    # The Team column of a game without partners may be a household or a color.
    by_label = any(row.team for row in rows) and (has_partners(game.key) or first.exported or source != "csv")
    teams = grouped(rows, lambda row: row.team or id(row))
    if (
        game.takes_titles
        and teams[1:]
        and all(len({row.score for row in own} - {None}) == 1 for own in teams)
    ):
        by_label = True
    sides = teams if by_label else _sides_by_score(rows, options)
    scores = [*map(_score_of, sides)]
    if len(sides) < 2:
        raise ValueError(f"{first.player} has no opponent with the same date, game and game number")
    winners = _marked_winners(rows)
    marked = [any(id(row) in winners for row in side) for side in sides]
    best = min(scores) if first.lowest_wins else max(scores)
    won = marked if winners else [score == best for score in scores]
    side_of = {id(row): index for index, side in enumerate(sides) for row in side}
    placings = tuple(
        Placing(name, side := side_of[id(row)], scores[side], won[side], "bot" in row.flags)
        for row in rows
        for name in row.names
    )
    flags = {flag for row in rows for flag in row.flags}
    with_bots, ended_early = bool(flags & {"bot", "with bots"}), "ended early" in flags
    note = next((row.note for row in rows if row.note), "")
    result = Result(
        game.key, first.rules, played, source, placings, with_bots, ended_early, first.lowest_wins, note
    )
    return FileGame(
        result, first.place, first.number, [] if first.exported else _doubts(result, best, options)
    )


def _check_players(rows: Rows, options: Options) -> None:
    first, names = rows[0], [name for row in rows for name in row.names]
    if len(names) > (MOST_PLAYERS if first.number or first.whole_line else options.pad_sizes[-1]):
        raise ValueError(f"{len(names)} players are too many for one game. A Game number tells games apart")
    spellings = Counter(map(spelling_of, names))
    if twice := [name for name in names if spellings[spelling_of(name)] > 1]:
        raise ValueError(f"{twice[-1]} is in this game twice. Add an initial if they are two people")


def _sides_by_score(rows: Rows, options: Options) -> list[Rows]:
    """Partners share a score, so equal scores that fall into the usual teams are those teams."""
    if has_partners(rows[0].game) and not any(row.names[1:] for row in rows):
        by_score = grouped(rows, lambda row: row.score)
        if sorted(map(len, by_score)) == sorted(map(len, options.sides(len(rows)))):
            return by_score
    return [[row] for row in rows]


def _score_of(side: Rows) -> int:
    scores, names = {row.score for row in side if row.score is not None}, listing(row.player for row in side)
    if not scores:
        raise ValueError(f"The score is missing for {names}")
    if len(scores) > 1:
        raise ValueError(f"{names} are partners with different scores. Give each the team’s total")
    if abs(score := scores.pop()) > LARGEST_SCORE:
        raise ValueError(f"The score of {names} adds up to too much")
    return score


def _marked_winners(rows: Rows) -> set[int]:
    """The ids of the rows that the Winner column marks, with a yes or by a player's or a team's name."""
    winners: set[int] = set()
    # One "1" is a yes, but on every row it is team 1. Likewise "W" and a player of that name.
    same_on_all = len({row.winner for row in rows}) == 1
    for row in (row for row in rows if row.winner):
        flag = FLAGS.get(row.winner.casefold().rstrip(".!\ufe0f"))
        named = _rows_named(row.winner[:200], rows) if flag is None or (same_on_all and flag) else []
        if named or flag:
            winners.update(map(id, named or [row]))
        elif flag is None and normalized(row.winner) not in _TIED:
            raise ValueError(f"The winner {quoted(row.winner)} is not yes, no or a name in this game")
    return winners


def _rows_named(text: str, rows: Rows) -> Rows:
    def find(name: str) -> Rows:
        label = read_label(name)
        people = [row for row in rows if label in map(read_label, (row.player, *row.names))]
        return people or [row for row in rows if row.team and label in (row.team, f"team {row.team}")]

    parts = [find(part) for part in _BETWEEN_NAMES.split(text) if part.strip()]
    return find(text) or ([row for part in parts for row in part] if all(parts) else [])


def _doubts(result: Result, best: int, options: Options) -> list[str]:
    doubts, sizes = [], sorted(Counter(one.side for one in result.placings).values())
    if sizes[0] != sizes[-1]:
        doubts.append(f"It has teams of {listing(sizes)}.")
    elif sizes[0] == 1 and len(options.sides(len(sizes))) < len(sizes):
        doubts.append("Nobody has a partner.")
    winners = [one for one in result.placings if one.won]
    names = listing(isolated(one.name) for one in winners)
    better, top = ("lower", "lowest") if result.lowest_wins else ("higher", "top")
    if any(one.score != best for one in winners):
        doubts.append(f"The win goes to {names}, though another score is {better}.")
    elif len({one.side for one in winners}) > 1:
        doubts.append(f"The {top} scores are tied, so {names} share the win.")
    return doubts


def add_doubts(games: list[FileGame]) -> None:
    """Slips that show only when a game is set beside the file's other games."""
    tops = defaultdict[str, list[int]](list)
    for result in (game.result for game in games if not game.result.ended_early):
        tops[result.game].append(max(one.score for one in result.placings))
    usual = {key: median(own) for key, own in tops.items() if len(own) >= _FEWEST_TO_COMPARE}
    times = Counter(one.name for game in games for one in game.result.placings)
    regulars = [name for name, number in times.most_common(50) if number > 1]
    for result, _, _, doubts in games:
        scores = {one.name: one.score for one in result.placings}
        top, normal = max(scores.values()), usual.get(result.game, 0)
        if normal > 0 and not result.ended_early and not normal / _FAR <= top <= normal * _FAR:
            doubts.append(f"The top score is {top:,}, where {normal:,.0f} is usual in this file.")
        for name in scores if len(times) <= MOST_NEW_PEOPLE else ():
            absent = (other for other in regulars if other not in scores and other.lower() != name.lower())
            if times[name] == 1 and (like := get_close_matches(name, absent, n=1, cutoff=0.65)):
                doubts.append(f"{isolated(name)} plays only here. Is it {isolated(like[0])}?")
