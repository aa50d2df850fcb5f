"""The guest's files, shell and systemd, as the checks use them."""

import subprocess
import time
from pathlib import Path

PAYLOAD = Path("/payload")
SOURCE, WHEELS = PAYLOAD / "source", PAYLOAD / "wheels"
CONFIG, DATA = Path("/etc/upcard/table.toml"), Path("/var/lib/upcard")
CURRENT = Path("/opt/upcard/current")
UNIT = Path("/etc/systemd/system/upcard.service")
BOOT_FILE = Path("/boot/upcard-host-code.txt")
RULE = "/etc/udev/rules.d/70-upcard-shoe.rules"
DROP_INS = Path(f"{UNIT}.d")


def sh(command, status=0):
    done = subprocess.run(
        command, shell=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    assert done.returncode == status, f"{command} gave {done.returncode}:\n{done.stdout}"
    return done.stdout


def expect(text, *parts):
    for part in parts:
        assert part in text, f"{part!r} is not in:\n{text}"


def ok(what):
    print(f"ok  {what}")


def service(key):
    return sh(f"systemctl show --value -p {key} upcard").strip()


def journal():
    return sh("journalctl --sync; journalctl -b -u upcard -o cat")


def until(condition, seconds=180):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, "waited in vain"
        time.sleep(1)


def drop_in(text):
    DROP_INS.mkdir(exist_ok=True)
    (DROP_INS / "test.conf").write_text(text)
    sh("systemctl daemon-reload")


def installer(options="", source=SOURCE, wheels=WHEELS, status=0):
    return sh(
        f"PIP_NO_INDEX=1 PIP_FIND_LINKS={wheels} {source}/systemd/install.sh {options}", status
    )


def history():
    return sh("sudo upcard history --format jsonl")
