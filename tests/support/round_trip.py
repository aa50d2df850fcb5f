"""Whether a saved table says all that it takes to become that table again."""

import json

from upcard.contract.records import from_json, to_json
from upcard.sim.hardware.packs import TAGS
from upcard.table.saved import SavedTable
from upcard.table.table import Table


def assert_it_round_trips(saved_json, config, view):
    saved = json.loads(saved_json)
    assert json.loads(to_json(from_json(saved_json, SavedTable))) == saved
    if not view.in_play and view.phase in ("results", "paused"):
        return  # a start goes on to the next betting, which sweeps the cards
    if pending := saved["flow"]["cards"].get("pending"):
        pending["moved"] = True  # nobody knows what the shoe did meanwhile
    table = Table(view.settings, config.card_supply(TAGS), config.admission, now=0)
    table.restore(saved_json, None, now=0)
    restored = json.loads(table.snapshot().json)
    if view.in_play:  # a seat that had run out of time counts as present again
        saved["room"]["guests"]["active_in"] = restored["room"]["guests"]["active_in"]
    differences = list(_differences(saved, restored, ""))
    assert not differences, differences


def _differences(one, other, path):
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one.keys() | other.keys():
            yield from _differences(one.get(key), other.get(key), f"{path}/{key}")
    elif one != other:
        yield f"{path}: {one} became {other}"
