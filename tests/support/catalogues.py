"""Brings each language's catalogue up to date with the source. `make catalogues` runs it."""

from functools import cache

import polib
from babel.messages.extract import extract_from_dir

from upcard.languages.catalogue import FOLDER

KEYWORDS = {"Message": None, "Plural": (1, 2), "PayLine": None}


@cache
def _found():
    tags = {"comment_tags": ["Translators:"], "strip_comment_tags": True}
    return list(extract_from_dir(FOLDER.parent, keywords=KEYWORDS, **tags))


def extracted():
    """Every message that a guest can meet, with its files and any note for translators."""
    entries = {}
    for file, _, words, notes, _ in _found():
        one, other = (words, "") if isinstance(words, str) else words
        entry = entries.setdefault(one, polib.POEntry(msgid=one, msgid_plural=other))
        entry.comment = entry.comment or " ".join(notes)
        entry.flags = ["python-brace-format"] * ("{" in one + other)
        if (file, "") not in entry.occurrences:
            entry.occurrences.append((file, ""))
    return list(entries.values())


def updated(path):
    catalogue = polib.pofile(str(path), wrapwidth=100)
    known = {entry.msgid: entry for entry in catalogue}
    catalogue[:] = extracted()
    for entry in catalogue:
        if path.stem != "en" and (old := known.get(entry.msgid)):
            entry.msgstr, entry.msgstr_plural = old.msgstr, old.msgstr_plural
            entry.flags += ["fuzzy"] * old.fuzzy
        elif entry.msgid_plural:
            english = entry.msgid, entry.msgid_plural
            entry.msgstr_plural = dict(enumerate(english if path.stem == "en" else ("", "")))
        elif path.stem == "en":
            entry.msgstr = entry.msgid
    return catalogue


if __name__ == "__main__":
    for path in FOLDER.glob("*.po"):
        updated(path).save()
