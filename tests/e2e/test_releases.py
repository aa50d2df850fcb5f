"""What each release stored and printed, held against today's program."""

import json
import shutil

import pytest

from support.books import assert_books_balance
from support.helpers import ROOT, upcard

FOLDERS = sorted(path.parent for path in ROOT.glob("tests/golden/releases/*/*/commands.jsonl"))


# What a release got wrong, or said less well, and what is right.
CORRECTED = {
    "86b0af8/no-data:3[0].errors[0].message": 'Text goes in quotes. Write surrender = "late"',
    # The last hand showed under a seat's new occupant.
    "86b0af8/waiting-changes:4[0].seats[1].hands": [],
    "86b0af8/waiting-changes:5[0].seats[1].hands": [],
    "86b0af8/waiting-changes:5[0].seats[2].hands": [],
}


def assert_still_holds(then, now, where):
    """Keys may have been added."""
    then = CORRECTED.get(where, then)
    if isinstance(then, dict):
        for key, value in then.items():
            assert_still_holds(value, now[key], f"{where}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for i, pair in enumerate(zip(then, now, strict=True)):
            assert_still_holds(*pair, f"{where}[{i}]")
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then), where


def documents(text):
    decoder, found = json.JSONDecoder(), []
    while text := text.lstrip():
        document, end = decoder.raw_decode(text)
        found.append(document)
        text = text[end:]
    return found


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_each_command_prints_what_the_release_printed(folder, tmp_path, monkeypatch):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    for line, then in enumerate(documents((folder / "commands.jsonl").read_text("utf-8")), 1):
        arguments = then["arguments"]
        if "script" in then:
            (tmp_path / "script.txt").write_text(then["script"].replace(";", "\n"))
            arguments += ["--script", "script.txt"]
        result = upcard(*arguments)
        assert result.exit_code == then["status"], result.stderr
        assert_still_holds(
            then["prints"], documents(result.stdout), f"{folder.parent.name}/{folder.name}:{line}"
        )
    if (tmp_path / "data").exists():
        assert_books_balance(tmp_path / "data")
        assert not list(tmp_path.glob("data/damaged-*"))
