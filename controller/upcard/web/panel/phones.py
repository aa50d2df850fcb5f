"""The Phones tab: who is connected in which role, revoking a host, and the locks."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from upcard.blackjack.allowed import YES_OR_NO
from upcard.blackjack.record import read_field
from upcard.contract.view import View
from upcard.errors import InputError, either
from upcard.runtime.app import App
from upcard.storage.phones import HostPhone, Phones
from upcard.web.common.crowd import Crowd
from upcard.web.common.feed import State
from upcard.web.panel.settings import LOCKS, SettingsForm


class PhonesTab:
    """Owns the count of each host's open panels. With no `hosts` there is no pairing."""

    def __init__(
        self, app: Callable[[], App], hosts: Phones | None, crowd: Crowd, form: SettingsForm
    ) -> None:
        self._app, self._hosts, self._crowd, self._form = app, hosts, crowd, form
        self._open: Counter[str] = Counter()  # not the crowd's, which limits a phone's pages
        self._closed_at: dict[str, str] = {}

    @contextmanager
    def panel_open(self, phone: str) -> Iterator[None]:
        self._open[phone] += 1
        try:
            yield
        finally:
            self._open -= Counter([phone])
            if phone in self._paired:
                self._closed_at[phone] = _written(datetime.now(UTC))

    def state(self, view: View) -> State:
        settings = view.newest_settings
        return {
            "phones": [*self._host_rows(), *self._guest_rows(view)],
            "viewers": self._crowd.viewers,
            "pairs": self._hosts is not None,
            "locks": {lock: getattr(settings, lock) for lock in LOCKS},
        }

    def revoke_host(self, phone: str) -> None:
        """Blocks, so it is for a thread of the pool."""
        if self._hosts and phone in self._paired:
            self._hosts.revoke(phone)

    def set_lock(self, data: dict[str, Any]) -> None:
        """Blocks, so it is for a thread of the pool."""
        if (lock := str(data.get("lock"))) not in LOCKS:
            raise InputError(f"There is no such lock. Use {either(LOCKS)}.")
        on = bool(read_field(data, "on", YES_OR_NO))
        self._form.set_lock(lock, on)

    @property
    def _paired(self) -> dict[str, HostPhone]:
        return self._hosts.known if self._hosts else {}

    def _host_rows(self) -> Iterator[dict[str, Any]]:
        for phone, about in self._paired.items():
            yield {
                "id": phone,
                "role": "host",
                "name": f"{about.guest}'s {about.kind}" if about.guest else about.kind,
                "approved": bool(about.guest),
                "paired": about.time,
                "here": self._open[phone] > 0,
                "used": max(about.last_used, self._closed_at.get(phone, "")),
            }

    def _guest_rows(self, view: View) -> Iterator[dict[str, Any]]:
        def row(phone: str, role: str, name: object, **more: int) -> dict[str, Any]:
            last = self._crowd.last_here(phone)
            use = {"here": self._crowd.is_here(phone), "used": last and _written(last)}
            return {"id": phone, "role": role, "name": str(name), **use, **more}

        queued = {guest.phone for guest in view.door.queue}
        for seat in view.seats:
            if seat.player.phone:
                yield row(seat.player.phone, "player", seat.player.name, seat=seat.seat)
        for away in view.away:
            if away.player.phone and away.player.phone not in queued:
                yield row(away.player.phone, "player", away.player.name)
        for place, guest in enumerate(view.door.queue, 1):
            yield row(guest.phone, "queued", guest.name, place=place)


def _written(time: datetime) -> str:
    """As phones.json has it, so that two can be compared as text."""
    return time.isoformat(timespec="seconds")
