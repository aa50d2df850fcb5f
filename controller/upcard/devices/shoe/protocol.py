"""The host's half of the shoe's line protocol. The firmware has its own, so that neither drifts."""

import zlib

from upcard.contract.shoe import Report, Status

VERSION = 1
MAX_LINE = 160
NO_BOOT = "-"  # for HELLO, which is how the host learns the boot id


def command_line(boot: str, run: str, number: int, verb: str) -> bytes:
    """It starts with a newline, which ends whatever junk came before."""
    payload = f"{boot} {run} {number} {verb}".encode()
    return b"\n%b*%08x\n" % (payload, zlib.crc32(payload))


def read_answer(line: bytes) -> tuple[str, int, Report] | None:
    """The run id and number that it answers, and what it says. None for junk."""
    payload, _, checksum = line.strip().rpartition(b"*")
    if len(line) > MAX_LINE or checksum != b"%08x" % zlib.crc32(payload):
        return None
    try:
        boot, run, number, status, *rest = payload.decode("ascii").split()
        said = dict(word.split("=") for word in rest)
        if int(said["v"]) != VERSION:
            return run, int(number), Report(Status.WRONG_VERSION, boot)
        flags = {key: said[key] == "1" for key in ("reader", "hopper", "staged", "exit")}
        tag = said["uid"].strip("-")
        return run, int(number), Report(Status(status), boot, int(said["out"]), tag, **flags)
    except (ValueError, KeyError):
        return None
