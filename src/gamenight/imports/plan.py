"""What importing a file would do to the history, above all if it is a new version of an earlier file."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from math import inf

from sqlalchemy import Connection

from gamenight.engine.names import isolated, spelling_of
from gamenight.engine.registry import GAMES
from gamenight.engine.words import count
from gamenight.history.past_games import PastGame
from gamenight.history.results import WITHOUT_TABLE, Result, add_results
from gamenight.imports.cells import split_names
from gamenight.imports.limits import MOST_NEW_PEOPLE, too_many
from gamenight.imports.matching import CORRECTIONS, REDATED_AND_RESCORED, SAME_TABLE, Matcher, Pairs
from gamenight.imports.outcome import FileGame
from gamenight.imports.reading import Question, Reading
from gamenight.imports.stored import Import, Rename, add_import, rename_in, set_column, standing_imports
from gamenight.people.people import listed_people

_SEVERAL = 3
_CHOICES = {"replace": "Use the file’s", "skip": "Keep the history’s", "add": "Keep both games"}


@dataclass
class Match:
    game: FileGame
    stored: PastGame | None
    played: datetime  # as it will be stored
    question: Question | None = None  # if the stored game differs
    kept_because: str = ""

    @property
    def action(self) -> str:
        return self.question.value if self.question else "skip" if self.stored else "add"

    @property
    def kept(self) -> PastGame | None:
        return self.stored if self.action == "skip" else None

    def to_store(self) -> Result:
        note = self.stored.note if self.stored and self.action == "replace" else ""
        return replace(self.game.result, played=self.played, note=note or self.game.result.note)


class Plan:
    def __init__(self, connection: Connection, games: list[FileGame], reading: Reading) -> None:
        self._reading, self._listed = reading, listed_people(connection)
        self._matcher = matcher = Matcher(connection, [game.result for game in games])
        # Its questions are about this import alone, and so are not remembered.
        self.decisions = Reading(reading.today, reading.answers)
        self.earlier, self._before = matcher.earlier_versions(standing_imports(connection))
        if (others := reading.questions.get("others")) and others.value == "skip":
            # Rows that are passed over are not gone.
            self._before = {key: past for key, past in self._before.items() if past.game in GAMES}

        corrected = matcher.paired(matcher.same, self._before.values(), CORRECTIONS)
        pairs = matcher.paired(corrected, matcher.games, SAME_TABLE)
        by_hand = [past for past in self._before.values() if self._kept_because(past)]
        slight = matcher.paired(pairs, by_hand, REDATED_AND_RESCORED)
        # One score can come again by chance, so with only two sides it is a question.
        alike = {at for at in slight.keys() - pairs.keys() if slight[at].sides()[2:]}
        pairs = slight
        found = {past.id for past in pairs.values()}
        missing = [past for past in self._before.values() if past.id not in found and not past.deleted]
        # Among many games that the file lacks, one may be like a new game by chance.
        self._is_sure = len(missing) < _SEVERAL <= len(self._before) - len(missing)
        self.renames = [one for one in self._changed_names(corrected) if self._is_rename(one)]
        renamed = {one.new: one.person for one in self.renames}

        self.matches = [Match(game, pairs.get(at), game.result.played) for at, game in enumerate(games)]
        for at, past in pairs.items():
            if not matcher.is_same(at, past, renamed) or self._details_differ(games[at].result, past):
                share = 1 if self._is_sure and (at in corrected or at in alike) else matcher.share(at, past)
                self._offer(self.matches[at], past, share)
        self.same = [match for match in self.matches if match.stored and not match.question]
        self.changed = [match for match in self.matches if match.question]
        self.new = [match for match in self.matches if not match.stored]
        # The first release's games may be from any number of files, so none of them is gone.
        held = {key for file in self.earlier if file.id for key in file.games}
        self.gone = [past for past in missing if past.id in held]
        self._removed = [past.id for past in self.gone] if self.gone and self._removes_gone() else []
        self.moved = self._put_in_order()
        self.new_people = self._new_people()
        self.corrects = bool(self.changed or self.gone or self.renames or self.moved)

    def _changed_names(self, pairs: Pairs) -> list[Rename]:
        """A name has left the file, and one that is new to it has most of its scores."""
        matcher, votes = self._matcher, Counter[Rename]()
        seats = [one for past in self._before.values() for one in past.players]
        before = {name for one in seats for name in (one.name, one.played_as)}
        now = {one.name for result in matcher.results for one in result.placings}
        playing, games = set(map(matcher.who, now)), Counter(one.person for one in seats)
        for at, past in pairs.items():
            arrived = [one for one in matcher.results[at].placings if one.name not in before and not one.bot]
            for old in past.players if past.id in self._before else ():
                new = next((one for one in arrived if one.score == old.score), None)
                if not new or not old.person or now & {old.name, old.played_as} or split_names(old.name)[1:]:
                    continue
                is_free = old.person not in playing and matcher.who(new.name) not in self._listed
                if is_free or spelling_of(new.name) == spelling_of(old.name):
                    votes[Rename(old.person, old.name, new.name)] += 1
                    arrived.remove(new)
        return list({one.new: one for one, times in votes.items() if 2 * times > games[one.person]}.values())

    def _is_rename(self, rename: Rename) -> bool:
        old, new = isolated(rename.old), isolated(rename.new)
        theirs = {past.id for past in self._matcher.games if rename.person in past.best_seats}
        others = len(theirs - self._before.keys())
        too = f", in {count(others, 'other game')} too" if others else ""
        text = f"The file has {new} where it had {old}. Is that a rename?"
        options = {"rename": f"Yes, rename {old} to {new}{too}", "other": f"No, keep the name {old}"}
        default = "rename" if self._is_sure and not others else None
        return self.decisions.ask(f"rename_{rename.person}", text, options, default) == "rename"

    def _kept_because(self, past: PastGame) -> str:
        if past.deleted:
            return "You deleted it."
        if past.id in self._matcher.fixed:
            return "You fixed it by hand."
        return "It was typed in by hand." if past.source == "paper" else ""

    def _details_differ(self, new: Result, old: PastGame) -> bool:
        """These count only between versions of one file."""
        if old.id not in self._before or self._kept_because(old):
            return False
        retimed = new.played.time() != time.min and f"{new.played:%H:%M}" != f"{old.played:%H:%M}"
        details = ("rules_name", "with_bots", "ended_early", "lowest_wins")
        return retimed or any(getattr(new, detail) != getattr(old, detail) for detail in details)

    def _offer(self, match: Match, past: PastGame, share: float) -> None:
        options, field, match.kept_because = dict(_CHOICES), f"stored_{past.id}", self._kept_because(past)
        default: str | None = "add"
        if past.source not in WITHOUT_TABLE:
            # A table's result is fixed at the table, which would store it again.
            del options["replace"]
        elif share >= 0.5:
            default = "skip" if match.kept_because else "replace"
        elif share or past.id in self._before:
            default = None
        self.decisions.ask(field, "Which should count?", options, default)
        match.question = self.decisions.questions[field]

    def _removes_gone(self) -> bool:
        # A file that starts after them, and ends later than it did, has only moved on.
        first, last = self.matches[0].played, self.matches[-1].played.date()
        ended = max(past.played for past in self._before.values())
        moved_on = self.gone[-1].played < first and ended.date() < last
        text = f"This file lacks {count(len(self.gone), 'game')} that its last version had."
        options = {"remove": "Take out of the history", "keep": "Keep in the history"}
        return self.decisions.ask("gone", text, options, "keep" if moved_on else None) == "remove"

    def _put_in_order(self) -> dict[int, datetime]:
        """Games with the same time count in the order that they were stored, so a corrected one comes last.

        Such a game is set a microsecond after the one before it. Returns the old times of stored ones.
        """
        moved, latest = {}, dict[datetime, tuple[datetime, float]]()
        for match in self.matches:
            kept = match.kept
            place = (kept.played, kept.id) if kept else (match.played, inf)
            minute = place[0].replace(second=0, microsecond=0)
            if minute in latest and place < latest[minute] and (not kept or kept.id in self._before):
                match.played = latest[minute][0] + timedelta(microseconds=1)
                place = match.played, place[1]
                if kept:
                    moved[kept.id] = kept.played
            latest[minute] = max(place, latest.get(minute, place))
        return moved

    def _new_people(self) -> list[str]:
        seats = (one for match in self.matches if not match.kept for one in match.game.result.placings)
        names = {one.name for one in seats if not one.bot} - {one.new for one in self.renames}
        new = {who: name for name in sorted(names) if (who := self._matcher.who(name)) not in self._listed}
        if len(new) > MOST_NEW_PEOPLE:
            raise too_many(MOST_NEW_PEOPLE, "new people")
        return sorted(new.values(), key=str.casefold)

    def save(self, connection: Connection, form: str) -> Import | None:
        """There is no import if nothing changes."""
        new = [match for match in self.matches if not match.kept]
        kept = {match.kept.id: match.played for match in self.matches if match.kept}
        if not (new or self.moved or self.renames or self._removed):
            return None
        for rename in self.renames:
            rename_in(connection, list(self._before), rename)
        set_column(connection, "played", ((key, kept[key]) for key in self.moved))
        keys = add_results(connection, [match.to_store() for match in new])
        replaced = [match.stored.id if match.stored and match.action == "replace" else None for match in new]
        made = Import(
            file_name=self._reading.file_name,
            layout=self._reading.layout,
            answers=self._reading.answered(),
            games=[*keys, *kept],
            removed=self._removed,
            all_removed=self._removed + [key for one in self.earlier for key in one.all_removed],
            renames=self.renames,
            old_times=self.moved,
        )
        return add_import(connection, form, made, dict(zip(keys, replaced, strict=True)))
