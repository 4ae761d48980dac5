"""The rule sets that make the longest documents, each with the table that makes them longest."""

from tests.support.games import SUPPORT

LONGEST_RULES = [
    (game, changes, players) for game in SUPPORT for changes, players in SUPPORT[game].LONGEST_RULES
]
