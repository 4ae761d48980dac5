"""Which game a file means by a title."""

import re
from difflib import get_close_matches
from functools import lru_cache

from gamenight.engine.registry import GAMES
from gamenight.imports.cells import normalized

_TITLES = {
    normalized(title): game.key for game in GAMES.values() for title in (game.title, *game.other_titles)
}
# One wrong letter in a short title makes another word.
_LONG_TITLES = [title for title in _TITLES if len(title) > 5]


def game_titled(text: str) -> str | None:
    return _TITLES.get(normalized(text))


@lru_cache(1024)
def game_misspelled(text: str) -> str | None:
    """Or with something after it, as in "Farkle 2" or "Bid (rematch)". Bid Whist is another game."""
    if game := game_titled(re.split(r"[\d(\[#:,\n\t]| [-–] ", text)[0]):
        return game
    close = get_close_matches(normalized(text)[:40], _LONG_TITLES, n=1, cutoff=0.82)
    return _TITLES[close[0]] if close else None


def game_mentioned(text: str) -> str | None:
    """The one game in a title such as "Farkle scores 2024"."""
    words = re.findall(r"[^\W\d_]+|&", text[:200])
    phrases = ("".join(words[start : start + size]) for start in range(len(words)) for size in range(1, 6))
    games = set(filter(None, map(game_titled, phrases)))
    return games.pop() if len(games) == 1 else None
