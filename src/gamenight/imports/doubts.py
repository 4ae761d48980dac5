"""Slips that show only when a game is set beside the file's other games."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from statistics import median

from gamenight.engine.names import isolated
from gamenight.imports.cells import normalized
from gamenight.imports.faults import Place
from gamenight.imports.outcome import FileGame

_FEWEST_TO_COMPARE = 5  # games
_FAR = 5  # times the usual, which a digit too many or too few is


def add_doubts(games: list[FileGame]) -> None:
    _doubt_copies(games)
    _doubt_far_scores(games)
    _doubt_near_names(games)


def _doubt_copies(games: list[FileGame]) -> None:
    firsts: dict[Hashable, Place] = {}
    for game in games:
        result = game.result
        key = result.game, result.played.date(), frozenset((one.name, one.score) for one in result.placings)
        if key in firsts:
            game.doubts.append(f"It has the same day, people and scores as {firsts[key]}.")
        firsts.setdefault(key, game.place)


def _doubt_far_scores(games: list[FileGame]) -> None:
    tops = defaultdict(list)
    for game in games:
        if not game.result.ended_early:
            tops[game.result.game].append((max(one.score for one in game.result.placings), game))
    for scored in tops.values():
        usual = median(top for top, _ in scored)
        if len(scored) >= _FEWEST_TO_COMPARE and usual > 0:
            for top, game in scored:
                if not usual / _FAR <= top <= usual * _FAR:
                    game.doubts.append(f"The top score is {top:,}, where {usual:,.0f} is usual in this file.")


def _doubt_near_names(games: list[FileGame]) -> None:
    """A name that comes once, and is a regular's but for a letter added, dropped or out of place."""
    times = Counter(one.name for game in games for one in game.result.placings)
    regulars = {"".join(sorted(normalized(name))): name for name, number in times.items() if number > 1}
    shortened = {short: name for letters, name in regulars.items() for short in _less_one_letter(letters)}
    for game in games:
        names = [one.name for one in game.result.placings]
        for name in (name for name in names if times[name] == 1):
            letters = "".join(sorted(normalized(name)))
            near = (shortened.get(letters), *map(regulars.get, (letters, *_less_one_letter(letters))))
            like = next((other for other in near if other and other not in names), None)
            if like and letters and like.casefold() != name.casefold() and like[0] == name[0]:
                game.doubts.append(f"{isolated(name)} plays only here. Is it {isolated(like)}?")


def _less_one_letter(letters: str) -> list[str]:
    return [letters[:at] + letters[at + 1 :] for at, letter in enumerate(letters) if letter.isalpha()]
