"""The checks on the emulated Cortex-A53, in the folder that run.sh has filled."""

import csv
import json
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

from PIL import Image

WORK = Path(sys.argv[1])
ROOT, SOURCE = WORK / "root", WORK / "source"
# The default wiring in docs/configuration.md.
PINS = {1: (17, 27), 2: (22, 23), 3: (24, 25), 4: (5, 6)}
IDENTIFY = """
import json, platform, numpy, PIL
from numpy._core._multiarray_umath import __cpu_features__ as features
versions = f"Python {platform.python_version()}, numpy {numpy.__version__}"
versions += f", Pillow {PIL.__version__}"
print(json.dumps([platform.machine(), features, versions]))
"""


def python(folder, *arguments):
    emulator = ["qemu-aarch64", "-cpu", "cortex-a53", "-L", ROOT]
    done = subprocess.run(
        [*emulator, ROOT / "usr/bin/python3", "-S", *arguments],
        cwd=folder,
        env={"PATH": "/usr/bin", "HOME": folder, "PYTHONPATH": WORK / "site"},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, f"status {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout


def upcard(folder, line, config=""):
    (folder / "table.toml").write_text(config)
    return python(folder, "-m", "upcard", *line, "--config", "table.toml")


def pixels(path):
    with Image.open(path) as picture:
        return picture.size, picture.convert("1").tobytes()


def processor(folder):
    machine, features, versions = json.loads(python(folder, "-c", IDENTIFY))
    # A wheel that needed the later cores' dot products would crash a Pi 3 or a Zero 2.
    assert (machine, features["ASIMD"], features["ASIMDDP"]) == ("aarch64", True, False), features
    return f"ARMv8.0 loads {versions}"


def scripted_round(folder):
    (folder / "script").write_text("tap 1 stand\nwait 3\ntap 1 hit\nwait 2.3\n")
    line = ["sim", "--script", "script", "--cards", "TS 7D 6H QC KD", "--frames", "frames"]
    (seat,) = json.loads(upcard(folder, line, "table.seats = 1"))["seats"]
    (hand,) = seat["hands"]
    assert (hand["cards"], hand["total"], seat["chips"]) == (["TS", "6H", "KD"], 26, 990), seat
    assert pixels(folder / "frames/seat-1.png") == pixels(SOURCE / "tests/golden/screens/bust.png")
    return "a scripted 16 draws a king and loses its bet, and the display has the approved pixels"


def selftest(folder):
    said = upcard(folder, ["selftest", "--sim"])
    for seat, (hit, stand) in PINS.items():
        for part in (f"HIT button: GPIO {hit}", f"STAND button: GPIO {stand}", "display: took"):
            assert f"ok    seat {seat}'s {part}" in said, said
    return "`selftest --sim` passes each seat's buttons and display"


def house_edge(folder):
    with (SOURCE / "tests/cases/house-edge.csv").open() as file:
        rules = next(row for row in csv.DictReader(file) if row["decks"] == "6")
    published = float(rules.pop("edge_percent"))
    config = "".join(
        f"rules.{key} = {value if value.isdigit() or value in ('true', 'false') else repr(value)}\n"
        for key, value in rules.items()
    )
    edge = json.loads(upcard(folder, ["odds", "--json"], config))["edge_percent"]
    assert abs(edge - published) <= 0.01, (edge, published)
    return f"a six-deck house edge is {edge:.4f}%, and the published one {published}%"


def main():
    checks, failed = (processor, scripted_round, selftest, house_edge), 0
    for check in checks:
        with tempfile.TemporaryDirectory() as folder:
            try:
                print(f"ok  {check(Path(folder))}")
            except AssertionError:
                print(f"FAILED  {check.__name__}\n{traceback.format_exc()}")
                failed += 1
    print(f"{len(checks) - failed} passed, {failed} failed")
    sys.exit(failed > 0)


if __name__ == "__main__":
    main()
