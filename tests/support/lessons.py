"""A lesson driven through the JSON interface."""

from gamenight.engine.registry import GAMES
from tests.support.api_clients import ApiTable, bearer


class LessonTable(ApiTable):
    def __init__(self, client, game, rules=None, who="ann", name="Ann"):
        form = {"name": name, "rules": rules or GAMES[game].rules().preset, "learn": "true"}
        made = client.post(f"/play/{game}", data=form, headers=bearer(who), follow_redirects=False)
        self.client, self.game, self.who = client, game, who
        self.code = made.headers["location"].removeprefix("/t/")
        self.path = f"/api/tables/{self.code}"

    def step(self):
        """The lesson, once it waits for the learner or is over."""
        return self.wait_until(lambda now: now["turn"] in (0, None), self.who)["lesson"]

    def follow(self, steps=1):
        for _ in range(steps):
            answer = self.move(self.who, **dict(zip(("move", "then"), self.step()["moves"], strict=False)))
            assert answer.status_code == 200, answer.text
        return self.step()
