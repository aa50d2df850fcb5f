"""Hand records as text, JSON Lines or CSV, a piece at a time."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Any, TypeAlias

from upcard.blackjack.money import format_chips, from_number

Records: TypeAlias = Iterable[dict[str, Any]]
_COLUMNS = (
    "round time seat name chips bet insurance moves cards total outcome dealer dealer_total net"
    " side_bets"
)
_FORMULA_STARTS = tuple("=+-@\t\r\uff1d\uff0b\uff0d\uff20")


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


FORMATS: dict[str, Callable[[Records], Iterator[str]]] = {
    "text": as_text,
    "jsonl": as_jsonl,
    "csv": as_csv,
}


def _side_bets(seat: dict[str, Any]) -> list[str]:
    return [f"{name} for {stake:,}" for name, stake in seat.get("side_bets", {}).items()]


def _no_formula(text: str) -> str:
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(cells)
    return line.getvalue()
