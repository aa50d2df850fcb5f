"""Takes the program's place in the unit, and tries what the table needs and what it must not do."""

import errno
import os
import socket
import time
from pathlib import Path

from smbus2 import SMBus

from upcard.runtime.systemd import notify

# The drivers are loaded only after this, as for a part that is plugged in later.
notify("READY=1")
while not (bus := Path("/run/probe-bus")).exists():
    time.sleep(0.2)

with SMBus(int(bus.read_text())) as i2c:
    i2c.write_byte_data(0x3C, 0, 0xAF)
    assert i2c.read_byte_data(0x3C, 0) == 0xAF
os.close(os.open("/dev/ttyUSB0", os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK))
assert Path("/proc/cpuinfo").read_text()
socket.create_server(("0.0.0.0", 8021)).close()
assert socket.if_nameindex()

config = Path("/etc/upcard/table.toml")
rewritten = config.with_suffix(".new")
rewritten.write_bytes(config.read_bytes())
rewritten.chmod(0o644)
rewritten.replace(config)

# Anyone may write in this folder, so only the confinement can refuse.
refusal = None
try:
    Path("/srv/open/file").touch()
except OSError as error:
    refusal = error.errno
assert refusal == errno.EROFS
notify("STATUS=probed")
time.sleep(600)
