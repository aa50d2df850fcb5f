"""Copies the firmware to the shoe's Pico, with mpremote."""

import errno
import secrets
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import serial

import upcard_shoe
from upcard.contract.shoe import Report
from upcard.devices.pi import not_in_group
from upcard.devices.shoe.link import only_os_errors
from upcard.devices.shoe.protocol import NO_BOOT, command_line, read_answer
from upcard.errors import UpcardError

FIRMWARE = Path(upcard_shoe.__file__).parent
REPEAT_S = 0.25
REPEATS = 18  # they outlast a move, during which the firmware is silent
RESTART_S = 1
RESTART_WAITS = 10
COPY_S = 120
NO_PORT = "failed to access"  # mpremote's words
# main.py goes first and comes back last, so a board unplugged half way starts at the prompt.
ERASE = """\
import os
if "main.py" in os.listdir():
    os.remove("main.py")
if "upcard_shoe" not in os.listdir():
    os.mkdir("upcard_shoe")
for name in os.listdir("upcard_shoe"):
    os.remove("upcard_shoe/" + name)
"""


def flash(port: str) -> None:
    """Replaces main.py and upcard_shoe/ on a Pico that has MicroPython, and restarts it."""
    restarting = _stop_firmware(port)
    for _ in range(RESTART_WAITS if restarting else 1):
        if restarting:
            time.sleep(RESTART_S)
        complaint = _copy(port)
        if complaint is None:
            return
        if NO_PORT not in complaint:
            break
    raise UpcardError(f"Could not copy the firmware to {port}: {_explain(complaint or '')}")


def _stop_firmware(port: str) -> bool:
    """Whether it was running. It ignores Ctrl-C, so it has to be asked to restart at the prompt."""
    run = secrets.token_hex(4)
    hello = None
    try:
        with (
            only_os_errors(),
            serial.Serial(port, timeout=0, write_timeout=1, exclusive=True) as line,
        ):
            if hello := _ask(line, NO_BOOT, run, 1, "HELLO"):
                with suppress(OSError):  # the port goes when it restarts
                    _ask(line, hello.boot, run, 2, "FLASH")
    except OSError as error:
        if error.errno == errno.EACCES:
            raise not_in_group(port, "dialout") from error
        raise UpcardError(
            f"Could not talk to {port}: {error}. Check the USB cable, and stop any table that is "
            "using the shoe."
        ) from error
    return hello is not None


def _ask(line: serial.SerialBase, boot: str, run: str, number: int, verb: str) -> Report | None:
    heard = b""
    for _ in range(REPEATS):
        line.write(command_line(boot, run, number, verb))
        time.sleep(REPEAT_S)
        heard += line.read(4096)
        for answer in map(read_answer, heard.split(b"\n")):
            if answer and answer[:2] == (run, number):
                return answer[2]
    return None


def _copy(port: str) -> str | None:
    """What mpremote complained of, if it failed."""
    main = FIRMWARE / "main.py"
    modules = [str(path) for path in sorted(FIRMWARE.glob("*.py")) if path != main]
    command = [sys.executable, "-m", "mpremote", "connect", f"port:{port}"]
    command += ["+", "exec", ERASE]
    command += ["+", "cp", *modules, ":upcard_shoe/"]
    command += ["+", "cp", str(main), ":main.py"]
    command += ["+", "reset"]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=COPY_S, check=False
        )
    except subprocess.TimeoutExpired:
        return f"mpremote had not finished after {COPY_S} seconds"
    if done.returncode == 0:
        return None
    lines = (done.stderr.strip() or done.stdout.strip()).decode(errors="replace").splitlines()
    return lines[-1] if lines else f"mpremote ended with status {done.returncode}"


def _explain(complaint: str) -> str:
    if "raw repl" in complaint:
        return (
            "no MicroPython prompt answers there. Hold BOOTSEL while you plug the Pico in, copy "
            "MicroPython's .uf2 file to the drive that appears, and flash again."
        )
    if NO_PORT in complaint:
        return (
            "the port is gone or in use. Stop any table that is using the shoe, see whether the "
            "Pico has come back under another name, and flash again."
        )
    return f"{complaint.rstrip('.')}. Unplug the Pico, plug it in, and flash again."
