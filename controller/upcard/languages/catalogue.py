"""Finds and reads the catalogues. They are read as written, so nothing has to be compiled."""

import gettext
import io
import logging
import re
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
    return _read(code, header_only=True).info().get("x-native-name", code)


def catalogue(code: str) -> gettext.NullTranslations:
    """The source has the English, so a table that plays in it reads no file."""
    return gettext.NullTranslations() if code == ENGLISH else _read(code)


def _read(code: str, header_only: bool = False) -> gettext.NullTranslations:
    """What is wrong in a file stays English: a guest's choice must not stop the table."""
    import polib

    path = _FILES[code]
    try:
        text = read_text(path, MAX_BYTES)
        entries = polib.pofile(text.partition("\n\n")[0] if header_only else text)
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
