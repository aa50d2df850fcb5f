"""The History tab's routes: the leaderboard, the last rounds and the downloads."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Route

from upcard.blackjack.money import to_number
from upcard.runtime.app import App
from upcard.storage.export import as_csv_file, as_jsonl
from upcard.storage.history import reading, settled_rounds
from upcard.web.common.evening import Evening

LAST_ROUNDS = 20


class HistoryTab:
    """Reads what is stored, and owns nothing."""

    def __init__(self, app: Callable[[], App], evening: Evening) -> None:
        self._app, self._evening, self._data = app, evening, app().folder

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/panel/api/history", self._history),
            Route("/panel/history.csv", self._csv),
            Route("/panel/history.jsonl", self._jsonl),
        ]

    def _history(self, request: Request) -> Response:
        scores = self._evening.scores()
        with reading(self._data) as reader:
            board: list[dict[str, Any]] = [
                {
                    "name": str(one.label.text) or f"Seat {one.seat}",
                    "left": one.left,
                    "won": to_number(one.won),
                    "rounds": one.rounds,
                    "chips": [(round_, to_number(chips)) for round_, chips in one.chips],
                }
                for one in scores.standings
            ]
            records = list(settled_rounds(reader, LAST_ROUNDS))[::-1]
            damage = [record["error"] for record in records if "error" in record]
            if lost := scores.lost_rows:
                rows = ", ".join(map(str, lost[:10]))
                damage.append(f"The leaderboard lacks damaged rows of the ledger: {rows}.")
        rounds = [record for record in records if "error" not in record]
        real_chips = self._app().loop.view.settings.physical_chips
        return JSONResponse(
            {"rounds": rounds, "leaderboard": board, "damage": damage, "real_chips": real_chips}
        )

    def _csv(self, request: Request) -> Response:
        return _download(as_csv_file(self._all_rounds()), "csv", "text/csv")

    def _jsonl(self, request: Request) -> Response:
        return _download(as_jsonl(self._all_rounds()), "jsonl", "application/jsonl")

    def _all_rounds(self) -> Iterator[dict[str, Any]]:
        def records() -> Iterator[dict[str, Any]]:
            with reading(self._data) as reader:
                yield from settled_rounds(reader)

        # The first is read now, so that a folder that cannot be read is an error and not a stub.
        return chain(list(islice(rest := records(), 1)), rest)


def _download(pieces: Iterator[str], suffix: str, kind: str) -> Response:
    batches = iter(lambda: "".join(islice(pieces, 50)), "")
    saved_as = {"Content-Disposition": f'attachment; filename="upcard-history.{suffix}"'}
    return StreamingResponse(batches, headers=saved_as, media_type=kind)
