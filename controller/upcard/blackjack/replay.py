"""Plays hand records through the same Round as the table, and checks what they claim."""

import difflib
import json
import math
import re
from collections import deque
from typing import Any

from upcard.blackjack import money
from upcard.blackjack.record import ROUND_KEYS, SEAT_KEYS, Record, read_amount, read_record
from upcard.blackjack.requests import (
    Decision,
    NeedCard,
    NeedFaceDown,
    NeedHoleCard,
    NeedInsurance,
    NeedMove,
    NeedPeek,
)
from upcard.blackjack.round import Round, makes_blackjack
from upcard.blackjack.rules import ALLOWED
from upcard.errors import InputError, quoted

MAX_LINE = 100_000  # characters
MAX_DEPTH = 20
# As notes on its play.
_ALSO_A_SEATS = ("insurance", "double", "doubled", "surrender", "charlie")
# Records from before these were rules may use the words for notes.
_LATER_RULES = {"pays": dict, "side_bets": list, "original_bets_only": bool}
_SPARE_COMMA = re.compile(r",\s*([\]}]|$)")
_TEXT_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]')


def replay_line(line: str) -> dict[str, Any]:
    """The record with `net` and `cards_used` filled in, and an `error` if it has one."""
    data: dict[str, Any] = {}
    try:
        data = _parse(line)
        data.pop("error", None)  # an earlier replay's
        _refuse_near_keys(data)
        round_, cards_used = play(read_record(data))
        _fill_in(data, round_, cards_used)
    except InputError as error:
        data["error"] = str(error)
    return data


def play(record: Record) -> tuple[Round, int]:
    """The finished round, and how many cards it used."""
    round_ = Round(record.rules, record.wagers, record.first)
    cards = deque(record.cards)
    moves = {seat: deque(seat_moves) for seat, seat_moves in record.moves.items()}
    while (request := round_.request) is not None:
        match request:
            case NeedCard() | NeedFaceDown() if not cards:
                raise InputError(f"The cards run out: the round needs over {len(record.cards)}.")
            case NeedCard():
                round_.answer(cards.popleft())
            case NeedFaceDown():
                hole = cards.popleft()
                round_.answer(None)
            case NeedPeek():
                round_.answer(makes_blackjack(round_.up, hole))
            case NeedHoleCard():
                round_.answer(hole)
            case NeedInsurance([seat, *_]) | NeedMove(seat):
                if not moves[seat]:
                    about = "insurance" if isinstance(request, NeedInsurance) else "its hand"
                    raise InputError(f"A move is missing: seat {seat} must decide on {about}.")
                round_.answer(Decision(seat, moves[seat].popleft()))
    for seat, left in moves.items():
        if left:
            letters = quoted("".join(move.value for move in left))
            raise InputError(f"A move is left over: seat {seat} was never asked for {letters}.")
    return round_, len(record.cards) - len(cards)


def _fill_in(data: dict[str, Any], round_: Round, cards_used: int) -> None:
    differences = []
    for entry in data["seats"]:
        seat, claimed = int(entry["seat"]), entry.get("net")
        net = round_.net(seat)
        entry["net"] = money.to_number(net)
        if claimed is not None and not _is_amount(claimed, net):
            differences.append(f"Seat {seat}'s net is {entry['net']}, not {quoted(claimed)}.")
    claimed, data["cards_used"] = data.get("cards_used"), cards_used
    if claimed is not None and claimed != cards_used:
        differences.append(f"cards_used is {cards_used}, not {quoted(claimed)}.")
    if differences:
        raise InputError(" ".join(differences))


def _is_amount(value: object, amount: money.Money) -> bool:
    try:
        return read_amount(value) == amount
    except InputError:
        return False


def _refuse_near_keys(data: dict[str, Any]) -> None:
    """Other keys pass through, so a misspelt or misplaced one would silently change the game."""
    seats = data["seats"] if isinstance(data.get("seats"), list) else []
    rules = data.get("rules")
    on_offer = isinstance(rules, dict) and rules.get("side_bets")
    seat_keys = tuple(key for key in SEAT_KEYS if on_offer or key != "side_bets")
    for entry, known in [(data, ROUND_KEYS), *((seat, seat_keys) for seat in seats)]:
        for key in (key for key in entry if key not in known) if isinstance(entry, dict) else ():
            typed = key.strip().casefold()[:40]
            for meant in (meant for meant in known if meant not in entry):
                if typed == meant.removesuffix("s") or _is_near(typed, meant):
                    raise InputError(f'{quoted(key)} looks like the key "{meant}". Write it so.')
            if entry is data or typed not in _ALSO_A_SEATS:
                _refuse_stray_rule(key, entry[key], rules)


def _refuse_stray_rule(key: str, value: object, rules: object) -> None:
    typed = key.strip().casefold().removeprefix("rules.")[:40]
    rule = next((rule for rule in ALLOWED if _is_near(typed, rule)), None)
    is_a_note = not isinstance(value, _LATER_RULES.get(rule or "", object))
    if rule and not is_a_note and not (isinstance(rules, dict) and rules.get(rule) == value):
        raise InputError(f'{quoted(key)} is a rule. Put it inside "rules", as "{rule}".')
    if rules is None and isinstance(value, dict) and value and value.keys() <= ALLOWED.keys():
        raise InputError(f'{quoted(key)} holds rules. They go in "rules", beside "cards".')


def _is_near(typed: str, meant: str) -> bool:
    """The same but for a slip: a letter wrong, missing or extra, or two changed round."""
    if abs(len(typed) - len(meant)) > 1 + len(meant) // 10 or (len(meant) < 5 and typed != meant):
        return False
    return difflib.SequenceMatcher(None, typed, meant).ratio() >= 0.8


def _parse(line: str) -> dict[str, Any]:
    if len(line) > MAX_LINE:
        raise InputError(f"Not a hand record: it is over {MAX_LINE:,} characters long.")
    depth = 0
    for token in _TEXT_OR_BRACKET.findall(line):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if depth > MAX_DEPTH:
            raise InputError(f"Not a hand record: it is nested more than {MAX_DEPTH} deep.")
    try:
        data = json.loads(
            line.strip(), object_pairs_hook=_unique, parse_float=_finite, parse_constant=_finite
        )
    except json.JSONDecodeError as error:
        raise InputError(f"Not a hand record: {_why_not_json(error)}") from None
    except ValueError as error:
        raise InputError(f"Not a hand record: {str(error).partition(';')[0]}") from None
    if not isinstance(data, dict):
        raise InputError(f"Not a hand record: {quoted(data)}. Write one JSON object on each line.")
    return data


def _why_not_json(error: json.JSONDecodeError) -> str:
    """The likely cause, and what to do about it."""
    rest = error.doc[error.pos :]
    if rest.startswith("```"):
        return "the ``` lines came from a web page. Take them out."
    if rest.startswith(("#", "//", "/*")):
        return 'JSON has no comments. Take it out, or put it in a key such as "note".'
    # Python points at the comma from 3.13 on, and before that at the bracket after it.
    comma = error.doc.rfind(",", 0, error.pos + 1)
    if comma >= 0 and _SPARE_COMMA.match(error.doc, comma):
        between = error.doc[comma + 1 : error.pos]
        if not between.strip():
            return f"nothing follows the comma in column {comma + 1}. Take it out."
    return (
        f"{error.msg} (column {error.colno}). "
        "Write one JSON object on each line, with straight double quotes."
    )


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise InputError(f"{quoted(key)} is given twice. Keep one.")
        data[key] = value
    return data


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise InputError(f"{quoted(text)} is not a number that JSON can hold. Write one, or null.")
    return number
