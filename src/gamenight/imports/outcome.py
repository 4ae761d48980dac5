"""Each game's teams and winners, and whatever looks doubtful. A ValueError says why rows make no game."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from difflib import get_close_matches
from statistics import median

from gamenight.engine.names import isolated, spelling_of
from gamenight.engine.options import Options
from gamenight.engine.registry import GAMES
from gamenight.engine.sheet import LARGEST_SCORE
from gamenight.engine.words import listing, quoted
from gamenight.history.results import MOST_PLAYERS, Placing, Result, Source
from gamenight.imports.cells import FLAGS, normalized, read_label
from gamenight.imports.grouping import Rows, ScoreRow, grouped, has_partners
from gamenight.imports.limits import MOST_NEW_PEOPLE
from gamenight.imports.reading import Place

_TIED = ("tie", "tied", "draw", "shared", "both", "all", "na")
_FEWEST_TO_COMPARE = 5  # games
_FAR = 5  # times the usual, which a digit too many or too few is
_BETWEEN_NAMES = re.compile(r"[&+/,;]| and ", re.IGNORECASE)


@dataclass
class FileGame:
    result: Result
    place: Place
    number: str
    exported: bool
    doubts: list[str]


def outcome_of(rows: Rows, played: datetime, source: Source) -> FileGame:
    first, game = rows[0], GAMES[rows[0].game]
    options = next(iter(game.presets.values()))
    _check_players(rows, options)
    # The Team column of a game without partners may be a household or a color.
    by_label = any(row.team for row in rows) and (has_partners(game.key) or first.exported or source != "csv")
    sides = grouped(rows, lambda row: row.team or id(row)) if by_label else _sides_by_score(rows, options)
    scores = [*map(_score_of, sides)]
    if len(sides) < 2:
        hint = " The rows of one game need the same date, game and game number"
        hint = " A game needs two scores or more" if first.whole_line else hint
        raise ValueError(f"{first.player} has no opponent.{hint}")
    winners = _marked_winners(rows)
    marked = [any(id(row) in winners for row in side) for side in sides]
    won = marked if winners else [score == max(scores) for score in scores]
    side_of = {id(row): index for index, side in enumerate(sides) for row in side}
    result = Result(
        game=game.key,
        rules_name=first.rules,
        played=played,
        source=source,
        placings=tuple(
            Placing(name, side := side_of[id(row)], scores[side], won[side], row.bot)
            for row in rows
            for name in row.names
        ),
        with_bots=any(row.bot or row.with_bots for row in rows),
        ended_early=any(row.ended_early for row in rows),
    )
    doubts = list(dict.fromkeys(row.doubt for row in rows if row.doubt))
    if not first.exported:
        doubts += _doubts(sides, scores, won, options, stated=bool(winners))
    return FileGame(result, first.place, first.number, first.exported, doubts)


def _check_players(rows: Rows, options: Options) -> None:
    first, names = rows[0], [name for row in rows for name in row.names]
    if len(names) > (MOST_PLAYERS if first.number or first.whole_line else options.pad_sizes[-1]):
        hint = ". If that date holds several games, tell them apart in a column headed Game number"
        raise ValueError(
            f"{len(names)} players are too many for one game of {GAMES[first.game].title}"
            + hint * (not first.whole_line),
        )
    seen = set()
    for name in names:
        if spelling_of(name) in seen:
            raise ValueError(f"{name} is in this game twice. Add an initial if they are two people")
        seen.add(spelling_of(name))


def _sides_by_score(rows: Rows, options: Options) -> list[Rows]:
    """Partners share a score, so equal scores that fall into the usual teams are those teams."""
    if has_partners(rows[0].game) and not any(row.names[1:] for row in rows):
        by_score = grouped(rows, lambda row: row.score)
        if sorted(map(len, by_score)) == sorted(map(len, options.sides(len(rows)))):
            return by_score
    return [[row] for row in rows]


def _score_of(side: Rows) -> int:
    scored = [(row, row.score) for row in side if row.score is not None]
    if not scored:
        whose = f" for {side[0].player}" * side[0].whole_line
        raise ValueError(f"The score is missing{whose}")
    first, score = scored[0]
    for row, own in scored:
        if own != score:
            raise ValueError(
                f"{row.player} has {own:,} but their partner {first.player} has {score:,}. "
                "Give each partner the team’s total",
            )
    if abs(score) > LARGEST_SCORE:
        raise ValueError(f"The rounds of {first.player} add up to too much for a score")
    return score


def _marked_winners(rows: Rows) -> set[int]:
    """The ids of the rows that the Winner column marks, with a yes or by a player's or a team's name."""
    winners: set[int] = set()
    # One "1" is a yes, but on every row it is team 1. Likewise "W" and a player of that name.
    same_on_all = len({row.winner for row in rows}) == 1
    for row in rows:
        if not row.winner:
            continue
        flag = FLAGS.get(row.winner.casefold().rstrip(".!\ufe0f"))
        named = _rows_named(row.winner, rows) if flag is None or (same_on_all and flag) else []
        if named:
            winners.update(map(id, named))
        elif flag:
            winners.add(id(row))
        elif flag is None and normalized(row.winner) not in _TIED:
            raise ValueError(
                f"The winner {quoted(row.winner)} is not yes, no or the name of someone in this game",
            )
    return winners


def _rows_named(text: str, rows: Rows) -> Rows:
    def find(name: str) -> Rows:
        label = read_label(name)
        whole = [row for row in rows if label in map(read_label, (row.player, *row.names))]
        team = [row for row in rows if row.team and label in (row.team, f"team {row.team}")]
        by_first_name = [row for row in rows if label == read_label(row.player.split()[0])]
        return whole or team or by_first_name * (len(by_first_name) == 1)

    if found := find(text[:200]):
        return found
    parts = [find(part) for part in _BETWEEN_NAMES.split(text[:200]) if part.strip()]
    return [row for part in parts for row in part] if all(parts) else []


def _doubts(
    sides: list[Rows], scores: list[int], won: list[bool], options: Options, stated: bool
) -> list[str]:
    def names(side: list[ScoreRow]) -> list[str]:
        return [isolated(name) for row in side for name in row.names]

    doubts, first = [], sides[0][0]
    sizes = sorted(len(names(side)) for side in sides)
    if sizes[0] != sizes[-1]:
        doubts.append(f"It has teams of {listing(sizes)}.")
    elif sizes[0] == 1 and len(options.sides(len(sides))) < len(sides):
        doubts.append("Nobody has a partner.")
    if sum(sizes) > options.pad_sizes[-1]:
        doubts.append(f"It has {sum(sizes)} players.")
    winners = [name for side, wins in zip(sides, won, strict=True) if wins for name in names(side)]
    if any(wins and score < max(scores) for wins, score in zip(won, scores, strict=True)):
        doubts.append(f"The win goes to {listing(winners)}, though another score is higher.")
    elif sum(won) > 1 and not stated:
        doubts.append(f"The top scores are tied, so {listing(winners)} share the win.")
    zeros = [name for side, score in zip(sides, scores, strict=True) if score == 0 for name in names(side)]
    if zeros and first.whole_line:
        doubts.append(f"A score of 0 counts {listing(zeros)} as having played.")
    return doubts


def add_doubts(games: list[FileGame]) -> None:
    """Slips that show only when a game is set beside the file's other games."""
    tops, firsts = defaultdict[str, list[int]](list), dict[object, Place]()
    for result in (game.result for game in games if not game.result.ended_early):
        tops[result.game].append(max(one.score for one in result.placings))
    usual = {key: median(own) for key, own in tops.items() if len(own) >= _FEWEST_TO_COMPARE}
    times = Counter(one.name for game in games for one in game.result.placings)
    regulars = [name for name, number in times.most_common(50) if number > 1]
    for game in games:
        result, scores = game.result, {one.name: one.score for one in game.result.placings}
        first = firsts.setdefault((result.game, result.played.date(), frozenset(scores.items())), game.place)
        if first != game.place:
            game.doubts.append(f"It has the same day, people and scores as {first}.")
        top, normal = max(scores.values()), usual.get(result.game, 0)
        if normal > 0 and not result.ended_early and not normal / _FAR <= top <= normal * _FAR:
            game.doubts.append(f"The top score is {top:,}, where {normal:,.0f} is usual in this file.")
        for name in scores if len(times) <= MOST_NEW_PEOPLE else ():
            absent = (other for other in regulars if other not in scores and other.lower() != name.lower())
            if times[name] == 1 and (like := get_close_matches(name, absent, n=1, cutoff=0.65)):
                game.doubts.append(f"{isolated(name)} plays only here. Is it {isolated(like[0])}?")
