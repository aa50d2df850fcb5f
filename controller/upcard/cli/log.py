"""The log, for a terminal or for the journal."""

import logging
import os
import sys

_PRIORITIES = {logging.INFO: 6, logging.WARNING: 4}  # syslog's; anything worse is an error


class _ForJournal(logging.Formatter):
    """The journal stamps the time itself, and reads a priority from the start of each line."""

    def format(self, record: logging.LogRecord) -> str:
        priority = _PRIORITIES.get(record.levelno, 3)
        return "\n".join(f"<{priority}>{line}" for line in super().format(record).splitlines())


def start_log(level: int) -> None:
    handler = logging.StreamHandler()
    for_terminal = logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S")
    handler.setFormatter(_ForJournal() if _in_journal() else for_terminal)
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("upcard").setLevel(logging.INFO if _in_journal() else level)


def _in_journal() -> bool:
    # The variable alone proves nothing: a desktop's terminals inherit it.
    if not (stream := os.environ.get("JOURNAL_STREAM")):
        return False
    try:
        ours = os.fstat(sys.stderr.fileno())
    except (OSError, ValueError):
        return False
    return stream == f"{ours.st_dev}:{ours.st_ino}"


def as_error(message: str) -> str:
    """So that `journalctl -p warning` shows it."""
    return "\n".join(f"<3>{line}" for line in message.splitlines()) if _in_journal() else message
