"""The host code's copy on the SD card's boot partition, which any computer can read."""

from pathlib import Path

from upcard.storage.files import write_whole

BOOT_FOLDERS = (Path("/boot/firmware"), Path("/boot"))
NAME = "upcard-host-code.txt"
_TEXT = """\
Upcard's host code: {code}

To become a host, open the table's /pair page on a phone, and type this code.
Keep it from guests. Editing this file does not change it.
For a new code, run this on the Pi: sudo upcard pair --new
"""


def leave_on_boot_partition(code: str) -> str:
    """Returns what to tell the owner. A copy that cannot be made fails nothing."""
    folder = next((one for one in BOOT_FOLDERS if one.is_dir()), None)
    if folder is None:
        return "There is no boot partition, so no copy of the host code was left there."
    path = folder / NAME
    content = _TEXT.format(code=code).encode()
    try:
        # This runs at every start, and a boot partition is best written seldom.
        if not path.exists() or path.read_bytes() != content:
            write_whole(path, content)
    except OSError as error:
        return (
            f"The host code could not be written to {path}: {error.strerror}. "
            "Any code in that file is out of date."
        )
    return f"A copy of the host code is in {path}."
