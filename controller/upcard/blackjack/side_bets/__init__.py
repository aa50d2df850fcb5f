"""The side bets, each in a file of its own. They go by a seat's first two cards as dealt."""

from upcard.blackjack.side_bets.lucky_ladies import LUCKY_LADIES
from upcard.blackjack.side_bets.perfect_pairs import PERFECT_PAIRS
from upcard.blackjack.side_bets.twenty_one_plus_three import TWENTY_ONE_PLUS_THREE

SIDE_BETS = {bet.name: bet for bet in (PERFECT_PAIRS, TWENTY_ONE_PLUS_THREE, LUCKY_LADIES)}
