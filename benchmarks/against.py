"""The working tree against a commit: release to card, start-up and memory, in one run.

The two take turns, so that a change in the machine's speed falls on both. Give a commit, and
then a number of hits for a shorter run.
"""

import compileall
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import BUILD, ROOT, Row, median_ratio, report, resident_mebibytes, summary
from table_process import TableProcess, running_table

LAST_RELEASE = "ef6f41c"
HITS = 105  # five rounds
STARTS = 21
MOST_DELAY = 1  # ms
MOST_GROWTH = 1.15  # times
SEVEN = "table.seats = 7"
# Every round starts from a stacked shoe, and only the waits between presses are shortened.
TIMED = """
table = {seats = 7, card_pace = 0.1, results_pause = 0.5}
rules = {decks = 8, penetration = 0}
lamps.enabled = true
"""


def unpack(commit: str, folder: Path) -> None:
    archive = subprocess.run(
        ["git", "archive", "--end-of-options", commit, "controller", "firmware"],
        cwd=ROOT,
        capture_output=True,
        check=False,
    )
    if archive.returncode != 0:
        why = archive.stderr.decode(errors="replace").strip()
        sys.exit(f"Cannot unpack {commit} ({why}). Give a commit that this clone has.")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)


def new_folder(scratch: Path) -> Path:
    return Path(tempfile.mkdtemp(dir=scratch))


def start_up(theirs: Path, scratch: Path) -> Row:
    data = {ROOT: new_folder(scratch), theirs: new_folder(scratch)}
    seconds: dict[Path, list[float]] = {ROOT: [], theirs: []}
    order = [ROOT, theirs]
    for _ in range(STARTS):
        for source in order:
            with running_table(data[source], SEVEN, source=source) as table:
                seconds[source].append(table.start_seconds)
        order.reverse()
    ratio = median_ratio(seconds[ROOT], seconds[theirs])
    our_median = statistics.median(seconds[ROOT])
    their_median = statistics.median(seconds[theirs])
    figure = f"{ratio:.2f} times ({our_median:.3f} s against {their_median:.3f} s)"
    return Row("start to first screen", figure, ratio <= MOST_GROWTH)


def hit(table: TableProcess) -> float:
    table.tell("hit")
    answer = table.answers.readline()
    assert answer, "a table has stopped"
    return float(answer)


def play(theirs: Path, scratch: Path, hits: int) -> list[Row]:
    """Both are dealt the same cards, so each hit is compared with its twin."""
    with (
        running_table(new_folder(scratch), TIMED, "timed_table.py", ROOT) as our_table,
        running_table(new_folder(scratch), TIMED, "timed_table.py", theirs) as their_table,
    ):
        times: dict[TableProcess, list[float]] = {our_table: [], their_table: []}
        order = [our_table, their_table]
        for _ in range(hits):
            for table in order:
                times[table].append(hit(table))
            order.reverse()
        our_memory = resident_mebibytes(our_table.pid, "VmHWM")
        their_memory = resident_mebibytes(their_table.pid, "VmHWM")
    pairs = zip(times[our_table], times[their_table], strict=True)
    delay = 1000 * statistics.median(our_time - their_time for our_time, their_time in pairs)
    growth = our_memory / their_memory
    memory = f"{growth:.2f} times ({our_memory:.1f} MiB against {their_memory:.1f} MiB)"
    return [
        Row("release to card, median difference", f"{delay:+.2f} ms", delay <= MOST_DELAY),
        Row("  in the working tree", str(summary(times[our_table]))),
        Row("  at the commit", str(summary(times[their_table]))),
        Row("peak memory", memory, growth <= MOST_GROWTH),
    ]


def rows(commit: str = LAST_RELEASE, hits: str | int = HITS) -> list[Row]:
    BUILD.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as unpacked,
        tempfile.TemporaryDirectory(dir=BUILD) as scratch,
    ):
        theirs = Path(unpacked).resolve()
        unpack(commit, theirs)
        for source in (ROOT, theirs):  # as an installed table's modules are
            compileall.compile_dir(source / "controller", quiet=1)
        return [
            Row("the working tree, against", commit),
            *play(theirs, Path(scratch), int(hits)),
            start_up(theirs, Path(scratch)),
        ]


if __name__ == "__main__":
    report(rows(*sys.argv[1:]))
