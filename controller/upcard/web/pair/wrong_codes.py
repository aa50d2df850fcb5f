"""Holds back the answer to a wrong host code.

The right code never comes here, so no amount of guessing delays the owner, even from the owner's
own address. The price is that a program which hangs up on a slow answer is not slowed. Only the
code's length stops that one.
"""

import asyncio
from collections import Counter
from contextlib import suppress

from starlette.requests import Request

WAIT = 1.0  # seconds


class WrongCodes:
    """Gives an address about one answer in each `WAIT`, however many guesses it sends at once."""

    def __init__(self) -> None:
        self._held: Counter[str] = Counter()  # by address

    async def hold(self, request: Request, address: str) -> None:
        """A guess that hangs up is let go, so the limit on connections also limits these."""
        self._held[address] += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(WAIT * self._held[address]):
                    await _hang_up_of(request)
        finally:
            self._held -= Counter([address])


async def _hang_up_of(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
