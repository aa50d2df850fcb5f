"""`upcard sim` in the browser."""

import os
import socket
import sys
import threading
import webbrowser

import click

from upcard.errors import UpcardError
from upcard.runtime.config_file import ConfigFile
from upcard.runtime.systemd import notify
from upcard.runtime.threads import ThreadRunner
from upcard.sim.rig import Rig
from upcard.sim.web import simulator_app
from upcard.web.server import listen, serving

LOOPBACK, USUAL_PORT = "127.0.0.1", 8021


def play_in_browser(
    rig: Rig, file: ConfigFile, runner: ThreadRunner, port: int | None, open_browser: bool
) -> None:
    with _listen(port) as listener, serving(simulator_app(rig, file), listener, runner):
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        click.echo(f"The table is open at {address} (Ctrl-C closes it)")
        notify("READY=1")
        if open_browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        runner.wait()


def _listen(port: int | None) -> socket.socket:
    try:
        return listen(LOOPBACK, USUAL_PORT if port is None else port)
    except UpcardError:
        if port is not None:
            raise
        return listen(LOOPBACK, 0)


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("darwin", "win32") or any(os.environ.get(hint) for hint in hints)
