"""A round's record, for tests of the engine that have no table."""

import json

from upcard.contract.records import to_json
from upcard.table.history import Participant, round_record


def record_of(round_):
    nobody = {seat: Participant(seat, "") for seat in round_.boxes}
    return json.loads(to_json(round_record(round_, nobody, evening=1, tournament=None)))
