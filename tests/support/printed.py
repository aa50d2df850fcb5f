import json

from upcard.contract.public import public_view
from upcard.contract.records import to_json


def printed(view):
    """As a script prints it."""
    return json.loads(to_json(public_view(view)))
