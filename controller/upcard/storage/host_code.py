"""The host code, which makes a host of whoever knows it."""

import json
import secrets
from pathlib import Path
from typing import NamedTuple

from upcard.storage.files import sorted_errors, write_whole

_ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY"


class HostCode(NamedTuple):
    """The code in host-code.json."""

    code: str


def ensure_code(folder: Path) -> HostCode:
    path = folder / "host-code.json"
    with sorted_errors():
        if not path.exists():
            code = "".join(secrets.choice(_ALPHABET) for _ in range(16))
            write_whole(path, json.dumps({"code": code}).encode())
        return HostCode(json.loads(path.read_bytes())["code"])


def is_same_code(typed: str, code: str) -> bool:
    return secrets.compare_digest(typed.encode(errors="replace"), code.encode())
