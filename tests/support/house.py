"""A real table's web side, on mock hardware, in real time, listening on loopback."""

import http.client
import json
from contextlib import ExitStack, closing
from types import SimpleNamespace

from support.helpers import scratch
from upcard.blackjack.record import read_cards
from upcard.contract.prompt import Action
from upcard.runtime.config_file import ConfigFile
from upcard.runtime.pairing import PairingCodes
from upcard.runtime.threads import ThreadRunner
from upcard.sim.rig import Rig
from upcard.web.app import panel_app
from upcard.web.server import listen, serving

QUICK = "# My table\n[table]\nseats = 2 # by the window\ncard_pace = 0\nresults_pause = 0\n"


class House(ExitStack):
    def __init__(self, toml=QUICK, cards="", data=None):
        super().__init__()
        self.data, self.cookie, runner = data or scratch(), "", ThreadRunner()
        self.file = ConfigFile(self.data / "table.toml")
        self.file.path.write_bytes(toml.encode())
        listener = self.enter_context(listen("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"
        codes = PairingCodes(lambda: f"127.0.0.1:{self.port}")
        rig = Rig(
            self.file.read(),
            runner,
            self.data,
            cards=read_cards(cards),
            durable=False,
            codes=codes,
        )
        self.app = self.enter_context(closing(rig)).app
        self.site = panel_app(self.app, self.file, codes)
        self.enter_context(serving(self.site, listener, runner))

    def at_table(self, deed):
        """Stands in for presses, which would take real seconds."""
        self.app.loop.ask(deed).result(20)

    def invitation(self):
        self.at_table(lambda table: setattr(table.seats[1], "pairing", True))
        return self.app.scene.screens[1].body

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
