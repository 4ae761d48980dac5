"""The mistakes that the coach found in each online game, and whether a person's are getting fewer."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from math import sqrt
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from gamenight.engine.words import count
from gamenight.history.past_games import PastGame
from gamenight.storage.schema import mistakes, results, reviews_due

MOST_FAILURES = 3  # after which a game is left unreviewed
LATEST_GAMES = 30  # whose later half is compared with the earlier half
FEWEST_GAMES = 8
SIGNIFICANT_Z = 2.33  # chance alone gives this, one way or the other, one time in 50


class DueReview(NamedTuple):
    result: int
    code: str


class ReviewedGame(NamedTuple):
    """One person's part in it."""

    code: str
    seat: int
    played: datetime
    decisions: int
    mistakes: int


def next_review_due(connection: Connection) -> DueReview | None:
    """The newest of those that have failed least. A deleted game waits until it is restored."""
    # On an idle server this is all that runs. The join would go through every result.
    if not connection.execute(select(reviews_due).limit(1)).first():
        return None
    query = select(results.c.id, results.c.code).join(reviews_due).where(~results.c.deleted)
    order = reviews_due.c.failures, results.c.played.desc(), results.c.id.desc()
    row = connection.execute(query.order_by(*order).limit(1)).first()
    return DueReview(*row) if row else None


def save_mistakes(connection: Connection, result: int, by_seat: Mapping[int, tuple[int, int]]) -> None:
    """Each seat has its number of decisions, and of mistakes."""
    connection.execute(delete(reviews_due).where(reviews_due.c.result == result))
    for seat, (decisions, made) in by_seat.items():
        connection.execute(
            insert(mistakes).values(result=result, seat=seat, decisions=decisions, mistakes=made)
        )


def note_failed_review(connection: Connection, result: int) -> None:
    own = reviews_due.c.result == result
    connection.execute(update(reviews_due).where(own).values(failures=reviews_due.c.failures + 1))
    connection.execute(delete(reviews_due).where(own, reviews_due.c.failures >= MOST_FAILURES))


def reviewed_games(connection: Connection, games: Sequence[PastGame], person: int) -> list[ReviewedGame]:
    """The person's latest among these games, oldest first."""
    counts = {(row.result, row.seat): row for row in connection.execute(select(mistakes))}
    reviewed = [
        ReviewedGame(str(game.code), row.seat, game.played, row.decisions, row.mistakes)
        for game in games
        if (row := counts.get((game.id, game.best_seats[person].seat)))
    ]
    return reviewed[-LATEST_GAMES:]


def count_reviews_due(connection: Connection, games: Sequence[PastGame]) -> int:
    return len({game.id for game in games}.intersection(connection.scalars(select(reviews_due.c.result))))


def mistake_rate(games: Sequence[ReviewedGame]) -> float:
    """For each 100 decisions."""
    return 100 * sum(game.mistakes for game in games) / sum(game.decisions for game in games)


def running_rates(games: Sequence[ReviewedGame], span: int) -> list[tuple[int, float]]:
    """Each game's number, from 1, and the rate over the `span` games that end with it."""
    return [(end, mistake_rate(games[end - span : end])) for end in range(span, len(games) + 1)]


def trend_in_words(games: Sequence[ReviewedGame]) -> str:
    """The games come oldest first."""
    if len(games) < FEWEST_GAMES:
        return "Too few games to tell yet."
    if not any(game.mistakes for game in games):
        return f"No mistakes in {len(games)} games."
    earlier, later = games[: len(games) // 2], games[len(games) // 2 :]
    before, now = _rounded(mistake_rate(earlier)), _rounded(mistake_rate(later))
    if before == now or abs(_z_score(earlier, later)) < SIGNIFICANT_Z:
        usual = count(_rounded(mistake_rate(games)), "mistake")
        return f"No clear change: about {usual} in 100 decisions."
    amount = f"about {now} in 100 decisions" if now else "none at all"
    if now < before:
        return f"Fewer mistakes lately: {amount}, down from {before}{'' if now else ' in 100 decisions'}."
    return f"More mistakes lately: {amount}, up from {before or 'none'}."


def _rounded(rate: float) -> int:
    """Only no mistakes at all make 0."""
    return max(1, round(rate)) if rate else 0


def _z_score(earlier: Sequence[ReviewedGame], later: Sequence[ReviewedGame]) -> float:
    """A quasi-Poisson score test. Mistakes come in bad games, so the spread is measured between games."""
    games = [*earlier, *later]
    rate = mistake_rate(games) / 100
    pearson = sum((game.mistakes - rate * game.decisions) ** 2 / (rate * game.decisions) for game in games)
    dispersion = max(1.0, pearson / (len(games) - 1))
    variance = dispersion * rate * sum(1 / sum(game.decisions for game in half) for half in (earlier, later))
    return (mistake_rate(later) - mistake_rate(earlier)) / 100 / sqrt(variance)
