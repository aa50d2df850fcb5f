"""Whether a running table has the devices."""

from pathlib import Path

from upcard.diagnostics.machines import output_of
from upcard.errors import UpcardError
from upcard.storage import files


def check_unoccupied(data: Path) -> str:
    if output_of("systemctl", "is-active", "upcard").strip() in ("active", "activating"):
        raise UpcardError(
            "The upcard service is running, and holds the buttons and displays. "
            "Stop it with: sudo systemctl stop upcard"
        )
    if files.is_locked(data):
        raise UpcardError(
            f"A table is running on {data}, and holds the buttons and displays. "
            "Stop it with Ctrl-C or, if it is the service: sudo systemctl stop upcard"
        )
    return "not running, so the devices are free"
