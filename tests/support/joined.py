"""Tables on a broker."""

import json
from urllib.parse import urlsplit

from wsproto.events import TextMessage

from support.broker import standing_rounds, until
from support.helpers import upcard
from support.sockets import Socket
from support.tables import Evening

QUICK = "[table]\ncard_pace = 0\nresults_pause = 0\n"
WIN, LOSE = "TS 9D TH 8C ", "TS TD 8H 9C "  # for one seat that stands
ROUND = "wait 1; tap 1 stand; wait 1; tap 1 stand; wait 1"


def joined(broker, name="kitchen", cards="", toml=QUICK, **options):
    evening = Evening(toml + broker.section(name), cards, **options)
    until(lambda: evening.app.broker.status.is_connected)
    return evening


def history(data):
    printed = upcard("history", "--data", data, "--format", "jsonl").stdout
    return [json.loads(line) for line in printed.splitlines()]


def assert_all_was_heard(ears, data):
    """For a table that is running, and is no longer played."""
    played = history(data)
    until(lambda: standing_rounds(ears.heard) == played)
    return len(played)


class SimulatorPage(Socket):
    def __init__(self, address):
        super().__init__(urlsplit(address).port, "/ws")

    def tap(self, seat, button):
        for verb in ("down", "up"):
            self._link.sendall(self._client.send(TextMessage(f"{verb} {seat} {button}")))
