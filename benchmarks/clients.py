"""Runs the stand-in clients of a benchmark."""

import threading
import time
from collections.abc import Callable, Iterable


def keep_open(clients: Iterable[Callable[[], None]]) -> None:
    """Starts each on its own thread. It ends after an hour, or as soon as one of them fails."""
    threads = [threading.Thread(target=client, daemon=True) for client in clients]
    for thread in threads:
        thread.start()
        time.sleep(0.1)
    for _ in range(3600):
        if not all(thread.is_alive() for thread in threads):
            break
        time.sleep(1)
