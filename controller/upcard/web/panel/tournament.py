"""The Tournament tab: the plan as the host typed it, and what the panel is told."""

from typing import Any, Literal, cast

from upcard.blackjack.money import CHIP, to_number
from upcard.config.checks import late_elimination
from upcard.config.schema import USUAL_ROUNDS, checks_of
from upcard.contract.public import public_standing
from upcard.contract.records import to_plain
from upcard.contract.settings import Settings
from upcard.contract.tournament import Plan
from upcard.contract.typed import typed_number
from upcard.contract.view import SeatView, View
from upcard.errors import InputError

_LABELS = {"rounds": "Rounds", "chips": "Chips each", "eliminate_after": "Eliminate after"}


def read_plan(data: dict[str, Any], settings: Settings) -> Plan:
    """Checked like [tournament], with every mistake told at once. An empty box has its default."""
    plan: dict[str, object] = {
        "rounds": USUAL_ROUNDS,
        "chips": settings.buy_in // CHIP,
        "eliminate_after": (),
    }
    mistakes = []
    for key, check in checks_of("tournament").items():
        try:
            if (typed := data.get(key)) not in (None, ""):
                plan[key] = check(
                    _numbers(typed) if key == "eliminate_after" else typed_number(typed)
                )
        except InputError as error:
            mistakes.append(f"{_LABELS[key]}: {error}")
    if mistakes:
        raise InputError("\n".join(mistakes))
    rounds, after = cast(int, plan["rounds"]), cast(tuple[int, ...], plan["eliminate_after"])
    if late := late_elimination(after, rounds):
        raise InputError(f"{_LABELS['eliminate_after']}: {late}")
    return Plan(rounds, cast(int, plan["chips"]) * CHIP, after)


def _numbers(typed: object) -> object:
    if not isinstance(typed, str):
        return typed
    return [typed_number(word) for word in typed.replace(",", " ").split()]


def stage(view: View) -> Literal["sign-up", "under way", "podium"] | None:
    if not (running := view.tournament):
        return None
    return "podium" if running.over else "under way" if running.standings else "sign-up"


def tournament(view: View) -> dict[str, Any] | None:
    """What the public view does not say of it."""
    if not (running := view.tournament):
        return None
    return {
        "number": running.number,
        "stage": stage(view),
        "played": running.played,
        "chips": to_number(running.plan.chips),
        "eliminate_after": running.plan.eliminate_after,
        "eliminates": running.eliminates,
    }


def entry(view: View, seat: SeatView) -> Literal["open", "in", "done"] | None:
    """With any but None, the seat's chips are the tournament's. One who is "in" can forfeit."""
    if not (running := view.tournament):
        return None
    if not running.standings:
        return "open"
    if not (own := running.standing(seat.player.id)):
        return None
    return "done" if own.out or running.over else "in"


def results(view: View) -> list[dict[str, Any]]:
    """Newest first."""
    return [
        {
            "number": number,
            "rounds": rounds,
            "standings": [to_plain(public_standing(one)) for one in standings],
        }
        for number, rounds, standings in reversed(view.results)
    ]
