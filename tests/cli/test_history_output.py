"""`history --output` writes a whole file or none, and never harms the table's own."""

import codecs
import csv
import errno
import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from support.helpers import scratch, upcard
from support.tables import Evening
from upcard.storage.export import FILE_FORMATS

NAME = 'Ярина, "Zoë"'


@pytest.fixture(scope="module")
def played():
    folder = scratch()
    with closing(Evening(f"seat.1.name = '{NAME}'", "AS TD KH 7C", data=folder)) as evening:
        evening.do("tap 1 stand; wait 9")
    return folder


@pytest.fixture
def data(played):
    return shutil.copytree(played, scratch() / "data")


def export(data, path, *options):
    return upcard("history", "--data", data, "--output", path, *options)


def rows_in(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("options", [[], ["--format", "csv"]])
def test_it_writes_a_csv_that_is_marked_as_utf8(data, tmp_path, options):
    path = tmp_path / "rounds.csv"
    result = export(data, path, *options)
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr == f"Rounds written to {path}: 1.\n"
    assert path.read_bytes().startswith(codecs.BOM_UTF8 + b"round,time,")
    assert [(row["name"], row["net"]) for row in rows_in(path)] == [(NAME, "15")]
    assert list(tmp_path.iterdir()) == [path]


def test_the_other_formats_have_no_mark(data, tmp_path):
    export(data, tmp_path / "rounds.jsonl")
    export(data, tmp_path / "rounds.txt", "--format", "text")
    assert json.loads((tmp_path / "rounds.jsonl").read_text("utf-8"))["round"] == 1
    assert (tmp_path / "rounds.txt").read_text("utf-8").startswith("Round 1, ")


def test_a_dash_is_standard_output(data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert export(data, "-", "--format", "csv").stdout.startswith("round,time,")
    assert list(tmp_path.iterdir()) == []


def test_an_old_file_is_replaced_through_its_link_and_stays_private(data, tmp_path):
    old, link = tmp_path / "old.csv", tmp_path / "link.csv"
    old.write_text("last week\n" * 999)
    old.chmod(0o600)
    link.symlink_to(old)
    export(data, link)
    assert (len(rows_in(old)), old.stat().st_mode & 0o777, link.is_symlink()) == (1, 0o600, True)


@pytest.mark.parametrize(
    ("failure", "says"),
    [
        (OSError(errno.ENOSPC, "No space left"), "No space left. Nothing was changed."),
        (KeyboardInterrupt(), "Aborted"),
    ],
    ids=["full disk", "ctrl-c"],
)
def test_a_failure_half_way_leaves_the_old_file(data, tmp_path, monkeypatch, failure, says):
    def failing(records):
        yield "round,time\n" * 9999
        raise failure

    monkeypatch.setitem(FILE_FORMATS, "csv", failing)
    path = tmp_path / "rounds.csv"
    path.write_text("last week")
    result = export(data, path)
    assert (result.exit_code, says in result.stderr) == (1, True)
    assert contents(tmp_path) == {path: b"last week"}


def test_a_lost_round_is_named_in_the_file(data, tmp_path):
    for database in data.rglob("upcard.db"):
        with closing(sqlite3.connect(database, isolation_level=None)) as db:
            db.execute("DELETE FROM rounds")
    result = export(data, tmp_path / "rounds.csv")
    (row,) = rows_in(tmp_path / "rounds.csv")
    assert "round number 1 is damaged" in row["outcome"]
    assert (result.exit_code, "each named in that file: 1" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("missing/rounds.csv", "there is no folder"),
        (".", "it is a folder"),
        ("pipe", "it is a device or a pipe"),
        ("x" * 300, "too long"),
        ("rounds.XLSX", "a name that ends in .csv"),
        ("table.toml", "a name that ends in .csv"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_path_is_bad_input(data, tmp_path, name, says):
    os.mkfifo(tmp_path / "pipe")
    result = export(data, tmp_path / name)
    assert (result.exit_code, says in result.stderr) == (2, True)
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    "name", ["upcard.db", "upcard.db-wal", "backup/upcard.db", "phones.json", "lock"]
)
def test_it_never_takes_the_place_of_a_tables_file(data, played, tmp_path, name):
    before = contents(data)
    (tmp_path / "link.csv").symlink_to(data / name)
    assert export(data, data / name).exit_code == 2
    assert export(data, tmp_path / "link.csv").exit_code == 2
    assert export(played, data / name).exit_code == 2  # another table's
    assert contents(data) == before


def test_a_csv_may_go_in_the_data_folder(data):
    assert export(data, data / "rounds.csv").exit_code == 0
    assert len(rows_in(data / "rounds.csv")) == 1


def test_under_sudo_a_new_file_is_the_users_and_an_old_one_keeps_its_owner(
    data, tmp_path, monkeypatch
):
    owners = []
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(os, "fchown", lambda _, *owner: owners.append(owner))
    monkeypatch.setenv("SUDO_UID", "1234")
    monkeypatch.setenv("SUDO_GID", "5678")
    export(data, tmp_path / "rounds.csv")
    old = (tmp_path / "rounds.csv").stat()
    export(data, tmp_path / "rounds.csv")
    assert owners == [(1234, 5678), (old.st_uid, old.st_gid)]
