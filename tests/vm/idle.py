"""What each thread of the idle service costs, with real lgpio."""

import json
import re
import time
import zipfile
from collections import Counter
from pathlib import Path

from vm.system import WHEELS, ok, service, sh

SECONDS = 60
MOST_OF_OURS = 10  # wakeups a second: room for the deadlines, and none for a thread that polls


def counters(pid):
    """Each thread's wakeups and CPU seconds so far."""
    return {
        int(task.name): (
            int(
                re.search(r"(?m)^voluntary_ctxt_switches:\s*(\d+)", (task / "status").read_text())[
                    1
                ]
            ),
            int((task / "schedstat").read_text().split()[0]) / 1e9,
        )
        for task in Path(f"/proc/{pid}/task").iterdir()
    }


def python_threads(pid):
    """The package that each one runs, and its name. The kernel knows neither, so py-spy looks."""
    with zipfile.ZipFile(next(WHEELS.glob("py_spy-*"))) as wheel:
        spy = wheel.extract(next(n for n in wheel.namelist() if n.endswith("/py-spy")), "/root")
    Path(spy).chmod(0o755)
    threads = {}
    for thread in json.loads(sh(f"{spy} dump --json --pid {pid}")):
        files = " ".join(frame["filename"] for frame in reversed(thread["frames"]))
        owner = re.search(r"-packages/(?!click/)(\w+)", files)[1]  # click only calls our command
        threads[thread["os_thread_id"]] = owner, thread["thread_name"]
    return threads


def waits_in(pid, thread):
    """The kernel's function, which reads 0 while the thread is awake."""
    while (function := Path(f"/proc/{pid}/task/{thread}/wchan").read_text()) == "0":
        time.sleep(0.01)
    return function.split(".")[0]


def wakeups():
    pid = service("MainPID")
    names = python_threads(pid)
    time.sleep(10)  # for the results to give way to betting
    before, began = counters(pid), time.monotonic()
    time.sleep(SECONDS)
    after, span = counters(pid), time.monotonic() - began
    # lgpio starts two C threads, for alerts and for PWM. A third would be someone else's.
    assert len(after.keys() - names.keys()) == 2, (after, names)

    totals = Counter()
    print(f"    {'thread':34}{'wakeups/s':>10}{'CPU %':>8}")
    for thread in sorted(after):
        owner, name = names.get(thread) or ("lgpio", f"C, in {waits_in(pid, thread)}")
        woke, cpu = ((b - a) / span for a, b in zip(before[thread], after[thread], strict=True))
        totals["lgpio" if owner == "lgpio" else "ours"] += woke
        print(f"    {owner:7}{name:27}{woke:10.2f}{cpu * 100:8.3f}")
    assert totals["ours"] <= MOST_OF_OURS < totals["lgpio"], totals
    ok("idle, lgpio wakes {lgpio:,.0f} times a second, and the rest {ours:.1f}".format_map(totals))
