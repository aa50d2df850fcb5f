"""Typed records as the bodies of requests and answers."""

from starlette.responses import Response

from upcard.contract.records import to_json


def answer(record: object) -> Response:
    return Response(to_json(record), media_type="application/json")
