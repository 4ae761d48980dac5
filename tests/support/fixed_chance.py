"""Dice and deals of a test's own choosing."""

from random import Random

from gamenight.engine.state import Chance
from gamenight.games.hand_and_foot.rules.melds import is_red_three


def stack_the_deck(monkeypatch, top):
    """Seat 0 acts first, every deal starts with these cards, and the red 3s lie at the bottom."""

    def shuffle(self, cards, purpose):
        rest = sorted(Random(0).sample(cards, len(cards)), key=is_red_three)
        for card in top.split():
            rest.remove(card)
        return (*top.split(), *rest)

    monkeypatch.setattr(Chance, "shuffle", shuffle)
    monkeypatch.setattr(Chance, "lot", lambda self, players: 0)


def load_the_dice(monkeypatch, faces):
    dice = (int(face) for face in faces if face.isdigit())
    monkeypatch.setattr(Chance, "roll", lambda self, number: tuple(next(dice) for _ in range(number)))
