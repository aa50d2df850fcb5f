"""A leaderboard goes on from scores.json, and says what the whole ledger would."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from support.books import standings
from support.helpers import ROOT
from support.tables import Evening
from upcard.contract.changes import NewEvening
from upcard.storage import scorekeeper
from upcard.storage.history import reading
from upcard.storage.leaderboard import Leaderboard, Tally
from upcard.storage.starts import Starts
from upcard.storage.store import Store
from upcard.storage.stretches import SplitLeaderboard

pytestmark = pytest.mark.no_pixels

EVERY = 4  # rows


@pytest.fixture(autouse=True)
def frequent_checkpoints(monkeypatch):
    monkeypatch.setattr(scorekeeper, "EVERY", EVERY)


@pytest.fixture
def rows_read(monkeypatch):
    numbers = []
    take = Tally.take

    def noting(tally, number, row):
        numbers.append(number)
        take(tally, number, row)

    monkeypatch.setattr(Tally, "take", noting)
    return numbers


def win(data, rounds, run=None):
    """Each round is a blackjack, which wins 15."""
    with closing(Evening(cards="A T K 7 " * rounds, data=data)) as evening:
        if run:
            Starts(data, run, "den")
        evening.do("tap 1 stand; wait 9;" * rounds)


def scores(data):
    return [(one.won // 100, one.rounds) for one in standings(data)]


def stretches(data):
    with reading(data) as reader:
        _, found = SplitLeaderboard(Starts(data, "latest", "den")).read(reader)
    return [(share.won // 100, share.rounds) for one in found for share in one.shares]


def test_a_first_leaderboard_reads_only_the_rows_since_the_checkpoint(tmp_path, rows_read):
    win(tmp_path, 13)
    rows_read.clear()
    (only,) = standings(tmp_path)
    assert len(rows_read) < EVERY
    assert only.chips == [(round_, 100_000 + 1500 * round_) for round_ in range(14)]


def test_so_does_the_split_one_over_several_starts(tmp_path, rows_read):
    win(tmp_path, 2)
    win(tmp_path, 5, run="first")
    win(tmp_path, 6, run="second")
    rows_read.clear()
    assert stretches(tmp_path) == [(15, 1), (15, 1), (75, 5), (90, 6)]
    assert len(rows_read) < EVERY


def test_stretches_are_worked_out_again_if_the_starts_are_lost(tmp_path):
    win(tmp_path, 5, run="first")
    (tmp_path / "starts.json").unlink()
    assert stretches(tmp_path) == [(15, 1)] * 5


def test_the_last_evening_is_in_the_checkpoint_too(tmp_path):
    win(tmp_path, 2)
    with closing(Evening(data=tmp_path)) as evening:
        evening.ask(NewEvening())
    win(tmp_path, 5)
    board = Leaderboard()
    with reading(tmp_path) as reader:
        (tonight,) = board.read(reader)
    after, (before,) = board.ended
    assert (tonight.won, after, before.won) == (7500, 2, 3000)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda good: good.replace(b'"won":10500', b'"won":90500'),
        lambda good: good[:50],
        lambda good: good.replace(b"won", b"\xffon"),
    ],
    ids=["a digit", "cut short", "not text"],
)
def test_a_damaged_checkpoint_is_passed_over(tmp_path, spoil):
    win(tmp_path, 8)
    path = tmp_path / "scores.json"
    spoilt = spoil(path.read_bytes())
    assert spoilt != path.read_bytes()
    path.write_bytes(spoilt)
    assert scores(tmp_path) == [(120, 8)]


def test_a_checkpoint_of_another_ledger_is_passed_over(tmp_path):
    win(tmp_path / "winner", 4)
    with closing(Evening(cards="9 A T K " * 4, data=tmp_path / "other")) as evening:
        evening.give(1, 100).give(1, 100).give(1, 100).give(1, 100)
    shutil.copy(tmp_path / "winner/scores.json", tmp_path / "other")
    assert scores(tmp_path / "other") == []


def test_a_checkpoint_that_cannot_be_written_does_not_stop_the_table(tmp_path):
    (tmp_path / "scores.json").mkdir()
    win(tmp_path, 5)
    assert scores(tmp_path) == [(75, 5)]


def test_a_row_that_is_lost_in_both_copies_is_named_after_the_mending(tmp_path):
    win(tmp_path, 8)
    for path in tmp_path.rglob("upcard.db"):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE ledger SET amount = 1 WHERE id = 3")
    Evening(data=tmp_path).close()
    board = Leaderboard()
    with reading(tmp_path) as reader:
        (only,) = board.read(reader)
    assert (only.rounds, board.lost_rows) == (7, [3])


def test_a_converted_folder_gets_its_checkpoint_at_once(tmp_path, rows_read):
    data = shutil.copytree(ROOT / "tests/golden/releases/ef6f41c/party/data", tmp_path / "data")
    with closing(Store(data)) as store:
        store.open()
    rows_read.clear()
    assert scores(data) == [(20, 2), (10, 1), (-10, 1)]
    assert rows_read == []
