"""`[mqtt]`: the broker that a table joins."""

import os
from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple

from upcard.config.mistakes import KeyPath, Mistake
from upcard.config.schema import File

PLAIN_PORT = 1883
TLS_PORT = 8883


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

    @property
    def lacks_its_password_file(self) -> bool:
        if self.password_file is None:
            return False
        # Unlike Path.is_file, this does not raise for a folder that may not be read.
        return not os.path.isfile(self.password_file)  # noqa: PTH113


def broker_of(file: File, folder: Path) -> Broker | None:
    """Files are found from `folder`, which is the config's."""

    def beside(path: object) -> Path | None:
        return (folder / path).absolute() if isinstance(path, str) else None

    mqtt = file.mqtt
    if not mqtt.host or not mqtt.name:
        return None
    usual_port = TLS_PORT if mqtt.tls else PLAIN_PORT
    return Broker(
        host=mqtt.host,
        port=mqtt.port or usual_port,
        name=mqtt.name,
        username=mqtt.username,
        password_file=beside(mqtt.password_file),
        tls=bool(mqtt.tls),
        authority=beside(mqtt.tls),
    )


def missing_keys(file: File, wrong: Container[KeyPath]) -> Iterator[Mistake]:
    if ("mqtt",) in wrong:
        return
    mqtt = file.mqtt
    missing = {}
    if mqtt.host == "":
        missing["host"] = 'the broker, like host = "pi-hub.local"'
    if mqtt.name == "":
        missing["name"] = 'what this table is called, like name = "kitchen"'
    if mqtt.password_file and not mqtt.username:
        missing["username"] = "whose password that is"
    for key, what in missing.items():
        if ("mqtt", key) not in wrong:
            yield Mistake(("mqtt", key), f"this is missing. Give {what}.")
