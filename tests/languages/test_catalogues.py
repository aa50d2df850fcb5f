import gettext
import re
import shutil
import subprocess
import sys

import polib
import pytest
from babel import Locale
from babel.numbers import format_decimal

from support.catalogues import extracted, updated
from support.helpers import ROOT
from upcard.contract.message import Amount, Plural
from upcard.languages import LANGUAGES, language
from upcard.languages.catalogue import FOLDER

FILES = sorted(FOLDER.glob("*.po"))
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)


def fields(text):
    return set(re.findall(r"\{\w+\}", text))


def test_the_languages_that_ship():
    assert {"en", "es", "de", "fr", "uk"} <= set(LANGUAGES)


@each_file
def test_it_has_every_message_with_its_fields(path):
    catalogue = polib.pofile(str(path))
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []
    assert {e.msgid for e in catalogue} == {e.msgid for e in extracted()}, "Run: make catalogues"
    forms = int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])
    for entry in catalogue:
        assert len(entry.msgstr_plural) == forms * bool(entry.msgid_plural), entry.msgid
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert fields(text) | {"{count}"} == fields(entry.msgid) | {"{count}"}, entry.msgid


def test_the_english_one_is_the_sources_own_words():
    assert (FOLDER / "en.po").read_text("utf-8") == str(updated(FOLDER / "en.po"))


@pytest.mark.parametrize("code", ["es", "de", "fr", "uk"])
def test_it_says_that_a_model_translated_it(code):
    assert "Model-translated" in polib.pofile(str(FOLDER / f"{code}.po")).header


@each_file
def test_its_plural_rule_agrees_with_unicodes(path):
    rule = polib.pofile(str(path)).metadata["Plural-Forms"].partition("plural=")[2].strip(";")
    form, category = gettext.c2py(rule), Locale.parse(path.stem).plural_form
    pairs = {(form(n), category(n)) for n in range(1200)}
    assert len(pairs) == len(dict(pairs)) == len({name for _, name in pairs})


@each_file
def test_its_numbers_agree_with_unicodes(path):
    say = language(path.stem.lower().replace("_", "-"))
    assert say(Amount(123_456_750)) == format_decimal(1_234_567.5, "#,##0.00", path.stem)
    assert say(Amount(-2_500_000)) == format_decimal(-25_000, locale=path.stem)


@pytest.mark.parametrize(
    ("code", "amount", "written"),
    [
        ("es", Amount(101_550, signed=True), "+1015,50"),
        ("es", Amount(100_000_000), "1.000.000"),
        ("de", Amount(101_500), "1.015"),
        ("de", Amount(990_000_000, short=True), "9,9\xa0Mio"),
        ("uk", Amount(2_500_000, short=True), "25\xa0тис"),
    ],
)
def test_amounts(code, amount, written):
    assert language(code)(amount) == written


def test_ukrainian_has_three_plurals_and_one_for_fractions():
    def chips(value):
        return language("uk")(Plural("Need {count} chip", "Need {count} chips", Amount(value)))

    words = [chips(value).split()[-1] for value in (100, 300, 500, 1100, 2100, 2150)]
    assert words == ["фішка", "фішки", "фішок", "фішок", "фішка", "фішки"]


def play_with(tmp_path, catalogue):
    """A copy of the program that has one more file, and its first screen in that language."""
    shutil.copytree(ROOT / "controller/upcard", tmp_path / "upcard")
    (tmp_path / "upcard/languages/pt_BR.po").write_bytes(catalogue)
    program = """if True:
        from support.tables import Evening
        print(ascii(Evening('table.language = "pt_BR"').text(1)))"""
    command = [
        sys.executable,
        "-c",
        f"import sys; sys.path.append({str(ROOT / 'tests')!r})\n{program}",
    ]
    return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)


def test_a_language_is_one_file_and_a_slip_in_it_stays_english(tmp_path):
    text = (FOLDER / "en.po").read_text("utf-8").replace('msgstr "Change"', 'msgstr "Não"')
    text = text.replace('msgstr "Seat {seat}"', 'msgstr "Lugar {lugar}"')
    done = play_with(tmp_path, text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert ("N\\xc3O" in done.stdout, "Seat 1" in done.stdout) == (True, True)
    assert 'pt_BR.po: copy each {field} of "Seat {seat}"' in done.stderr


def test_a_broken_file_is_named_and_the_table_plays_on(tmp_path):
    done = play_with(tmp_path, b'msgid "Change"\nnonsense\n')
    assert "CHANGE" in done.stdout
    assert re.search(r"pt_BR.po cannot be used: .*line 2", done.stderr)
