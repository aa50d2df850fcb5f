"""`[mqtt]`: the broker that a table joins."""

import os
from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple

from upcard.config.mistakes import KeyPath, Mistake
from upcard.config.schema import File

PLAIN_PORT, TLS_PORT = 1883, 8883


class Broker(NamedTuple):
    """Where the broker is, and who this table is there. The password stays in its file."""

    host: str
    port: int
    name: str
    username: str | None = None
    password_file: Path | None = None
    tls: bool = False
    authority: Path | None = None  # with None, those that the system trusts

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def in_force(self) -> dict[str, object]:
        """What `check` prints in place of the file's own. A password may be in the wrong key."""
        is_missing = self.password_file and not os.path.isfile(self.password_file)  # noqa: PTH113
        return {"port": self.port} | ({"password_file": "(not found)"} if is_missing else {})


def broker_of(file: File, folder: Path) -> Broker | None:
    """Files are found from `folder`, which is the config's."""

    def beside(path: object) -> Path | None:
        return (folder / path).absolute() if isinstance(path, str) else None

    if not (own := file.mqtt).host or not own.name:
        return None
    port = own.port or (TLS_PORT if own.tls else PLAIN_PORT)
    login = own.username, beside(own.password_file)
    return Broker(own.host, port, own.name, *login, bool(own.tls), beside(own.tls))


def missing_keys(file: File, wrong: Container[KeyPath]) -> Iterator[Mistake]:
    own = file.mqtt
    for key, is_missing, what in (
        ("host", own.host == "", 'the broker, like host = "pi-hub.local"'),
        ("name", own.name == "", 'what this table is called, like name = "kitchen"'),
        ("username", own.password_file and not own.username, "whose password that is"),
    ):
        if is_missing and ("mqtt", key) not in wrong and ("mqtt",) not in wrong:
            yield Mistake(("mqtt", key), f"this is missing. Give {what}.")
