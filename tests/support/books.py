"""An audit of a data folder, from the outside."""

import json
import sqlite3
from collections import Counter
from contextlib import closing

from upcard.blackjack.replay import replay_line
from upcard.storage.history import reading, settled_rounds
from upcard.storage.leaderboard import Leaderboard


def rows(data, query):
    with closing(sqlite3.connect(f"file:{data / 'upcard.db'}?mode=ro", uri=True)) as db:
        return db.execute(query).fetchall()


def saved_state(data):
    return json.loads(rows(data, "SELECT json FROM state")[0][0])


def rounds_in(data, last=None):
    with reading(data) as reader:
        yield from settled_rounds(reader, last)


def standings(data):
    with reading(data) as reader:
        return Leaderboard().read(reader)


def assert_books_balance(data, replay_last=None):
    """Returns how many rounds are stored."""
    state = saved_state(data)
    ledger = dict(rows(data, "SELECT seat, sum(amount) FROM ledger GROUP BY seat"))
    held = {int(n): seat["chips"] for n, seat in state["seats"].items()}
    assert Counter(held | {0: sum(one["chips"] for one in state["away"].values())}) == Counter(
        ledger
    )

    at_cards = "SELECT seat, sum(amount) FROM ledger WHERE reason IN ('round', 'reversal')"
    won = Counter(dict(rows(data, f"{at_cards} GROUP BY seat")))
    count = number = 0
    for record in rounds_in(data):
        assert record["round"] > number, "a round is stored twice"
        count, number = count + 1, record["round"]
        with_chips = [
            seat for seat in record["seats"] if "chips" in seat and "tournament" not in record
        ]
        won.subtract({seat["seat"]: round(seat["net"] * 100) for seat in with_chips})
    assert not any(won.values())
    for record in rounds_in(data, replay_last):
        assert replay_line(json.dumps(record)) == record

    if state["cards"] != "virtual":
        return count
    shoe = state["shoe"]
    cards = Counter(f"{shoe['deck']} {shoe['felt']} {shoe['discards']}".split())
    assert (len(cards), set(cards.values())) == (52, {shoe["decks"]})
    return count
