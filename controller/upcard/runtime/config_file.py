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
    """Owns the path of table.toml, and the command line's overrides of it."""

    def __init__(self, path: Path, *, sim: bool = False, **overrides: int | None) -> None:
        self.path, self._sim, self._overrides = path, sim, overrides
        self._lock = threading.Lock()

    def read(self) -> Config:
        return parse_config(self._text(), str(self.path), sim=self._sim, **self._overrides)

    def change(self, changes: Mapping[KeyPath, object]) -> Config:
        """Starts from what is on disk now, so that hand edits survive."""
        from upcard.config.editing import edited  # tomlkit is slow to load

        with self._lock:
            self.read()
            text = edited(self._text(), changes)
            # The panel has the last word over the command line.
            overrides = {k: v for k, v in self._overrides.items() if ("table", k) not in changes}
            config = parse_config(text, self.path.name, sim=self._sim, **overrides)
            try:
                crlf = self.path.exists() and b"\r" in self.path.read_bytes()
                write_whole(self.path, text.replace("\n", "\r\n" if crlf else "\n").encode())
            except OSError as error:
                raise UpcardError(
                    f"Cannot write {self.path}: {error.strerror}. Nothing was changed."
                ) from error
            self._overrides = overrides
        return config

    def _text(self) -> str:
        return read_text(self.path, MAX_BYTES) if self.path.exists() else ""
