"""Players without a browser, who set the scene for those with one."""

import json
import urllib.error
import urllib.request
from contextlib import contextmanager
from functools import cache

from websockets.sync.client import connect

from saratoga_engine import solve
from tests.support.peek import secret_deal
from tests.support.people import winning_line
from tests.support.processes import PATIENCE_S, wait_until

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@cache
def short_win(game):
    """The deal, among the first few, with the shortest win that ends in FINISH, and that win."""
    solutions = {deal: solve(game, deal, 2000).moves for deal in range(1, 25)}
    wins = {deal: list(moves) for deal, moves in solutions.items() if "FINISH" in moves}
    return min(wins.items(), key=lambda win: len(win[1]))


class Site:
    """A running server, as a program sees it."""

    def __init__(self, server, redis, clock=None):
        self.server, self.redis, self.clock, self.url = server, redis, clock, server.url

    def call(self, method, path, body=None, player=None):
        headers = {"Content-Type": "application/json"}
        if player:
            headers["Authorization"] = f"Bearer {player['token']}"
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, headers, method=method)
        with _DIRECT.open(request, timeout=PATIENCE_S) as response:
            return json.load(response)

    def new_player(self, name):
        return self.call("POST", "/api/players", {"name": name})

    def new_race(self, host, game, **terms):
        return self.call("POST", "/api/races", {"game": game, **terms}, host)["id"]

    def ranked_race(self, kind, game, player):
        """A `daily` or a `match`, once its deal has been shuffled."""

        def ask():
            try:
                return self.call("POST", f"/api/{kind}/{game}", player=player)["id"]
            except urllib.error.HTTPError as error:
                if error.code != 503:
                    raise
                return None

        return wait_until(ask, "a ranked deal")

    def race(self, race_id):
        return self.call("GET", f"/api/races/{race_id}")

    def deal_of(self, race_id):
        return secret_deal(self.redis.url, race_id)

    def line_for(self, race_id):
        return winning_line(self.race(race_id)["game"], self.deal_of(race_id))

    @contextmanager
    def seated(self, race_id, player, *, ready=True):
        address = f"ws://127.0.0.1:{self.server.port}/ws/races/{race_id}"
        with connect(address, proxy=None, max_queue=None) as socket:
            seat = Seat(socket, player["id"])
            seat.send("join", token=player["token"])
            seat.wait_for("race")
            if ready:
                seat.send("ready")
            yield seat

    def win(self, race_id, player):
        line = self.line_for(race_id)  # Before the clock starts.
        with self.seated(race_id, player) as seat:
            seat.play(line)


class Seat:
    def __init__(self, socket, player):
        self._socket, self._player = socket, player
        self._seq = None

    def send(self, kind, **fields):
        self._socket.send(json.dumps({"type": kind, **fields}))

    def wait_for(self, kind, **fields):
        while True:
            message = json.loads(self._socket.recv(PATIENCE_S))
            assert message["type"] != "error", message
            if message["type"] == kind and fields.items() <= message.items():
                return message

    def play(self, moves):
        """Waits for the deal, plays, and waits for the acknowledgement."""
        if self._seq is None:
            self._seq = self.wait_for("board")["seq"]
        for move in moves:
            self._seq += 1
            self.send("move", seq=self._seq, move=move)
        if moves:
            self.wait_for("board", seq=self._seq)

    def resign(self):
        """Waits for the deal, resigns, and waits until that is stored."""
        self.play([])
        self.send("resign")
        while self._status_in(self.wait_for("race")["race"]) == "playing":
            pass

    def _status_in(self, race):
        return next(each["status"] for each in race["players"] if each["id"] == self._player)
