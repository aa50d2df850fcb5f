"""What a phone can call this computer."""

import contextlib
import socket
import struct

ANYWHERE = "0.0.0.0"
_SIOCGIFADDR = 0x8915


def own_name() -> str:
    return socket.gethostname().partition(".")[0].lower()


def address_for_phones(host: str, port: int) -> str:
    """Asked afresh for each pairing: the network may come up long after the table."""
    if host == ANYWHERE:
        host = f"{own_name()}.local"
        with contextlib.suppress(OSError, IndexError):
            host = _addresses()[0]
    return host if port == 80 else f"{host}:{port}"


def _addresses() -> list[str]:
    import fcntl  # only a Pi gets here

    # Wi-Fi first: it is what a hotspot's phones can reach.
    names = sorted(
        (name for _, name in socket.if_nameindex()), key=lambda n: (n[0] != "w", n[0] != "e")
    )
    found = []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for name in names:
            with contextlib.suppress(OSError):
                answer = fcntl.ioctl(probe, _SIOCGIFADDR, struct.pack("40s", name.encode()))
                found.append(socket.inet_ntoa(answer[20:24]))
    return [address for address in found if not address.startswith("127.")]
