"""What importing a file would do to the history, above all if it is a new version of an earlier file."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import time

from sqlalchemy import Connection

from gamenight.engine.errors import Refused
from gamenight.engine.names import isolated, spelling_of
from gamenight.engine.words import count, quoted
from gamenight.history.past_games import PastGame
from gamenight.history.results import IMPORTED, WITHOUT_TABLE, Result
from gamenight.imports.cells import split_names
from gamenight.imports.limits import MOST_NEW_PEOPLE
from gamenight.imports.matching import Likeness, Matcher, StoredGames
from gamenight.imports.outcome import FileGame
from gamenight.imports.reading import Question, Reading
from gamenight.imports.stored import Rename
from gamenight.people.people import listed_people

_CHOICES = {"replace": "Use the file’s", "skip": "Keep the history’s", "add": "Keep both games"}
_ENOUGH_TO_BE_SURE = 3  # games that are like an earlier file's
_MOST_REMOVED_UNASKED = 5
_NEAR = 31  # days, within which a game may have had its date and a score corrected at once


@dataclass
class Match:
    game: FileGame
    stored: PastGame | None = None
    question: Question | None = None  # if the stored game differs
    kept_because: str = ""

    @property
    def action(self) -> str:
        return self.question.value if self.question else "skip" if self.stored else "add"


@dataclass(frozen=True)
class EarlierFile:
    id: int  # 0 for all that the first release imported, since it kept no list of files
    name: str
    games: set[int]
    removed: list[int]


@dataclass
class Plan:
    decisions: Reading  # its questions are about this import alone, and so are not remembered
    matches: list[Match] = field(default_factory=list)  # one for each game of the file, in its order
    earlier: list[EarlierFile] = field(default_factory=list)  # that this file is a new version of
    gone: list[PastGame] = field(default_factory=list)
    removes_gone: bool = False
    renames: list[Rename] = field(default_factory=list)
    new_people: list[str] = field(default_factory=list)

    @property
    def earlier_games(self) -> set[int]:
        return set().union(*(one.games for one in self.earlier))

    def same(self) -> list[Match]:
        return [match for match in self.matches if match.stored and not match.question]

    def changed(self) -> list[Match]:
        return [match for match in self.matches if match.question]

    def new(self) -> list[Match]:
        """Doubtful ones first."""
        return sorted((one for one in self.matches if not one.stored), key=lambda one: not one.game.doubts)


def plan_import(connection: Connection, games: list[FileGame], reading: Reading) -> Plan:
    plan, stored = Plan(Reading(reading.today, reading.answers)), StoredGames(connection)
    results, listed = [game.result for game in games], listed_people(connection)
    files, matcher = _earlier_files(stored), Matcher(stored, results, {})
    pairs = _find_version(plan, files, matcher, stored)
    changed_names = _changed_names(plan, results, matcher, pairs, stored)
    old_names = {spelling_of(one.new): one.old for one in changed_names if stored.who(one.new) not in listed}
    if old_names:
        matcher = Matcher(stored, results, old_names)
        pairs = _find_version(plan, files, matcher, stored)
    offered = [one for one in changed_names if spelling_of(one.new) in old_names]
    plan.renames = [one for one in offered if _is_rename(one, plan, stored)]
    moved, earlier = {spelling_of(one.new) for one in offered if one not in plan.renames}, plan.earlier_games
    for index, game in enumerate(games):
        match = Match(game, matcher.same.get(index))
        if likeness := pairs.get(index):
            match.stored = stored.games[likeness.key]
            _offer(match, match.stored, plan, stored, likeness.key in earlier or likeness.close)
        elif match.stored and match.stored.id in earlier and not _kept_because(match.stored, stored):
            names = {spelling_of(one.name) for one in game.result.placings}
            if names & moved or _details_differ(game.result, match.stored):
                _offer(match, match.stored, plan, stored, is_same_game=True)
        plan.matches.append(match)
    _find_gone(plan, stored)
    strangers = {
        spelling_of(one.name): one.name
        for match in reversed(plan.matches)
        for one in match.game.result.placings
        if match.action != "skip" and not one.bot and stored.who(one.name) not in listed
    }
    plan.new_people = sorted(set(strangers.values()) - {one.new for one in plan.renames}, key=str.casefold)
    if len(plan.new_people) > MOST_NEW_PEOPLE:
        raise Refused(f"One file can bring {MOST_NEW_PEOPLE} new people at most. Check its Player column.")
    return plan


def _earlier_files(stored: StoredGames) -> list[EarlierFile]:
    """Newest first."""
    imported = {past.id for past in stored.games.values() if past.source in IMPORTED}
    files = [
        EarlierFile(one.id, one.file_name, imported & set(one.games), one.all_removed)
        for one in stored.imports
    ]
    return [*files, EarlierFile(0, "", imported.difference(*(one.games for one in files)), [])]


def _find_version(
    plan: Plan, files: list[EarlierFile], matcher: Matcher, stored: StoredGames
) -> dict[int, Likeness]:
    """A file is a version of one if it has half of that one's games. Returns the games that have changed."""
    imported = set().union(*(one.games for one in files))
    close = matcher.closest(lambda one: one.close and one.key in imported)
    plain = {past.id for past in matcher.same.values()}
    plain |= {one.key for one in close if one.corrections <= 1 and not one.days_apart}
    found = plain | {one.key for one in close}
    plan.earlier, others = [], set[int]()
    for file in files:
        shared = file.games & found
        size = len(file.games) if file.id else min(len(file.games), len(matcher.outlines))
        if not shared or 2 * len(shared) < size:
            continue
        found -= shared
        is_sure = shared & plain or len(shared) >= _ENOUGH_TO_BE_SURE
        text = f"Is this a corrected version of {quoted(file.name) if file.id else 'an earlier file'}?"
        options = {"yes": "Yes, it has the same games", "no": "No, these are other games"}
        if is_sure or plan.decisions.ask(f"version_{file.id}", text, options) == "yes":
            plan.earlier.append(file)
        else:
            others |= file.games
    earlier = plan.earlier_games

    def may_pair(one: Likeness) -> bool:
        if one.key not in earlier:
            return one.same_table
        return one.close or (one.shared > 1 and one.days_apart <= _NEAR if one.days_apart else one.shared > 0)

    return {one.at: one for one in matcher.closest(lambda one: one.key not in others and may_pair(one))}


def _changed_names(
    plan: Plan, results: list[Result], matcher: Matcher, pairs: dict[int, Likeness], stored: StoredGames
) -> list[Rename]:
    """Someone has left the file, and a name that is new to it has most of their scores."""
    earlier = plan.earlier_games
    before = Counter(one.person for key in earlier for one in stored.games[key].players)
    in_file = {who for outline in matcher.outlines for who in outline.people}
    votes = Counter[tuple[int, str]]()
    for pair in (pair for pair in pairs.values() if pair.key in earlier):
        arrived = [one for one in results[pair.at].placings if stored.who(one.name) not in before]
        for old in stored.games[pair.key].players:
            if old.person and old.person not in in_file and len(split_names(old.name)) == 1:
                heirs = [one for one in arrived if one.score == old.score and not one.bot]
                for heir in heirs[:1]:
                    arrived.remove(heir)
                    votes[old.person, heir.name] += 1
    renames = {
        name: Rename(person, stored.people[person].name, name)
        for (person, name), times in votes.items()
        if 2 * times > before[person]
    }
    return list(renames.values())


def _is_rename(rename: Rename, plan: Plan, stored: StoredGames) -> bool:
    old, new, earlier = isolated(rename.old), isolated(rename.new), plan.earlier_games
    others = [
        past for past in stored.games.values() if past.id not in earlier and rename.person in past.best_seats
    ]
    text = f"The file has {new} where it had {old}. Is that the same person?"
    options = {
        "rename": f"Yes, rename {old} to {new}"
        + f", in {count(len(others), 'other game')} too" * bool(others),
        "other": "No, someone else played the file’s games",
    }
    return (
        plan.decisions.ask(f"rename_{rename.person}", text, options, None if others else "rename") == "rename"
    )


def _kept_because(past: PastGame, stored: StoredGames) -> str:
    if past.deleted:
        return "You deleted it."
    if past.id in stored.fixed:
        return "You fixed it by hand."
    return "It was typed in by hand." if past.source == "paper" else ""


def _details_differ(new: Result, old: PastGame) -> bool:
    if new.played.time() != time.min and f"{new.played:%H:%M}" != f"{old.played:%H:%M}":
        return True
    return (new.rules_name, new.with_bots, new.ended_early) != (
        old.rules_name,
        old.with_bots,
        old.ended_early,
    )


def _offer(match: Match, past: PastGame, plan: Plan, stored: StoredGames, is_same_game: bool) -> None:
    # A table's result is fixed at the table, which would store it again.
    can_replace = past.source in WITHOUT_TABLE
    options = {action: words for action, words in _CHOICES.items() if can_replace or action != "replace"}
    default = "add"
    if can_replace and is_same_game:
        match.kept_because = _kept_because(past, stored)
        default = "skip" if match.kept_because else "replace"
    name = f"stored_{past.id}"
    plan.decisions.ask(name, "Which should count?", options, default)
    match.question = plan.decisions.questions[name]


def _find_gone(plan: Plan, stored: StoredGames) -> None:
    """A few missing rows were deleted. With many, or with later dates, the file is only a part."""
    earlier = set().union(*(one.games for one in plan.earlier if one.id))
    missing = earlier - {match.stored.id for match in plan.matches if match.stored}
    plan.gone = [
        past for past in stored.games.values() if past.id in missing and not _kept_because(past, stored)
    ]
    if not plan.gone:
        return
    first, last = (plan.matches[end].game.result.played.date() for end in (0, -1))
    moved_on = plan.new() and not all(first <= past.played.date() <= last for past in plan.gone)
    few = len(plan.gone) <= min(_MOST_REMOVED_UNASKED, max(1, len(earlier) // 3))
    deleted = few and not moved_on and not plan.matches[0].game.exported
    default: str | None = "remove" if deleted else "keep"
    # Exactly what was imported before may be an old copy, chosen by mistake.
    held = {match.stored.id for match in plan.same() if match.stored}
    if deleted and len(held) == len(plan.matches) and any(held == set(one.games) for one in stored.imports):
        default = None
    text = f"This file lacks {count(len(plan.gone), 'game')} that its last version had."
    them = "them" if plan.gone[1:] else "it"
    options = {"remove": f"Take {them} out of the history", "keep": f"Keep {them}"}
    answer = plan.decisions.ask("gone", text, options, default)
    plan.removes_gone = answer == "remove"
