"""What a page is sent, as its script would read it."""

from upcard.contract.records import to_plain
from upcard.web.floor.state import floor_state


def floor_page(app):
    return to_plain(floor_state(app))
