"""A real table's web side, on mock wires, in real time, listening on loopback."""

import http.client
import json
from contextlib import ExitStack, closing
from types import SimpleNamespace

from helpers import scratch
from upcard.blackjack.record import read_cards
from upcard.service.config_file import ConfigFile
from upcard.service.doorman import Doorman
from upcard.service.live import Live
from upcard.service.rig import Rig
from upcard.table.questions import Action
from upcard.web.app import panel_app
from upcard.web.server import listen, serving

QUICK = "# My table\n[table]\nseats = 2 # by the window\ncard_pace = 0\nresults_pause = 0\n"


class House(ExitStack):
    def __init__(self, toml=QUICK, cards="", data=None):
        super().__init__()
        self.data, self.cookie, live = data or scratch(), "", Live()
        self.file = ConfigFile(self.data / "table.toml")
        self.file.path.write_bytes(toml.encode())
        listener = self.enter_context(listen("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"
        doorman = Doorman(lambda: f"127.0.0.1:{self.port}")
        rig = Rig(
            self.file.read(),
            live,
            self.data,
            cards=read_cards(cards),
            durable=False,
            doorman=doorman,
        )
        self.program = self.enter_context(closing(rig)).program
        self.app = panel_app(self.program, self.file, doorman)
        self.enter_context(serving(self.app, listener, live))

    def at_table(self, deed):
        """Stands in for presses, which would take real seconds."""
        self.program.game.ask(deed).result(20)

    def invitation(self):
        self.at_table(lambda table: setattr(table.seats[1], "pairing", True))
        return self.program.scene.screens[1].body

    def deal(self):
        def ready(table):
            for seat in table.seats.values():
                seat.act(Action.READY, table.settings, table.entries, table.now)

        self.at_table(ready)

    def pair(self):
        answer = self.request("POST", "/pair", f"code={self.invitation().code}")
        self.cookie = answer.headers["set-cookie"].partition(";")[0]
        return self

    def request(self, method, path, body=None, **headers):
        headers = {"Cookie": self.cookie, "Content-Type": "application/json"} | headers
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=20)) as connection:
            connection.request(
                method, path, json.dumps(body) if isinstance(body, dict) else body, headers
            )
            response = connection.getresponse()
            text = response.read().decode()
        return SimpleNamespace(status=response.status, headers=response.headers, text=text)

    def api(self, route, body=None):
        return json.loads(
            self.request("GET" if body is None else "POST", f"/panel/api/{route}", body).text
        )
