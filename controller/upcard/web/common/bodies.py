"""Typed records as the bodies of requests and answers."""

from typing import Any, TypeVar
from urllib.parse import parse_qsl

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from upcard.contract.records import DecodeError, from_plain, to_json
from upcard.web.common.guard import read_body, read_object

_T = TypeVar("_T")


async def read_request(request: Request, kind: type[_T]) -> _T:
    """What a person typed comes as it was typed, and has a check of its own afterwards."""
    record: _T = await read_any_request(request, kind)
    return record


async def read_any_request(request: Request, kinds: Any) -> Any:
    """For a union of records, which a type checker does not count as a type."""
    body = await read_object(request)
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
