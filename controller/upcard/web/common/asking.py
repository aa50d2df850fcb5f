"""Puts a page's command to the table."""

from concurrent.futures import wait

from upcard.contract.commands import FromGuest, FromOperator
from upcard.errors import UpcardError
from upcard.runtime.app import App

PATIENCE = 5  # seconds


def ask(app: App, command: FromOperator | FromGuest, token: str = "") -> bool:
    """Blocks, and returns whether it is saved yet."""
    if not app.running:
        raise UpcardError("The table is off. Nothing was changed.")
    future = app.loop.ask(command, token)
    if not wait([future], PATIENCE).done and future.cancel():
        raise UpcardError("The table is not answering. Nothing was changed: try again.")
    return future.result()
