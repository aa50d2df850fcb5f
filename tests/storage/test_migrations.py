"""Folders that the releases left: read untouched, converted whole, and mended on the way."""

import errno
import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from support.books import players_in, rows, saved_state, standings
from support.helpers import ROOT, upcard
from upcard.contract.events import Recovery
from upcard.contract.records import from_json, to_json, to_plain
from upcard.errors import InputError
from upcard.runtime.audit import audit_books
from upcard.runtime.persistence import StoredState
from upcard.storage import files, migrations, schema
from upcard.storage.backup import Backup
from upcard.storage.history import reading
from upcard.storage.migrations import older_folder
from upcard.storage.store import Store
from upcard.table.saved import SavedTable

RELEASES = ROOT / "tests/golden/releases"
NAMES = [path.parent.relative_to(RELEASES).as_posix() for path in RELEASES.glob("*/*/data")]
EVERY_FOLDER = pytest.mark.parametrize("name", sorted(NAMES))
LEDGER = "SELECT * FROM ledger"


def released(name, home):
    return shutil.copytree(RELEASES / name / "data", home / "data")


def start(data):
    with closing(Store(data)) as store:
        return store.open()


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(sql)


def convert_only(path):
    with closing(files.connect(path)) as db:
        migrations.migrate(db)


def mismatch(data):
    with reading(data) as reader:
        return audit_books(reader)


def spelt_out(value):
    """As plain JSON, with the defaults that a record leaves out when it is encoded."""
    if isinstance(value, msgspec.Struct) and not value.__struct_config__.array_like:
        fields = msgspec.structs.fields(value)
        own = {one.encode_name: spelt_out(getattr(value, one.name)) for one in fields}
        return to_plain(value) | own
    if isinstance(value, dict):
        return {str(key): spelt_out(one) for key, one in value.items()}
    if isinstance(value, list | tuple):
        return [spelt_out(one) for one in value]
    return json.loads(to_json(value))


def dropped(before, after, where="table"):
    """The places in `before` that `after` lacks or has changed. It may have more keys."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key, value in before.items():
            yield from dropped(value, after.get(key, "no such key"), f"{where}.{key}")
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, value in enumerate(before):
            yield from dropped(value, after[index], f"{where}[{index}]")
    elif before != after:
        yield f"{where}: {before!r} became {after!r}"


@EVERY_FOLDER
def test_the_typed_records_keep_all_of_a_converted_table(name, tmp_path):
    saved, recovery = start(released(name, tmp_path))
    converted = from_json(saved, StoredState).table_json
    written_back = to_json(from_json(converted, SavedTable))
    assert (
        list(dropped(json.loads(converted), spelt_out(from_json(written_back, SavedTable)))) == []
    )
    assert recovery is None


@EVERY_FOLDER
def test_history_and_doctor_leave_an_older_folder_as_it_is(name, tmp_path):
    def contents():
        # SQLite's index of its journal is scratch space, which any reader rewrites.
        kept = [path for path in data.rglob("*") if path.is_file() and path.suffix != ".db-shm"]
        return {path: path.read_bytes() for path in kept}

    data = released(name, tmp_path)
    before = contents()
    assert upcard("history", "--data", data).exit_code == 0
    verdict = "do not match the ledger" if name.endswith("lost-chips") else "is sound"
    assert verdict in upcard("doctor", "--sim", "--data", data).stdout
    assert contents() == before


@EVERY_FOLDER
def test_an_older_round_is_printed_with_every_key_in_its_place(name, tmp_path):
    data = released(name, tmp_path)
    printed = upcard("history", "--data", data, "--format", "jsonl").stdout
    undone = "SELECT round_id FROM reversals"
    standing = f"SELECT number, time, record FROM rounds WHERE id NOT IN ({undone})"
    stored = [
        json.dumps({"round": number, "time": time} | json.loads(record))
        for number, time, record in rows(data, standing)
    ]
    assert printed.splitlines() == stored


@pytest.mark.parametrize("name", ["ef6f41c/party", "86b0af8/waiting-changes"])
@pytest.mark.parametrize("converted", [files.DATABASE, files.BACKUP])
@pytest.mark.parametrize(
    "damaged",
    [[files.DATABASE], [files.BACKUP], [files.DATABASE, files.BACKUP]],
    ids=["database", "backup", "both"],
)
def test_a_half_converted_folder_is_mended_with_the_right_players(
    name, converted, damaged, tmp_path
):
    unharmed = released(name, tmp_path / "unharmed")
    start(unharmed)
    data = released(name, tmp_path)
    convert_only(data / converted)
    last_payout = rows(data, "SELECT max(id) FROM ledger WHERE reason = 'round'")[0][0]
    for file, row in zip(damaged, [last_payout, 1], strict=False):
        run_sql(data / file, f"UPDATE ledger SET amount = 'spoilt' WHERE id = {row}")
    assert mismatch(data) == ""
    _, recovery = start(data)
    assert recovery is (Recovery.MENDED if files.DATABASE in damaged else None)
    assert rows(data, LEDGER) == rows(data / "backup", LEDGER) == rows(unharmed, LEDGER)
    assert mismatch(data) == ""


def test_a_row_that_only_one_older_copy_had_lost_is_numbered_alike_in_both(tmp_path):
    unharmed = released("ef6f41c/party", tmp_path / "unharmed")
    start(unharmed)
    data = released("ef6f41c/party", tmp_path)
    with closing(sqlite3.connect(data / files.BACKUP)) as db, db:
        schema.put_row(db, "ledger", (1, "", -1, -1, "", -1, ""))
    start(data)
    assert rows(data, LEDGER) == rows(data / "backup", LEDGER) == rows(unharmed, LEDGER)


def test_format_2_opens_as_format_1_does(tmp_path):
    first = released("86b0af8/waiting-changes", tmp_path / "first")
    second = released("86b0af8/waiting-changes", tmp_path)
    for file in (files.DATABASE, files.BACKUP):
        with closing(files.connect(second / file)) as db:
            migrations.migrate(db, to=2)
    assert start(second) == start(first)
    assert rows(second, LEDGER) == rows(first, LEDGER)


def test_an_older_backup_of_another_table_is_never_mixed_in(tmp_path):
    data = released("ef6f41c/party", tmp_path)
    shutil.copy(RELEASES / "ef6f41c/lost-chips/data" / files.BACKUP, data / files.BACKUP)
    assert "belongs to another table" in upcard("history", "--data", data).stderr
    start(data)
    assert rows(data / "backup", LEDGER) == rows(data, LEDGER)
    assert mismatch(data) == ""


@pytest.fixture
def lone_format_1(tmp_path):
    """With no backup. Its one round left Zoë with 1,015."""
    data = released("86b0af8/mid-split", tmp_path)
    shutil.rmtree(data / "backup")
    return data


@pytest.mark.parametrize(
    ("good", "bad"),
    [(b"amount INTEGER", b"amount INTEGES"), (b"buy-in", b"\xe2uy-in")],
    ids=["a table's definition", "text in the ledger"],
)
def test_a_flipped_bit_in_format_1_with_no_backup_costs_no_row(lone_format_1, good, bad):
    amounts = rows(lone_format_1, "SELECT amount FROM ledger")
    path = lone_format_1 / files.DATABASE
    path.write_bytes(path.read_bytes().replace(good, bad))
    _, recovery = start(lone_format_1)
    assert recovery is Recovery.MENDED
    assert rows(lone_format_1, "SELECT amount FROM ledger") == amounts
    assert next(players_in(saved_state(lone_format_1))).chips == 101_500


def test_a_person_who_took_a_computers_name_in_format_1_stays_a_person(lone_format_1):
    state = json.loads(rows(lone_format_1, "SELECT json FROM state")[0][0])
    state["seats"]["1"]["player"] = "Computer 1"
    text = json.dumps(state)
    with closing(sqlite3.connect(lone_format_1 / files.DATABASE)) as db, db:
        db.execute("UPDATE state SET json = ?, crc = ?", [text, zlib.crc32(text.encode())])
    start(lone_format_1)
    first = next(players_in(saved_state(lone_format_1)))
    assert (first.name, first.is_computer, first.chips) == ("Computer 1", False, 101_500)


def test_a_table_that_format_1_cannot_find_is_no_lost_row_if_the_backup_is_sound(tmp_path):
    data = released("86b0af8/mid-split", tmp_path)
    run_sql(data / files.DATABASE, "ALTER TABLE reversals RENAME id TO ie")
    assert start(data)[1] is Recovery.MENDED
    assert upcard("history", "--data", data).exit_code == 0


def test_a_backup_that_stays_older_is_not_converted_for_every_reading(tmp_path, monkeypatch):
    data = released("ef6f41c/party", tmp_path)
    convert_only(data / files.DATABASE)
    monkeypatch.setattr(older_folder, "stand_ins", lambda *_: pytest.fail("converted again"))
    assert [one.won for one in standings(data)] == [2000, 1000, -1000]


def test_a_backup_that_cannot_be_set_aside_leaves_no_empty_folders(tmp_path, monkeypatch):
    def refuse(path, target):
        raise PermissionError(errno.EACCES, "Permission denied")

    data = released("ef6f41c/party", tmp_path)
    convert_only(data / files.DATABASE)
    monkeypatch.setattr(Path, "rename", refuse)
    Backup(data, files.connect).catch_up()
    assert list(data.glob("damaged-*")) == []


def test_a_checkpoint_that_cannot_be_deleted_does_not_stop_the_first_start(tmp_path):
    data = released("ef6f41c/party", tmp_path)
    (data / "scores.json").mkdir()
    state, recovery = start(data)
    assert state
    assert recovery is None


def test_a_database_of_another_user_is_named_and_nothing_is_converted(tmp_path, monkeypatch):
    def refuse(path, *options):
        raise PermissionError(errno.EACCES, "Permission denied")

    data = released("ef6f41c/party", tmp_path)
    with monkeypatch.context() as not_the_owner:  # the tests may run as root
        not_the_owner.setattr("os.access", lambda path, _: path != data / files.DATABASE)
        not_the_owner.setattr(Path, "open", refuse)
        with pytest.raises(InputError, match=r"upcard\.db\. Check its owner"):
            start(data)
    assert rows(data / "backup", "PRAGMA user_version") == [(3,)]
