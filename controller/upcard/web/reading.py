"""Reads a request's body, within limits."""

import asyncio
import json
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

MAX_BODY = 4096  # bytes
PATIENCE = 10  # seconds


async def read_body(request: Request) -> bytes:
    body = b""
    try:
        async with asyncio.timeout(PATIENCE):
            async for chunk in request.stream():
                if len(body := body + chunk) > MAX_BODY:
                    raise HTTPException(413, f"The request is over {MAX_BODY:,} bytes. Send less.")
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The request did not arrive whole. Send it again.") from None
    return body


async def read_object(request: Request) -> dict[str, Any]:
    # Another site's form cannot send this type.
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise HTTPException(415, "Send JSON, with Content-Type: application/json.")
    try:
        data = json.loads(await read_body(request))
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise HTTPException(400, "The request is not a JSON object.")
    return data
