"""Tables that count for nothing: a lesson, and playing on from a move of a finished game."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection

from gamenight.engine.errors import Damaged, NotFound
from gamenight.engine.game import Rules
from gamenight.engine.names import isolated
from gamenight.engine.registry import lesson_for
from gamenight.play.online import lobby
from gamenight.play.online.lesson import deals_at
from gamenight.play.online.log import Moved
from gamenight.play.online.table import OnlineTable
from gamenight.play.registry import Registry
from gamenight.play.setup import Practice, RealGame, Seat, Setup
from gamenight.play.stored import unfinished_tables_mentioning
from gamenight.workers import in_thread


async def start_lesson(registry: Registry, rules: Rules, rules_name: str, name: str, key: str) -> OnlineTable:
    """A script holds only by the default preset, so `rules` are for the real game that follows."""
    game, script = rules.game, lesson_for(rules.game)
    setup = Setup(
        seats=[Seat(name=name, key=key), *(Seat() for _ in range(1, script.players))],
        first=script.first,
        pace=registry.services.pace,
        lesson=RealGame(rules=rules.resolved(), rules_name=rules_name),
    )
    lobby.fill_with_bots(setup, "easy")
    deals = deals_at(game, script.moves)
    entries = [Moved(seat=None, moves=deals)] if deals else []
    return await _open(registry, game.rules(script.shortened), "The lesson’s rules", setup, entries, key)


async def start_real_game(registry: Registry, lesson: OnlineTable, real_game: RealGame) -> OnlineTable:
    """The learner against easy bots."""
    rules, learner = lesson.rules.game.rules(real_game.rules), lesson.setup.seats[0]
    setup = Setup(seats=lobby.empty_seats(rules), pace=lesson.setup.pace)
    setup.seats[0] = Seat(name=lesson.names[0], person=learner.person, key=learner.key)
    lobby.fill_with_bots(setup, "easy")
    return await registry.start_game(rules, real_game.rules_name, setup)


async def play_on(registry: Registry, practice: Practice, key: str) -> OnlineTable:
    """The visitor takes the seat that made the move, under its name, since nothing is put down to anyone."""
    source = await registry.finished_table(practice.source)
    entries, seat = await in_thread(_before, source, practice.move)
    old = source.setup
    setup = Setup(
        seats=[Seat(name=each.name, bot=each.bot) if each.own_bot else Seat() for each in old.seats],
        first=old.first,
        pace=old.pace,
        teams=old.teams,
        practice=Practice(source=source.code, move=practice.move),
    )
    setup.seats[seat] = Seat(name=source.names[seat], person=old.seats[seat].person, key=key)
    lobby.fill_with_bots(setup, "medium")
    for was, now in zip(source.names, setup.names, strict=True):
        if was != now:
            setup.note(len(entries), "stand-in", f"{now} plays in place of {isolated(was)}.")
    table = await _open(registry, source.rules_as_opened, source.rules_name, setup, entries, key)
    registry.services.bot_pool.prepare(table.rules, len(setup.seats))
    return table


def _before(source: OnlineTable, move: int) -> tuple[list[Moved], int]:
    """The entries that lead up to a move, and the seat that made it.

    They are marked as a bot's, so that undo stops short of them and a review leaves them out.
    """
    entries, wanted = [], move - 1
    for logged in source.log.entries if wanted >= 0 else ():
        if moves := logged.moves[:wanted]:
            entries.append(Moved(seat=logged.seat, bot=True, moves=list(moves)))
        if wanted < len(logged.moves):
            if logged.seat is None or source.rules.game.parse(logged.moves[wanted]).shuffled():
                raise NotFound(f"Move {move:,} is a deal or a shuffle. Choose a move that a player made.")
            return entries, logged.seat
        wanted -= len(logged.moves)
    raise NotFound(f"This game’s moves run from 1 to {source.log.length:,}.")


async def _open(
    registry: Registry, rules: Rules, rules_name: str, setup: Setup, entries: Sequence[Moved], key: str
) -> OnlineTable:
    """A browser has one table for each lesson and each moment.

    Asking again gives the same one until they have moved at it, and after that a fresh one in its place.
    """
    async with registry.opening_practice:
        earlier = None
        if code := await registry.database.read(_earlier, rules=rules, setup=setup, key=key):
            with suppress(Damaged):
                earlier = await registry.online_table(code)
        if earlier and _is_as_new(earlier, setup):
            return earlier
        table = await registry.resume_game(rules, rules_name, setup, entries)
        if earlier:
            await _abandon(earlier)
        return table


def _earlier(connection: Connection, rules: Rules, setup: Setup, key: str) -> str | None:
    """A table that a guest has joined is no longer this browser's alone, and is left as it is."""
    for row in unfinished_tables_mentioning(connection, key):
        with suppress(ValueError):
            other = Setup.model_validate_json(row.setup)
            same = row.game == rules.game.key and other.practice == setup.practice and not other.counts
            if same and {seat.key for seat in other.seats} == {key, None}:
                return row.code
    return None


def _is_as_new(table: OnlineTable, setup: Setup) -> bool:
    seats = [[seat.model_dump(exclude={"person"}) for seat in one.seats] for one in (table.setup, setup)]
    same = seats[0] == seats[1] and table.setup.lesson == setup.lesson
    return same and table.status == "playing" and not table.log.has_persons_move()


async def _abandon(table: OnlineTable) -> None:
    async with table.lock:
        if not table.over:
            await table.commit(setup=table.draft().model_copy(update={"proposals": []}), status="abandoned")
            table.announce()
