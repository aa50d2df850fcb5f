"""table.toml as the one source of truth for what the operator changes."""

import threading
from collections.abc import Mapping
from pathlib import Path

from upcard.config.load import MAX_BYTES, Config, parse_config
from upcard.config.mistakes import KeyPath
from upcard.errors import UpcardError
from upcard.storage.atomic import write_whole
from upcard.textfile import read_text


class ConfigFile:
    def __init__(self, path: Path, seats: int | None = None, sim: bool = False) -> None:
        self.path, self._seats, self._sim = path, seats, sim
        self._lock = threading.Lock()

    def read(self) -> Config:
        return parse_config(self._text(), self.path.name, self._seats, self._sim)

    def change(self, changes: Mapping[KeyPath, object]) -> Config:
        """Starts from what is on disk now, so that hand edits survive."""
        from upcard.config.editing import edited  # tomlkit is slow to load

        with self._lock:
            self.read()
            text = edited(self._text(), changes)
            config = parse_config(text, self.path.name, self._seats, self._sim)
            try:
                crlf = self.path.exists() and b"\r" in self.path.read_bytes()
                write_whole(self.path, text.replace("\n", "\r\n" if crlf else "\n").encode())
            except OSError as error:
                raise UpcardError(
                    f"Cannot write {self.path}: {error.strerror}. Nothing was changed."
                ) from error
        return config

    def _text(self) -> str:
        return read_text(self.path, MAX_BYTES) if self.path.exists() else ""
