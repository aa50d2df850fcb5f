"""`upcard sim` in the browser."""

import os
import shlex
import shutil
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from upcard.errors import UpcardError
from upcard.runtime.config_file import ConfigFile
from upcard.runtime.pairing import (
    ANYWHERE,
    USUAL_PORT,
    Address,
    address_for_phones,
    note_shared_port,
)
from upcard.runtime.systemd import notify
from upcard.runtime.threads import ThreadRunner
from upcard.sim.rig import Rig
from upcard.sim.web import simulator_app
from upcard.web.server import listen, serving

LOOPBACK = "127.0.0.1"


@contextmanager
def listening(port: int | None, share: bool) -> Iterator[tuple[socket.socket, Address | None]]:
    """With its address for phones, if it is shared."""
    host = ANYWHERE if share else LOOPBACK
    try:
        listener = listen(host, USUAL_PORT if port is None else port)
    except UpcardError:
        if port is not None:
            raise
        listener = listen(host, 0)
    with listener:
        address = partial(address_for_phones, host, listener.getsockname()[1])
        yield listener, address if share else None


def play_in_browser(
    rig: Rig, file: ConfigFile, runner: ThreadRunner, listener: socket.socket, open_browser: bool
) -> None:
    with serving(simulator_app(rig, file), listener, runner):
        port = listener.getsockname()[1]
        if rig.address:
            note_shared_port(rig.data, port)
        address = f"http://{LOOPBACK}:{port}/"
        click.echo(f"The table is open at {address} (Ctrl-C closes it)")
        if rig.address:
            shared = rig.address()
            click.echo(f"The big screen is at http://{shared}/board")
            click.echo(f"Guests take a seat at http://{shared}/play")
            # Not the code itself: this terminal may be on the television.
            click.echo("This computer is a host. To make your phone one, ask at")
            click.echo(f"http://{shared}/pair, or get the host code with: {_pair_line(rig.data)}")
            if rig.app.loop.view.round:
                click.echo("The last evening goes on. Start a new one on the panel's Players tab.")
        notify("READY=1")
        if open_browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        runner.wait()


def _pair_line(data: Path) -> str:
    """In full, since `make sim` leaves no `upcard` on the path."""
    words = ["upcard"] if shutil.which("upcard") else [sys.executable, "-m", "upcard"]
    return shlex.join([*words, "pair", "--data", str(data.resolve())])


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("darwin", "win32") or any(os.environ.get(hint) for hint in hints)
