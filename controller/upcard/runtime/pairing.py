"""The address at which a phone finds the table."""

import contextlib
import socket
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeAlias

ANYWHERE = "0.0.0.0"
USUAL_PORT = 8021
_PORT_FILE = "shared-port"
Address: TypeAlias = Callable[[], str]  # gives the host and the port, as they are now


def own_name() -> str:
    return socket.gethostname().partition(".")[0].lower()


def address_for_phones(host: str, port: int) -> str:
    """Asked afresh each time: the network may come up long after the table."""
    if host == ANYWHERE:
        host = next(_addresses(), f"{own_name()}.local")
    return host if port == 80 else f"{host}:{port}"


def note_shared_port(folder: Path, port: int) -> None:
    """For `upcard pair`, since the simulator's port is in no config."""
    with contextlib.suppress(OSError):
        (folder / _PORT_FILE).write_text(str(port), "ascii")


def shared_port(folder: Path) -> int | None:
    """The port on which a simulator last shared this folder's table."""
    try:
        return int((folder / _PORT_FILE).read_text("ascii"))
    except (OSError, ValueError):
        return None


def _addresses() -> Iterator[str]:
    import ifaddr  # only a table with a panel needs it

    with contextlib.suppress(OSError):
        # Wi-Fi first: it is what a hotspot's phones can reach.
        adapters = sorted(ifaddr.get_adapters(), key=lambda a: (a.name[0] != "w", a.name[0] != "e"))
        found = (ip.ip for adapter in adapters for ip in adapter.ips)
        yield from (ip for ip in found if isinstance(ip, str) and not ip.startswith("127."))
