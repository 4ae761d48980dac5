"""Finding the rule that a few typed words are about."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import pairwise
from math import log

from gamenight.engine.registry import rulebook_for
from gamenight.engine.rulebook import Block, BulletList, Grid, RoundValues, Section
from gamenight.house_rules.documents import Document

MOST_ANSWERS, MOST_WORDS = 4, 12
_FILLER = re.compile(
    "an?|the|of|to|in|on|at|for|with|and|or|if|is|are|be|do|does|can|may|its?|s|i|we|you|my|y?our|"
    "what|when|who|how|many|much|happens|worth|rules?"
)
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SAME = {word: str(number) for number, word in enumerate(_NUMBERS)}
_SAME |= {"sixe": "6", "die": "dice", "feet": "foot", "frozen": "freeze", "going": "go", "tied": "tie"}


@dataclass(frozen=True)
class Answer:
    document: Document
    section: Section
    excerpt: Section  # the section, with only the lines that were asked about


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+|\d+", text.lower().replace(",", ""))
    return [word for word in words if not _FILLER.fullmatch(word)]


def _stem(word: str) -> str:
    """The same for "threes" and "3", or for "bidding" and "bids"."""
    word = word.removesuffix("s")
    return re.sub(r"([a-z])\1$", r"\1", re.sub(r"(?<=...)(ing|ed|en|e)$", "", _SAME.get(word, word)))


def _stems(text: str) -> list[str]:
    return [_stem(word) for word in _words(text)]


def _lines(section: Section) -> Iterator[tuple[object, str]]:
    """Each sentence, table row and note, with its text."""
    yield from ((bullet, f"{bullet.text} {bullet.fine_print}") for bullet in section.bullets)
    yield None, section.note
    for block in section.blocks:
        if isinstance(block, RoundValues):
            yield block, f"Round {block.label}"
        elif isinstance(block, Grid):
            columns = " ".join(reversed(block.head)) if len(block.head) > 2 else ""
            for row in block.rows:
                yield row, f"{columns} {row[0] if isinstance(row[0], str) else row[0].label}"


def _only(section: Section, lines: list[object]) -> Iterator[Block]:
    for block in section.blocks:
        if isinstance(block, BulletList) and (bullets := [one for one in block.bullets if one in lines]):
            yield BulletList(tuple(bullets))
        elif isinstance(block, Grid) and (rows := [row for row in block.rows if row in lines]):
            yield Grid(block.head, tuple(rows))
        elif block in lines:
            yield block


def _meanings(word: str, known: dict[str, str]) -> set[str]:
    """The stems that a typed word may stand for: its own, or else those that it begins or misspells."""
    if _stem(word) in known.values() or word.isdecimal():
        return {_stem(word)}
    begun = [one for one in known if one.startswith(word)]
    return {known[one] for one in begun or get_close_matches(word, known, 1, 0.8)}


def _score(asked: list[tuple[set[str], float]], stems: list[str], around: Sequence[str] = ()) -> float:
    """The weight of the words found here or in the headings around, and half again for those side by side."""
    pairs = list(pairwise(stems))
    found = sum(weight for word, weight in asked if word.intersection((*stems, *around)))
    together = (x + y for (a, x), (b, y) in pairwise(asked) if any(p in a and q in b for p, q in pairs))
    return found + sum(together) / 2 if any(word.intersection(stems) for word, _ in asked) else 0


def search(documents: Sequence[Document], question: str) -> list[Answer]:
    """The best answer first. A section that is asked for by name comes whole."""
    places = [
        (one, section, (section.title, *rulebook_for(one.rules.game).other_names.get(section.rule or "", ())))
        for one in documents
        for section in one.sections
        if one.kind == "full" or section.note  # the shorter documents add nothing else
    ]
    texts = [" ".join((*names, *(text for _, text in _lines(section)))) for _, section, names in places]
    known = {word: _stem(word) for word in {*_words(" ".join(texts)), *_SAME}}
    stems_of = [{known[word] for word in _words(text)} for text in texts]
    meanings = [_meanings(word, known) for word in _words(question)[:MOST_WORDS]]
    # A word that few sections have says the most about which one is wanted.
    counts = [sum(bool(word & stems) for stems in stems_of) for word in meanings]
    asked = [
        (word, log(1 + len(places) / count)) for word, count in zip(meanings, counts, strict=True) if count
    ]
    ranked = []
    for document, section, names in places:
        game = _stems(document.rules.game.title)
        named, name = max((_score(asked, _stems(name), game), name) for name in names)
        around = [*game, *_stems(section.title)]
        lines = [(_score(asked, _stems(text), around), line) for line, text in _lines(section)]
        best = max(score for score, _ in lines)
        share = sum(any(stem in word for word, _ in asked) for stem in _stems(name)) / len(_stems(name))
        chosen = [line for score, line in lines if score >= 0.9 * best]
        excerpt = section if named >= best else replace(section, blocks=tuple(_only(section, chosen)))
        ranked.append((max(named, best) + named * share / 2, Answer(document, section, excerpt)))
    ranked.sort(key=lambda one: -one[0])
    return [answer for score, answer in ranked[:MOST_ANSWERS] if score > 0.75 * ranked[0][0]]
