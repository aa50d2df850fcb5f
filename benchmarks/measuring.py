"""What the benchmarks share. They need Linux.

A target is set only on what noise cannot move far: a count, a median, or a comparison of runs that
took turns. The slowest few of anything follow the machine's stalls, and are only printed.
"""

import math
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

UPCARD = [sys.executable, "-m", "upcard"]
ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"  # a real disk, which /tmp may not be
I2C_BYTE = 9 / 100_000  # seconds at 100 kHz: eight bits and the acknowledge


class Row(NamedTuple):
    """One figure of a report."""

    measure: str
    figure: str
    holds: bool | None = None  # None: there is no target


class Cost(NamedTuple):
    """What one run of a command took."""

    seconds: float
    cpu_seconds: float
    mebibytes: float


class Summary(NamedTuple):
    """How long something took, in ms."""

    median: float
    p99: float
    worst: float

    def __str__(self) -> str:
        return f"{self.median:.1f} ms (99th percentile {self.p99:.1f}, worst {self.worst:.1f})"


def measure(command: Sequence[object]) -> Cost:
    began = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, command
    return Cost(
        time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    )


def report(rows: Iterable[Row]) -> None:
    verdicts = {True: "ok", False: "MISSED", None: ""}
    missed = False
    for row in rows:
        print(f"{verdicts[row.holds]:7}{row.measure}: {row.figure}", flush=True)
        missed |= row.holds is False
    sys.exit(missed)


def summary(seconds: list[float]) -> Summary:
    times = sorted(1000 * one for one in seconds)
    p99 = times[math.ceil(0.99 * len(times)) - 1]
    return Summary(statistics.median(times), p99, times[-1])


def median_ratio(these: list[float], those: list[float]) -> float:
    """For two series that were measured in turns, so that each pair met the same machine."""
    return statistics.median(this / that for this, that in zip(these, those, strict=True))


def resident_mebibytes(pid: int | str = "self", field: str = "VmRSS") -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9
