"""What a finished game has changed: the month's running tally, and any new family record."""

from datetime import date

from gamenight.engine.names import isolated
from gamenight.engine.registry import GAMES
from gamenight.engine.words import count, listing
from gamenight.history.past_games import PastGame
from gamenight.history.periods import Period
from gamenight.history.records import leaderboards
from gamenight.history.stats_cache import stats_for
from gamenight.history.tallies import Tally
from gamenight.history.tally_cache import tally_for
from gamenight.people.people import names_by_person
from gamenight.storage.database import Database

_MOST_NAMED = 3


def running_tally(tally: Tally, month: Period, today: date, names: dict[int, str]) -> str:
    when = f"{month.first:%B}" if month.first.year == today.year else month.title
    leaders, most, over = tally.leaders(), tally.most_wins(), month.last < today
    behind = max((own.wins for own in tally.by_person.values() if own.wins < most), default=0)
    if len(leaders) == 1:
        return f"{names[leaders[0]]} {'won' if over else 'leads'} {when} {most:,}–{behind:,}."
    who = listing(names[one] for one in leaders) if len(leaders) <= _MOST_NAMED else f"{len(leaders)} players"
    wins = f"{count(most, 'win')} each"
    return f"{who} shared {when}, with {wins}." if over else f"{who} share the lead in {when}, with {wins}."


def new_records(database: Database, past: PastGame, names: dict[int, str]) -> list[str]:
    """The family's first game beats nothing, and nor does a first win or a tie with the record."""
    stats, lines = stats_for(database, past.game), []
    for board in leaderboards(GAMES[past.game], stats) if stats.games > 1 else ():
        top = board.bests[0]
        if top.game and top.game.result == past.id and top.value > 1:
            holders = [names[best.person] for best in board.bests if best.game == top.game]
            lines.append(f"New family record! {board.title}: {top.value:,}, by {listing(holders)}.")
    return lines


def news_of(database: Database, past: PastGame, today: date) -> list[str]:
    if past.deleted:
        return ["This game is deleted from the history, so it does not count. You can restore it there."]
    if past.with_bots:
        return []
    month = Period.month_of(past.played.date())
    tally = tally_for(database, past.game, month)
    with database.reading() as connection:
        names = {person: isolated(name) for person, name in names_by_person(connection).items()}
    # Someone may have been merged, or the game deleted, between the two readings.
    if not tally.leaders() or not tally.by_person.keys() <= names.keys():
        return []
    return [running_tally(tally, month, today, names), *new_records(database, past, names)]
