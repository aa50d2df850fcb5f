"""Start-up time, peak memory and idle CPU of a seven-seat `upcard run`."""

import json
import statistics
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Any

from measuring import Row, cpu_seconds, report, resident_mebibytes
from support.helpers import free_port
from table_process import TableProcess, running_table
from upcard.storage.phones import Phones, fingerprint

IDLE_FOR = 30  # seconds, with the displays lit and being refreshed
SEVEN = "table = {seats = 7, card_pace = 0, results_pause = 0}\n"


def play(table: TableProcess, seconds: int) -> None:
    for _ in range(round(seconds / 0.7)):
        for seat in range(1, 8):
            table.tell(str(seat))
    time.sleep(seconds + 1)


def plain(data: Path) -> list[Row]:
    starts = []
    for _ in range(9):
        with running_table(data, SEVEN) as table:
            starts.append(table.start_seconds)
    with running_table(data, SEVEN) as table:
        time.sleep(2)
        before = cpu_seconds(table.pid)
        time.sleep(IDLE_FOR)
        idle = 100 * (cpu_seconds(table.pid) - before) / IDLE_FOR
        play(table, 15)
        peak = resident_mebibytes(table.pid, "VmHWM")
    start = statistics.median(starts)
    return [
        Row("start to first screen, median", f"{start:.2f} s", start <= 0.75),
        Row("peak memory", f"{peak:.1f} MiB", peak <= 60),
        Row("idle CPU", f"{idle:.2f}% of a core", idle <= 0.5),
    ]


def with_panel_and_coach(data: Path) -> Row:
    port = free_port()
    token = "benchmark"
    Phones(data).add(fingerprint(token), "Browser")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def call(route: str, body: dict[str, Any] | None = None) -> Any:
        headers = {"Cookie": f"upcard={token}", "Content-Type": "application/json"}
        sent = None if body is None else json.dumps(body).encode()
        return json.load(
            direct.open(
                urllib.request.Request(f"http://127.0.0.1:{port}/panel/api/{route}", sent, headers)
            )
        )

    with running_table(data, f'{SEVEN}panel = {{host = "127.0.0.1", port = {port}}}') as table:
        time.sleep(2)
        for seat in range(1, 8):
            call("action", {"action": "coach", "seat": seat, "coach": "review"})
        call("settings", {"values": {"rules.decks": 8}})
        call("edge", {"values": {"rules.decks": 8}})
        play(table, 30)
        assert call("history")["rounds"]
        peak = resident_mebibytes(table.pid, "VmHWM")
    return Row("peak memory with the panel and the coach", f"{peak:.1f} MiB", peak <= 120)


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        return [*plain(Path(scratch)), with_panel_and_coach(Path(scratch))]


if __name__ == "__main__":
    report(rows())
