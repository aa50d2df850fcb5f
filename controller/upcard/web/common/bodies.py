"""Typed records as the bodies of requests and answers."""

import json
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from upcard.contract.records import DecodeError, from_plain, to_json
from upcard.web.common.guard import read_body

_T = TypeVar("_T")


async def read_request(request: Request, kind: type[_T]) -> _T:
    """What a person typed comes as it was typed, and has a check of its own afterwards."""
    record: _T = await read_any_request(request, kind)
    return record


async def read_any_request(request: Request, kinds: Any) -> Any:
    """For a union of records, which a type checker does not count as a type."""
    body = await _read_object(request)
    try:
        return from_plain(body, kinds)
    except (DecodeError, UnicodeError) as error:
        why = f"That request is not allowed: {error}. Load the page again."
        raise HTTPException(400, why) from None


async def read_form(request: Request, kind: type[_T]) -> _T:
    """An HTML form. Each field of `kind` is text, with a default."""
    body = await read_body(request)
    return from_plain(dict(parse_qsl(body.decode(errors="replace"))), kind)


def answer(record: object, status: int = 200) -> Response:
    return Response(to_json(record), status, media_type="application/json")


async def _read_object(request: Request) -> object:
    # Another site's form cannot send this type.
    content_type = request.headers.get("content-type", "").partition(";")[0].strip()
    if content_type != "application/json":
        raise HTTPException(415, "Send JSON, with Content-Type: application/json.")
    try:
        body = json.loads(await read_body(request))
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise HTTPException(400, "The request is not a JSON object.")
    return body
