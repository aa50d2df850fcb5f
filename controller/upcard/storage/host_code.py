"""The host code, which makes a host of whoever knows it. It is kept in host-code.json."""

import json
import logging
import re
import secrets
import unicodedata
from pathlib import Path
from typing import NamedTuple

from upcard.errors import UpcardError
from upcard.storage.files import DamageError, refuse_newer, set_aside, sorted_errors, write_whole

log = logging.getLogger(__name__)
FILE = "host-code.json"
# 16 of these 29 are over 77 bits. The letters that are left out look like others.
_ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY"
_LENGTH = 16
_GROUP = 4
# Root prints a code and copies it to the boot partition, so nothing else may pass for one.
_AS_PRINTED = re.compile("-".join([f"[{_ALPHABET}]{{{_GROUP}}}"] * (_LENGTH // _GROUP)))
_LATIN_TWINS = str.maketrans("OILZSBU", "011258V")
_CYRILLIC_TWINS = str.maketrans("АВСЕНІКМОРТХУЗ", "A8CEH1KM0PTXY3")


class HostCode(NamedTuple):
    """A code, as it is printed.

    `renewal` is empty until the owner asks for a new code, and is random from then on. A phone
    that became a host under another renewal is a host no longer.
    """

    code: str
    renewal: str = ""

    def matches(self, typed: str) -> bool:
        """Case, spaces, dashes and letters that look alike make no difference."""
        return secrets.compare_digest(_plain(typed).encode(), _plain(self.code).encode())


def read_code(folder: Path) -> HostCode | None:
    path = folder / FILE
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > 1:
            refuse_newer(path, data["format"], 1)
        found = HostCode(data["code"], data["renewal"])
        if _AS_PRINTED.fullmatch(found.code) and isinstance(found.renewal, str):
            return found
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UpcardError(
            f"Cannot read {path}: {error.strerror}. Use sudo, or check its owner."
        ) from None
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    raise DamageError(f"{path} is damaged.")


def ensure_code(folder: Path) -> HostCode:
    """Makes a code if there is none that can be read. That revokes nobody."""
    try:
        if found := read_code(folder):
            return found
    except DamageError as damage:
        with sorted_errors():
            set_aside(folder / FILE, folder)
        log.warning("%s There is a new host code. To see it, run: upcard pair", damage)
    return _save(folder, HostCode(_random_code()))


def renew_code(folder: Path) -> HostCode:
    """Makes a new code. That one write revokes every host, whether the table runs or not."""
    ensure_code(folder)  # so that a newer Upcard's file is refused
    return _save(folder, HostCode(_random_code(), renewal=secrets.token_hex(8)))


def _random_code() -> str:
    letters = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
    return "-".join(letters[at : at + _GROUP] for at in range(0, _LENGTH, _GROUP))


def _plain(typed: str) -> str:
    capitals = unicodedata.normalize("NFKC", typed).upper()
    letters = "".join(filter(str.isalnum, capitals))
    return letters.translate(_LATIN_TWINS).translate(_CYRILLIC_TWINS)


def _save(folder: Path, code: HostCode) -> HostCode:
    path = folder / FILE
    with sorted_errors():
        write_whole(path, json.dumps({"format": 1, **code._asdict()}).encode())
        path.chmod(0o600)
    return code
