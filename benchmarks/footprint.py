"""Start-up time, peak memory and idle CPU of a seven-seat `upcard run`."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from measuring import Row, cpu_seconds, report, resident_mebibytes
from support.helpers import free_port
from upcard.storage.phones import Phones, fingerprint

IDLE_FOR = 30  # seconds, with the displays lit and being refreshed
SEVEN = "table = {seats = 7, card_pace = 0, results_pause = 0}\n"


@contextmanager
def table(data: Path, toml: str) -> Iterator[tuple[subprocess.Popen[str], float]]:
    (config := data / "table.toml").write_text(toml)
    command = [
        sys.executable,
        Path(__file__).with_name("bare_table.py"),
        "--config",
        config,
        "--data",
        data,
    ]
    began = time.perf_counter()
    pipes: dict[str, Any] = {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.DEVNULL,
    }
    with subprocess.Popen(list(map(str, command)), text=True, **pipes) as process:
        try:
            assert process.stdout and process.stdout.readline() == "lit\n"  # noqa: PT018
            yield process, time.perf_counter() - began
        finally:
            process.terminate()


def play(process: subprocess.Popen[str], seconds: int) -> None:
    assert process.stdin
    process.stdin.write("1\n2\n3\n4\n5\n6\n7\n" * round(seconds / 0.7))
    process.stdin.flush()
    time.sleep(seconds + 1)


def plain(data: Path) -> list[Row]:
    starts = []
    for _ in range(9):
        with table(data, SEVEN) as (_, seconds):
            starts.append(seconds)
    with table(data, SEVEN) as (process, _):
        time.sleep(2)
        before = cpu_seconds(process.pid)
        time.sleep(IDLE_FOR)
        idle = 100 * (cpu_seconds(process.pid) - before) / IDLE_FOR
        play(process, 15)
        peak = resident_mebibytes(process.pid, "VmHWM")
    start = statistics.median(starts)
    return [
        Row("start to first screen", f"{start:.2f} s", start <= 0.5),
        Row("peak memory", f"{peak:.1f} MiB", peak <= 60),
        Row("idle CPU", f"{idle:.2f}% of a core", idle <= 0.5),
    ]


def with_panel_and_coach(data: Path) -> Row:
    port, token = free_port(), "benchmark"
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

    with table(data, f'{SEVEN}panel = {{host = "127.0.0.1", port = {port}}}') as (process, _):
        time.sleep(2)
        for seat in range(1, 8):
            call("action", {"action": "coach", "seat": seat, "coach": "review"})
        call("settings", {"values": {"rules.decks": 8}})
        call("edge", {"values": {"rules.decks": 8}})
        play(process, 30)
        assert call("history")["rounds"]
        peak = resident_mebibytes(process.pid, "VmHWM")
    return Row("peak memory with the panel and the coach", f"{peak:.1f} MiB", peak <= 120)


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        return [*plain(Path(scratch)), with_panel_and_coach(Path(scratch))]


if __name__ == "__main__":
    report(rows())
