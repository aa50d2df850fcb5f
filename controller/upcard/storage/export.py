"""Hand records as text, JSON Lines or CSV, a piece at a time."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Any, TypeAlias

from upcard.blackjack.money import format_chips, from_number

Records: TypeAlias = Iterable[dict[str, Any]]
_COLUMNS = (
    "round time seat name chips bet insurance moves cards total outcome dealer dealer_total net"
    " side_bets player evening"
)
_FORMULA_SIGNS = ("=", "+", "-", "@")
# Where the comma is the decimal sign, a spreadsheet splits a line at semicolons, and it may be set
# to split at tabs. The quotes around a name are then in mid-cell, and do not hold it together.
_POSSIBLE_CELL = re.compile(r"[^;\t\r\n]+")
_INVISIBLE_CATEGORIES = ("Cc", "Cf", "Cn", "Me", "Mn", "Zl", "Zp", "Zs")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def as_text(records: Records) -> Iterator[str]:
    for record in records:
        if "error" in record:
            yield f"{record['error']}\n"
            continue
        when, dealer = datetime.fromisoformat(record["time"]).astimezone(), record["dealer"]
        contest = f", tournament {record['tournament']}" if "tournament" in record else ""
        lines = [
            f"Round {record['round']}, {when:%Y-%m-%d %H:%M}{contest}",
            f"  Dealer: {dealer['cards']} ({dealer['total']})",
        ]
        for seat in record["seats"]:
            who = f"Seat {seat['seat']}" + (f" ({seat['name']})" if seat["name"] else "")
            hands = "; ".join(
                f"{hand['cards']} ({hand['total']}) {hand['outcome']} on {hand['bet']:,}"
                for hand in seat["hands"]
            )
            net = format_chips(from_number(seat["net"]) or 0, signed=True)
            insured = "insured" if seat["insurance"] else ""
            parts = filter(None, [hands, insured, *_side_bets(seat), f"net {net}"])
            lines.append(f"  {who}: {'; '.join(parts)}")
        yield "\n".join(lines) + "\n"


def as_jsonl(records: Records) -> Iterator[str]:
    return (json.dumps(record) + "\n" for record in records)


def as_csv(records: Records) -> Iterator[str]:
    """A row for each seat in each round."""
    columns = _COLUMNS.split()
    yield _csv_line(columns)
    for record in records:
        if "error" in record:
            yield _csv_line(record["error"] if one == "outcome" else "" for one in columns)
            continue
        dealer = {"dealer": record["dealer"]["cards"], "dealer_total": record["dealer"]["total"]}
        for seat in record["seats"]:
            hands = {
                key: " | ".join(str(hand[key]) for hand in seat["hands"])
                for key in ("cards", "total", "outcome")
            }
            row = record | dealer | seat | hands | {"name": _no_formula(seat["name"])}
            row["side_bets"] = " | ".join(_side_bets(seat))
            yield _csv_line(row.get(column, "") for column in columns)


def as_csv_file(records: Records) -> Iterator[str]:
    """The CSV after a byte-order mark, without which Excel does not read it as UTF-8."""
    yield "\ufeff"
    yield from as_csv(records)


FORMATS: dict[str, Callable[[Records], Iterator[str]]] = {
    "text": as_text,
    "jsonl": as_jsonl,
    "csv": as_csv,
}
FILE_FORMATS = FORMATS | {"csv": as_csv_file}


def _side_bets(seat: dict[str, Any]) -> list[str]:
    return [f"{name} for {stake:,}" for name, stake in seat.get("side_bets", {}).items()]


def _no_formula(text: str) -> str:
    """Puts an apostrophe wherever a spreadsheet could find a cell that starts a formula."""
    return _POSSIBLE_CELL.sub(lambda cell: _as_plain_cell(cell[0]), text)


def _as_plain_cell(cell: str) -> str:
    visible = "".join(letter for letter in cell if not _is_invisible(letter))
    plain = unicodedata.normalize("NFKC", visible)  # a full-width sign starts a formula too
    # A spreadsheet takes away the quotes that a cell starts with.
    if plain.lstrip('"').startswith(_FORMULA_SIGNS):
        return f"'{cell}"
    return cell


def _is_invisible(letter: str) -> bool:
    return letter in _BLANK_LETTERS or unicodedata.category(letter) in _INVISIBLE_CATEGORIES


def _csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(cells)
    return line.getvalue()
