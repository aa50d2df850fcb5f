"""Format 3: chips belong to a numbered person, who is the same at a seat or away."""

import json


def with_people(text: str) -> str:
    state = json.loads(text)
    if "people" in state:  # a flipped bit can make format 3 read as 2
        return text
    plain = {"bet": 0, "slow": False, "bot": False, "newcomer": True, "coaching": "off"}
    state["away"] = {
        name: plain | {"player": name, "chips": chips} for name, chips in state["away"].items()
    }
    for number, one in state["seats"].items():
        guest = f"Seat {number}'s guest"
        one["bought_in"] = one["used"] = bool(one["bet"] or one["chips"])
        one["stands_in_for"] = guest if one["bot"] and guest in state["away"] else ""
    for one in state["away"].values():
        one |= {"bought_in": True, "used": True, "stands_in_for": ""}
    people = [*state["seats"].values(), *state["away"].values()]
    for number, one in enumerate(people, 1):
        one["id"] = number
    state["orders"] = [[*order, 0, number] for number, order in enumerate(state["orders"], 1)]
    state |= {"people": len(people), "changes": len(state["orders"]), "named": None, "tokens": []}
    return json.dumps(state, separators=(",", ":"))
