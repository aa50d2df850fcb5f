"""What the benchmarks share. They need Linux."""

import math
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

UPCARD = [sys.executable, "-m", "upcard"]
BUILD = Path(__file__).parents[1] / "build"  # a real disk, which /tmp may not be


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


def summary(times: list[float]) -> tuple[float, str]:
    """The 99th percentile in ms of times in seconds, and that with the median and the worst."""
    times = sorted(1000 * one for one in times)
    median, p99 = (times[math.ceil(share * len(times)) - 1] for share in (0.5, 0.99))
    return p99, f"{p99:.1f} ms (median {median:.1f}, worst {times[-1]:.1f})"


def resident_mebibytes(pid: int | str = "self", field: str = "VmRSS") -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9
