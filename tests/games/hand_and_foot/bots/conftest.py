import pytest


@pytest.fixture
def brief_look_ahead(monkeypatch):
    """For tests that play whole rounds, whatever the expert's strength."""
    monkeypatch.setattr("gamenight.games.hand_and_foot.bots.expert.BATCHES", 1)
