import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from support.books import assert_books_balance, rows
from support.helpers import CASES, upcard
from support.printed import printed
from support.tables import Evening
from upcard.errors import UpcardError
from upcard.storage import backup, migrations
from upcard.storage.store import Store

pytestmark = pytest.mark.no_pixels

BLACKJACK = "tap 1 stand; wait 9"


@pytest.fixture
def played(tmp_path):
    """A folder where seat 1 has won 15."""
    with closing(Evening(cards="A T K 7", data=tmp_path / "data")) as evening:
        evening.do(BLACKJACK)
    return tmp_path / "data"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_version_1_database_cut_in_mid_round_opens_whole(tmp_path):
    shutil.copy(CASES / "version-1.db", tmp_path / "upcard.db")
    evening = Evening(seats=2, data=tmp_path)
    view = printed(evening.view)
    assert (view["phase"], view["turn"], view["dealer"]["cards"]) == ("playing", 1, ["AH", "??"])
    assert [hand["cards"] for hand in view["seats"][0]["hands"]] == [["8S", "3S"], ["8C"]]
    evening.do(
        "wait 1; hold 1 hit; wait 2; tap 1 stand; wait 1; tap 2 hit; wait 1; tap 2 stand; wait 6"
    )
    assert list(map(str, evening.view.felt.dealer.cards)) == ["AH", "5D", "2D"]
    assert [seat.chips for seat in evening.view.seats] == [103000, 102000]
    assert assert_books_balance(tmp_path) == 2


def test_a_later_format_migrates_whole_or_not_at_all(played, monkeypatch):
    first = migrations.STEPS
    monkeypatch.setattr(migrations, "STEPS", (*first, "CREATE TABLE notes (a); nonsense"))
    db = sqlite3.connect(played / "upcard.db", isolation_level=None)
    with closing(db), pytest.raises(sqlite3.OperationalError):
        migrations.migrate(db)
    monkeypatch.setattr(migrations, "STEPS", (*first, "CREATE TABLE notes (a)"))
    assert Evening(data=played).view.seats[0].chips == 101500
    assert rows(played, "PRAGMA user_version") == [(len(first) + 1,)]


@pytest.mark.parametrize("version", [migrations.newest() + 1, 99])
def test_a_newer_format_is_refused_untouched(played, version):
    with closing(sqlite3.connect(played / "upcard.db")) as db:
        db.execute("CREATE TABLE notes (a)")  # with the same tables, 5 is 4 with a bit flipped
        db.execute(f"PRAGMA user_version = {version}")
    before = contents(played)
    with pytest.raises(UpcardError, match="newer Upcard"):
        Evening(data=played)
    assert "newer Upcard" in upcard("history", "--data", played).stderr
    assert contents(played) == before


def test_a_second_table_is_refused_while_history_can_read(played):
    with closing(Evening(data=played)):
        with pytest.raises(UpcardError, match="already running"):
            Evening(data=played)
        assert "Round 1" in upcard("history", "--data", played).stdout


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "file").touch()
    result = upcard("sim", "--data", tmp_path / "file", "--script", tmp_path / "file")
    assert (result.exit_code, "it is a file" in result.stderr) == (2, True)


DAMAGE = {
    "noise": lambda good: random.Random(1).randbytes(len(good)),
    "cut short": lambda good: good[:6000],
    "emptied": lambda good: b"",
    "a zeroed page": lambda good: good[:8192] + bytes(4096) + good[12288:],
    "one digit": lambda good: good.replace(b'"chips":101500', b'"chips":901500'),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_database_is_kept_and_the_backup_takes_over(played, kind):
    damaged = DAMAGE[kind]((played / "upcard.db").read_bytes())
    (played / "upcard.db").write_bytes(damaged)
    evening = Evening(data=played)
    assert evening.view.seats[0].chips == 101500
    assert all("backup" in evening.text(display) for display in (0, 1))
    assert [path.read_bytes() for path in played.glob("damaged-*/upcard.db")] == [damaged]
    assert assert_books_balance(played) == 1


def test_with_no_good_backup_both_files_are_kept_and_the_table_says_so(played):
    for path in played.rglob("upcard.db"):
        path.write_bytes(b"rubbish" * 999)
    assert "Starting afresh" in Evening(data=played).text(0)
    assert len(list(played.glob("damaged-*/upcard.db"))) == 2


def test_a_database_that_lost_its_newest_rounds_gets_them_back(played):
    old = (played / "upcard.db").read_bytes()
    with closing(Evening(cards="A T K 7", data=played)) as evening:
        evening.do(BLACKJACK)
    (played / "upcard.db").write_bytes(old)
    assert Evening(data=played).view.seats[0].chips == 103000


def test_a_damaged_backup_is_made_anew_a_little_at_a_time(played, monkeypatch):
    monkeypatch.setattr(backup, "_MOST_ROWS", 3)
    (played / "backup/upcard.db").write_bytes(b"rubbish" * 999)
    with closing(Evening(cards="A T K 7 " * 3, data=played)) as evening:
        assert evening.view.announcement is None
        evening.do("; ".join([BLACKJACK] * 3))
    assert assert_books_balance(played / "backup") == 4


@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_a_disk_that_refuses_pauses_the_table_and_hides_the_unsaved_card(fault, caplog):
    evening = Evening(cards="2 T 3 7 9").do(f"tap 1 stand; wait 3; fault disk {fault}; tap 1 hit")
    view = evening.do("wait 1; tap 1 hit; wait 100").view
    assert (view.phase, len(view.seats[0].hands[0].cards)) == ("paused", 2)
    assert f"The disk is {fault}" in evening.text(1)
    assert len(caplog.records) == 1
    view = evening.do("mend disk; wait 3").view
    assert (view.phase, view.seats[0].hands[0].total) == ("playing", 14)
    evening.do("tap 1 stand; fault disk; wait 9; mend disk; wait 9")
    assert assert_books_balance(evening.data) == 1


def test_real_write_errors_pause_the_table_at_start_up_too(played):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        evening = Evening(data=played).do("tap 1 hit; tap 1 stand; wait 5")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert evening.view.phase == "paused"
    view = evening.do("wait 3").view
    assert (view.phase, view.seats[0].chips, view.announcement) == ("betting", 101500, None)


def test_a_recovery_is_not_forgotten_if_the_table_stops_before_it_can_save(played):
    (played / "upcard.db").write_bytes(b"rubbish" * 999)
    with closing(Store(played)) as store:
        store.open()
    evening = Evening(data=played)
    assert (evening.view.shoe.shuffled, "damaged" in str(evening.view.announcement.message)) == (
        True,
        True,
    )
    assert evening.do("fault power; mend power").view.announcement is None
