"""Flash cards. They are made up, so they take nothing from the shoe."""

import random

from upcard.blackjack.box import Box, PlayerHand, Wager
from upcard.blackjack.chart import Cell, Chart
from upcard.blackjack.money import CHIP
from upcard.blackjack.requests import Move, NeedMove
from upcard.blackjack.rules import Rules
from upcard.cards import PACK, Card
from upcard.contract.prompt import Prompt, Topic
from upcard.contract.trainer import FlashCard
from upcard.table import prompts
from upcard.table.seats.player import Player

# The totals that two unlike cards can make, less those that need no thought.
_WORTH_ASKING = {"hard": range(8, 18), "soft": range(13, 21), "pair": range(1, 11)}


def next_card(player: Player, chart: Chart) -> FlashCard:
    """Seeded by the player's count, so a script always meets the same cards."""
    rng = random.Random(f"{player.id}/{player.progress.record.practised}")
    cells = [cell for cell in chart if cell.number in _WORTH_ASKING[cell.kind]]
    if (cell := player.progress.due(among=cells)) is None:
        kind = rng.choice(sorted({cell.kind for cell in cells}))
        cell = rng.choice(sorted(cell for cell in cells if cell.kind == kind))
    pack = rng.sample(PACK, len(PACK))
    first, second = _values(cell, rng)
    hand = _take(pack, first), _take(pack, second)
    return FlashCard(hand, _take(pack, cell.up), cell)


def prompt(card: FlashCard, rules: Rules) -> Prompt:
    if card.right:
        return prompts.ANSWERED
    box, request = _dealt(card, rules)
    asked = prompts.for_move(request, box, rules, serial=0)
    return prompts.with_close(asked._replace(topic=Topic.PRACTICE))


def right_move(card: FlashCard, chart: Chart, rules: Rules) -> Move:
    return next(move for move in chart[card.cell] if move in _dealt(card, rules)[1].moves)


def _take(pack: list[Card], value: int) -> Card:
    card = next(card for card in pack if card.value == value)
    pack.remove(card)
    return card


def _values(cell: Cell, rng: random.Random) -> tuple[int, int]:
    if cell.kind != "hard":
        return (1, cell.number - 11) if cell.kind == "soft" else (cell.number, cell.number)
    unlike = [n for n in range(2, 11) if 2 <= cell.number - n <= 10 and 2 * n != cell.number]
    first = rng.choice(unlike)
    return first, cell.number - first


def _dealt(card: FlashCard, rules: Rules) -> tuple[Box, NeedMove]:
    box = Box(Wager(1, CHIP))
    box.hands = [PlayerHand(CHIP, card.cards)]
    request = box.request(0, rules, card.up.value)
    assert request is not None
    return box, request
