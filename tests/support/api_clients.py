"""Tables and scorepads driven through the JSON interface."""

from uuid import uuid4

from tests.support.games import SUPPORT
from tests.support.plain_moves import plain_move

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]
SHORT = {game: support.SHORT for game, support in SUPPORT.items()}


def bearer(token):
    return {"Authorization": f"Bearer {token or 'nobody'}"}


class ApiTable:
    def __init__(self, client, game, seats=(None, None), rules=None, **more):
        """`seats` has None for a person, or a bot's level."""
        seats = [{"name": name, "bot": bot} for name, bot in zip(NAMES, seats, strict=False)]
        made = client.post("/api/tables", json={"game": game, "rules": rules, "seats": seats, **more})
        assert made.status_code == 201, made.text
        self.client, self.game, self.code, self.tokens = (
            client,
            game,
            made.json()["code"],
            made.json()["tokens"],
        )
        self.path = f"/api/tables/{self.code}"

    @classmethod
    def at(cls, client, game, code, tokens=()):
        """A table that exists already."""
        table = cls.__new__(cls)
        table.client, table.game, table.code, table.tokens = client, game, code, tokens
        table.path = f"/api/tables/{code}"
        return table

    def _headers(self, who):
        """`who` is a seat, any other browser's token, or None for a spectator."""
        return bearer(self.tokens[who] if isinstance(who, int) else who)

    def get(self, tail="", who=None):
        return self.client.get(self.path + tail, headers=self._headers(who))

    def state(self, who=None):
        return self.get(who=who).json()

    @property
    def turn(self):
        return self.state()["turn"]

    @property
    def number(self):
        return self.state()["number"]

    def post(self, tail, who, **body):
        return self.client.post(self.path + tail, json=body, headers=self._headers(who))

    def move(self, who, move, **more):
        return self.post("/moves", who, **{"number": self.number, "move": move} | more)

    def act(self, who, action, **more):
        return self.post("/actions", who, action=action, **more)

    def undo(self, who):
        seat = who if isinstance(who, int) else self.update(who)["mine"][0]
        return self.act(who, "undo", number=self.number, seat=seat)

    def live(self, who=None, query=""):
        return self.client.websocket_connect(f"{self.path}/live{query}", headers=self._headers(who))

    def poll(self, who=None, query="", page="one", **more):
        return self.post(f"/live{query}", who, page=page, **more)

    def update(self, who=None):
        with self.live(who) as socket:
            return socket.receive_json()

    def notices(self):
        return " ".join(notice["text"] for notice in self.update()["notices"])

    def answer(self, who, agree=True):
        return self.act(who, "answer", id=self.update()["proposals"][-1]["id"], agree=agree)

    def wait_until(self, condition, who=None):
        with self.live(who) as socket:
            while not condition(update := socket.receive_json()):
                pass
            return update

    def wait_for_person(self):
        return self.wait_until(lambda now: now["turn"] is None or not now["seats"][now["turn"]]["bot"])

    def play(self, moves=100_000):
        """Plain moves for the people, until there have been this many or the game is over."""
        for _ in range(moves):
            turn = self.wait_for_person()["turn"]
            if turn is None:
                break
            answer = self.move(turn, plain_move(self.game, self.state(turn)["view"]))
            assert answer.status_code == 200, answer.text
        return self.state()


class Lobby(ApiTable):
    """Opened by Ann, whose browser's token is "ann"."""

    def __init__(self, client, game="hand-and-foot", rules="house"):
        made = client.post(f"/play/{game}", data={"name": "Ann", "rules": rules}, headers=bearer("ann"))
        self.client, self.game, self.code = client, game, made.url.path.rsplit("/", 1)[1]
        self.path = f"/api/tables/{self.code}"


class Pad:
    def __init__(self, client, game, players=2, **rules):
        """`players` is a number, or their names."""
        names = NAMES[:players] if isinstance(players, int) else players
        made = client.post("/api/pads", json={"game": game, "players": names, "rules": rules})
        self.client, self.code = client, made.json()["code"]

    @property
    def state(self):
        return self.client.get(f"/api/tables/{self.code}").json()

    def post(self, tail, **body):
        return self.client.post(f"/api/pads/{self.code}/{tail}", json=body)

    def write(self, slot, value, **more):
        seen = self.state["versions"].get(str(slot), 0)
        return self.post(
            "entries", **{"id": uuid4().hex, "slot": str(slot), "value": value, "seen": seen} | more
        )

    def undo(self, which="undo"):
        return self.post("undo", id=uuid4().hex, number=self.state[which]["number"])

    def add(self, doubts="ask", **value):
        return self.write(sum(map(str.isdecimal, self.state["versions"])), value, doubts=doubts)

    def turn(self, points, **more):
        return self.add(seat=self.state["view"]["turn"], points=points, **more)

    def turns(self, *scores, **more):
        for points in scores:
            assert self.turn(points, **more).status_code == 200
        return self.state
