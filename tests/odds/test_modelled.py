"""Which rules the odds take, and which they refuse."""

from dataclasses import astuple, dataclass

import pytest

from odds.situations import PLAYS, off_the_top
from upcard.blackjack.allowed import OneOf
from upcard.blackjack.rules import ALLOWED, Rules
from upcard.errors import UpcardError
from upcard.odds.fresh import house_edge
from upcard.odds.modelled import check_modelled
from upcard.odds.strategy import Strategy
from upcard.odds.values import move_values


def test_every_rule_and_value_of_today_is_modelled():
    for key, allowed in ALLOWED.items():
        for value in astuple(allowed)[0] if isinstance(allowed, OneOf) and key != "preset" else ():
            check_modelled(Rules(**{"hole_card": "none", key: value}))


def test_the_odds_refuse_a_rule_or_value_that_they_do_not_model():
    @dataclass(frozen=True)
    class Later(Rules):
        push_on_22: bool = True

    rescue = Rules()
    object.__setattr__(rescue, "surrender", "after-doubling")
    for rules, named in [(Later(), "push_on_22"), (rescue, "surrender = 'after-doubling'")]:
        hand = off_the_top(rules, (10, 6), 10, PLAYS[:2])
        for ask, about in [(house_edge, rules), (Strategy, rules), (move_values, hand)]:
            with pytest.raises(UpcardError, match=f"do not model the rule {named}"):
                ask(about)
