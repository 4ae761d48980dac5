"""The other games that the family has named. A title's settings are its one rule set."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, select, union

from gamenight.engine.errors import Refused
from gamenight.engine.game import TITLE_MARK, Game
from gamenight.engine.names import spelling_of
from gamenight.engine.registry import GAMES, titled
from gamenight.house_rules.rule_sets import RuleSet, make_usual, rule_sets_for, save_rule_set
from gamenight.storage.schema import results, rule_sets

MOST_TITLES = 500


def family_titles(connection: Connection) -> list[Game]:
    """In the order of the alphabet."""
    saved = select(rule_sets.c.game).where(rule_sets.c.game.contains(TITLE_MARK), ~rule_sets.c.deleted)
    played = select(results.c.game).where(
        results.c.game.contains(TITLE_MARK), ~results.c.withdrawn, ~results.c.deleted
    )
    games = (GAMES[key] for key in connection.scalars(union(saved, played)))
    return sorted(games, key=lambda game: spelling_of(game.title))


def game_titled(known: list[Game], title: str) -> Game:
    """One of the known titles, whatever the capitals, or else a new one."""
    try:
        game = titled(title)
    except ValueError as error:
        raise Refused(f"The game needs a name, and {error}.") from None
    for own in GAMES.values():
        if spelling_of(game.title) in map(spelling_of, (own.title, *own.other_titles)):
            raise Refused(f"That is {own.title}, which has a scorepad of its own on the home page.")
    return next((one for one in known if spelling_of(one.title) == spelling_of(game.title)), game)


def remember_title(connection: Connection, game: Game, options: Mapping[str, Any]) -> RuleSet:
    usual, rules = rule_sets_for(connection, game)[0], game.rules(options)
    if not usual.is_saved and len(family_titles(connection)) >= MOST_TITLES:
        raise Refused(f"{MOST_TITLES} other games are remembered, which is the limit.")
    saved = save_rule_set(connection, rules.options.summary(), rules, usual.key if usual.is_saved else None)
    make_usual(connection, saved)
    return saved
