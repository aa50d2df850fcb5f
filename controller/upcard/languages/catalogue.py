"""Finds and reads the catalogues. They are read as written, so nothing has to be compiled."""

import gettext
import io
import logging
import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

from upcard.contract.settings import ENGLISH
from upcard.errors import InputError
from upcard.textfile import read_text

log = logging.getLogger(__name__)
FOLDER = Path(__file__).parent
MAX_BYTES = 1_000_000
_FILES = {path.stem.lower().replace("_", "-"): path for path in FOLDER.glob("*.po")}
LANGUAGES = (ENGLISH, *sorted(_FILES.keys() - {ENGLISH}))


@cache
def native_name(code: str) -> str:
    return excerpt(code, ()).info().get("x-native-name", code)


def excerpt(code: str, templates: Collection[str]) -> gettext.NullTranslations:
    """The header and a few messages, which takes a fraction of the time of a whole catalogue."""
    return _read(code, only=[f'msgid "{template}"' for template in templates])


def catalogue(code: str) -> gettext.NullTranslations:
    """The source has the English, so a table that plays in it reads no file."""
    return gettext.NullTranslations() if code == ENGLISH else _read(code)


def _read(code: str, only: list[str] | None = None) -> gettext.NullTranslations:
    """What is wrong in a file stays English: a guest's choice must not stop the table."""
    import polib

    path = _FILES[code]
    try:
        text = read_text(path, MAX_BYTES)
        if only is not None:
            header, *blocks = text.split("\n\n")
            wanted = [block for block in blocks if any(line in block for line in only)]
            text = "\n\n".join([header, *wanted])
        entries = polib.pofile(text)
        entries.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        for entry in entries.translated_entries():
            known = _fields(entry.msgid) | _fields(entry.msgid_plural)
            if any(_fields(one) - known for one in (entry.msgstr, *entry.msgstr_plural.values())):
                log.warning('%s: copy each {field} of "%s" as it is.', path.name, entry.msgid)
                entry.flags.append("fuzzy")
        return gettext.GNUTranslations(io.BytesIO(entries.to_binary()))
    except (InputError, OSError, ValueError, IndexError) as error:
        log.warning("%s cannot be used: %s. Correct it, and restart.", path.name, error)
        return gettext.NullTranslations()


def _fields(template: str) -> set[str]:
    """Whatever is in braces, and any brace that has no partner."""
    return set(re.findall(r"\{[^{}]*\}|[{}]", template))
