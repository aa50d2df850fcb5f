"""The panel's Table tab lays out the whole of the table's status."""

from support.tables import Sitting
from upcard.contract.message import Message
from upcard.web.panel.table import table_tab
from upcard.wording import notices


def test_a_line_of_status_for_the_table_is_shown(monkeypatch):
    monkeypatch.setattr(notices, "for_table", lambda view: [(Message("Last orders"),)])
    assert table_tab(Sitting().view).headline == "Place your bets · Last orders"
