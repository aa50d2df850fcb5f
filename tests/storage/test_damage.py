"""A damaged row is taken from the other copy, or named."""

import csv
import errno
import io
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from support.books import assert_books_balance, players_in, rounds_in, rows
from support.flips import played_folder, random_bits, trial
from support.helpers import ROOT, upcard
from support.house import House
from support.playing import TO_FIRST_TURN, hand
from support.samples import sample
from support.tables import Evening
from upcard.contract.commands import Cancel
from upcard.errors import UpcardError
from upcard.storage import files
from upcard.storage.lock import is_locked
from upcard.storage.phones import Phones, read_phones
from upcard.storage.store import Store
from upcard.storage.tags import Tags

pytestmark = pytest.mark.no_pixels

THREE_BLACKJACKS = "tap 1 stand; wait 9;" * 3


@pytest.fixture
def played(tmp_path):
    with closing(Evening(cards="A T K 7 " * 3, data=tmp_path / "data")) as evening:
        evening.do(THREE_BLACKJACKS)
    return tmp_path / "data"


def spoil(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(sql)


def spoil_round(path, number):
    spoil(path, f"UPDATE rounds SET record = replace(record, ':15', ':95') WHERE id = {number}")


def nets(data):
    result = upcard("history", "--data", data, "--format", "jsonl")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    return result, [one.get("error") or one["seats"][0]["net"] for one in lines]


@pytest.mark.parametrize("name", ["upcard.db", "backup/upcard.db"])
def test_no_flipped_bit_changes_anything_or_stops_the_table(name):
    folder = played_folder(rounds=9)
    version, read_only = range(8 * 63, 8 * 64), [8 * 18 + 2]
    tally = trial(folder, [*random_bits(folder, sample(6, 18), seed=2), *version, *read_only], name)
    assert tally.keys() == {"mended", "harmless"}


def test_each_copy_mends_the_other(played):
    spoil_round(played / "upcard.db", 1)
    spoil_round(played / "backup/upcard.db", 2)
    result, found = nets(played)
    assert (result.exit_code, found, "is damaged" in result.stderr) == (0, [15] * 3, True)
    Evening(data=played).close()
    assert nets(played)[0].stderr == ""
    assert [assert_books_balance(folder) for folder in (played, played / "backup")] == [3, 3]


def test_with_no_backup_a_damaged_round_is_named_and_costs_no_chip(played):
    spoil_round(played / "upcard.db", 2)
    shutil.rmtree(played / "backup")
    for says in ("Some history is lost", None):
        result, found = nets(played)
        assert (result.exit_code, found[::2], "round number 2 is damaged" in found[1]) == (
            1,
            [15, 15],
            True,
        )
        with closing(Evening(data=played)) as evening:
            assert evening.view.seats[0].chips == 104500
            assert says in evening.text(0) if says else evening.view.announcement is None


def test_mending_keeps_the_round_in_play(played):
    with closing(Evening(cards="5S 9D 6H 8C", data=played)) as evening:
        evening.do(TO_FIRST_TURN)
    spoil_round(played / "upcard.db", 1)
    evening = Evening(data=played)
    assert (evening.view.phase, hand(evening)) == ("playing", "5S 6H")


def test_an_old_row_of_a_large_database_is_mended_when_the_advice_is_followed(played, monkeypatch):
    monkeypatch.setattr("upcard.storage.copy.CHECKED_IN_FULL", 0)
    with closing(Evening(cards="A T K 7 " * 3, data=played)) as evening:
        evening.do(THREE_BLACKJACKS)
    spoil_round(played / "upcard.db", 1)
    Evening(data=played).close()
    result, found = nets(played)
    Path(re.search(r"touch (\S+)", result.stderr)[1]).touch()
    Evening(data=played).close()
    assert (found, nets(played)[0].stderr) == ([15] * 6, "")


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_history_reads_the_backup_when_the_database_is_empty(played, damage):
    damage(played / "upcard.db")
    result, found = nets(played)
    assert (found, "missing or empty" in result.stderr) == ([15] * 3, True)


def test_nobody_is_sent_to_a_backup_that_is_no_use(played):
    for path in played.rglob("upcard.db"):
        path.write_bytes(b"rubbish" * 999)
    for command in (["history"], ["doctor", "--sim"]):
        result = upcard(*command, "--data", played)
        assert (result.exit_code, "no usable backup" in result.output) == (1, True)


def test_another_tables_backup_is_never_mixed_in(played, tmp_path):
    with closing(Evening(cards="T T 7 T", data=tmp_path / "other")) as other:
        other.do(f"{TO_FIRST_TURN}; tap 1 stand; wait 9")
    shutil.copy(other.data / "backup/upcard.db", played / "backup/upcard.db")
    spoil(played / "upcard.db", "DELETE FROM rounds WHERE id = 1")
    result, found = nets(played)
    assert ("damaged" in found[0], "sets the backup aside" in result.stderr) == (True, True)


def test_a_download_names_a_lost_round_and_goes_on(played):
    for path in played.rglob("upcard.db"):
        spoil_round(path, 2)
    with House(data=played) as house:
        table = house.pair().request("GET", "/panel/history.csv").text
        first, lost, third = csv.DictReader(io.StringIO(table))
        assert (first["net"], "damaged" in lost["outcome"], third["net"]) == ("15", True, "15")
        assert "round number 2" in house.api("history")["damage"][0]


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("cut_at", range(1, 8))
def test_a_cut_at_any_rename_of_a_mending_loses_nothing(played, monkeypatch, cut_at):
    spoil_round(played / "upcard.db", 1)
    spoil_round(played / "backup/upcard.db", 2)
    renames = count(1)

    def risky(real):
        def rename(source, target):
            if next(renames) == cut_at:
                raise PowerCut
            return real(source, target)

        return rename

    with monkeypatch.context() as patch:
        for name in ("rename", "replace"):
            patch.setattr(Path, name, risky(getattr(Path, name)))
        with pytest.raises(PowerCut), closing(Store(played)) as store:
            store.open()
    Evening(data=played).close()
    assert (nets(played)[1], assert_books_balance(played)) == ([15] * 3, 3)


KILLED_WHILE_MIGRATING = """
import os, pathlib, shutil, sys
from upcard.storage import files
from upcard.storage.store import Store

def connect(path):
    db = files.connect(path)
    db.execute("PRAGMA cache_size = 1")  # so that half-done work reaches the file
    db.set_trace_callback(lambda sql: done.append(sql) or len(done) != cut or os._exit(9))
    return db

source, folders = sys.argv[1], pathlib.Path(sys.argv[2])
for cut in range(1, 1000):
    done, folder = [], shutil.copytree(source, folders / str(cut))
    if not (child := os.fork()):
        Store(folder, connect).open()
        os._exit(0)
    if not os.waitpid(child, 0)[1]:
        break
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def chips_in(saved):
    return [player.chips for player in players_in(json.loads(saved)["table"])]


def test_format_1_migrates_whole_backup_and_all_after_a_kill_at_any_statement(tmp_path):
    source = ROOT / "tests/golden/releases/86b0af8/keyed-deal"
    then = json.loads((source / "commands.jsonl").read_text("utf-8").splitlines()[0])["prints"]
    command = [sys.executable, "-c", KILLED_WHILE_MIGRATING, source / "data", tmp_path]
    subprocess.run(command, check=True)
    folders = list(tmp_path.iterdir())
    assert len(folders) > 30
    for folder in folders:
        with closing(Store(folder)) as store:
            saved, recovery = store.open()
        assert (chips_in(saved), recovery) == ([101000] * 2, None)
        for copy in (folder, folder / "backup"):
            assert (rows(copy, "PRAGMA user_version"), list(rounds_in(copy))) == ([(4,)], then)
        assert not list(folder.glob("damaged-*"))


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("tags", {"format": 2, "tags": {}}, "newer Upcard"),
        ("tags", {"format": 1, "tags": {"04": None}}, "is damaged"),
        ("tags", {"format": None, "tags": {}}, "is damaged"),
        ("phones", {"format": 2, "phones": {}}, "newer Upcard"),
        ("phones", {"format": 1, "phones": {"ab": None}}, "is damaged"),
        ("phones", {"format": 1, "phones": {"ab": {"kind": None}}}, "is damaged"),
    ],
)
def test_a_listing_that_is_newer_or_damaged_is_refused(tmp_path, name, content, says):
    (path := tmp_path / f"{name}.json").write_text(json.dumps(content))
    with pytest.raises(UpcardError, match=says):
        {"tags": Tags, "phones": read_phones}[name](tmp_path)
    assert json.loads(path.read_text()) == content


def test_damaged_phones_are_set_aside_so_that_a_phone_can_pair_again(tmp_path):
    (tmp_path / "phones.json").write_text('{"format": 1, "phones": {"ab": null}}')
    assert (Phones(tmp_path).known, len(list(tmp_path.glob("damaged-*/phones.json")))) == ({}, 1)


def test_a_cancelled_gift_does_not_come_back_with_the_backup(played):
    with closing(Evening(cards="T T T 9", data=played)) as evening:
        evening.do(TO_FIRST_TURN).give(1, 50000)
        evening.do("tap 1 stand; wait 2").ask(Cancel(evening.view.changes.waiting[0].number))
    (played / "upcard.db").write_bytes(b"")
    assert Evening(data=played).do("wait 5").view.seats[0].chips == 105500


def test_a_backup_that_cannot_be_made_anew_does_not_stop_the_table(played):
    def connect(path):
        if path.parent.name == "backup":
            raise OSError(errno.ENOSPC, "")
        return files.connect(path)

    spoil_round(played / "backup/upcard.db", 1)
    with closing(Store(played, connect)) as store:
        assert chips_in(store.open()[0])[0] == 104500


@pytest.fixture
def format_1(tmp_path):
    """Its one round won 15 at seat 1 and lost 5 at seat 2."""
    return Path(
        shutil.copytree(ROOT / "tests/golden/releases/86b0af8/mid-split/data", tmp_path / "data")
    )


@pytest.mark.parametrize("name", ["upcard.db", "backup/upcard.db"])
@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE ledger SET amount = -564 WHERE amount = -500",
        "UPDATE rounds SET record = replace(record, ':15', ':95')",
    ],
)
def test_where_copies_of_format_1_differ_the_right_row_is_kept(format_1, name, sql):
    spoil(format_1 / name, sql)
    assert nets(format_1)[1] == [15]
    Evening(seats=2, data=format_1).close()
    assert [assert_books_balance(one) for one in (format_1, format_1 / "backup")] == [1, 1]


@pytest.mark.parametrize("page", ["first", "last"])
def test_a_bad_page_of_format_1_with_no_backup_costs_only_its_own_rounds(format_1, page):
    shutil.rmtree(format_1 / "backup")
    copies = "WITH n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 40)"
    spoil(
        path := format_1 / "upcard.db",
        f"{copies} INSERT INTO rounds SELECT i, i, time, record FROM n, rounds",
    )
    pages = [
        bytearray(path.read_bytes()[at : at + 4096]) for at in range(0, path.stat().st_size, 4096)
    ]
    leaves = [one for one in pages if one[0] == 13 and b"cards_used" in one]
    leaves[0 if page == "first" else -1][0] = 0
    path.write_bytes(b"".join(pages))
    assert "Some history is lost" in Evening(seats=2, data=format_1).text(0)
    result, found = nets(format_1)
    assert (result.exit_code, 30 < found.count(15) < 40) == (1, True)


@pytest.mark.parametrize("name", ["upcard.db", "upcard.db-wal", "."])
def test_a_file_deleted_under_the_table_is_put_back_with_the_next_save(played, name, tmp_path):
    evening = Evening(cards="A T K 7 " * 2, data=played).do("tap 1 stand; wait 9")
    shutil.rmtree(played) if name == "." else (played / name).unlink()
    evening.do("tap 1 stand; wait 9")
    as_if_killed = shutil.copytree(
        played, tmp_path / "copy", ignore=shutil.ignore_patterns("backup")
    )
    assert (assert_books_balance(as_if_killed), is_locked(played)) == (5, True)


def test_the_doctor_finds_damaged_tags_and_phones(tmp_path):
    for name in ("phones", "tags"):
        (tmp_path / f"{name}.json").write_text(json.dumps({"format": 1, name: {"04": None}}))
        assert f"{name}.json is damaged" in upcard("doctor", "--sim", "--data", tmp_path).stdout
