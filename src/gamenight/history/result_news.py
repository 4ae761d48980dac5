"""What a finished game has changed: the month's running tally, and any new family record."""

from datetime import date

from gamenight.engine.names import isolated
from gamenight.engine.registry import GAMES
from gamenight.engine.words import count, listing
from gamenight.history.history import History
from gamenight.history.past_games import PastGame
from gamenight.history.periods import Period
from gamenight.history.records import leaderboards
from gamenight.history.tallies import Tally

_MOST_NAMED = 3


def running_tally(tally: Tally, month: Period, today: date, names: dict[int, str]) -> str:
    when = f"{month.first:%B}" if month.first.year == today.year else month.title
    leaders, most = tally.leaders(), tally.most_wins()
    has = "had" if month.last < today else "has" if len(leaders) == 1 else "have"
    who = listing(names[one] for one in leaders) if len(leaders) <= _MOST_NAMED else f"{len(leaders)} players"
    if len(leaders) > 1:
        return f"{when}: {who} {has} {count(most, 'win')} each."
    wins, second = max(
        ((own.wins, one) for one, own in tally.by_person.items() if own.wins < most), default=(0, 0)
    )
    return f"{when}: {who} {has} {count(most, 'win')}{f', {names[second]} {wins:,}' if wins else ''}."


def new_records(stats: Tally, past: PastGame, names: dict[int, str]) -> list[str]:
    """The family's first game beats nothing, and nor does a first win or a tie with the record."""
    lines = []
    for board in leaderboards(GAMES[past.game], stats) if stats.games > 1 else ():
        top = board.bests[0]
        if top.game and top.game.result == past.id and top.value != 1:
            holders = [names[best.person] for best in board.bests if best.game == top.game]
            lines.append(f"{board.title} ever: {listing(holders)}, {top.value:,}")
    return lines


def news_of(history: History, code: str, today: date) -> tuple[str, list[str]]:
    past = history.at_table(code)
    if past.deleted:
        return "This game is deleted from the history, so it does not count. You can restore it there.", []
    if past.with_bots:
        return "A game with bots does not count in the standings.", []
    month = Period.month_of(past.played.date())
    names = {person: isolated(name) for person, name in history.names.items()}
    tally = running_tally(history.tally(past.game, month), month, today, names)
    return tally, new_records(history.tally(past.game), past, names)
