from __future__ import annotations

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from upcard.blackjack.box import Box, PlayerHand, Wager
from upcard.blackjack.money import CHIP
from upcard.blackjack.record import read_cards
from upcard.blackjack.requests import Move, Situation
from upcard.blackjack.rules import Rules
from upcard.cards import PACK, Card
from upcard.cli.options import config_option, table_config
from upcard.config.load import load_config
from upcard.errors import InputError, quoted

if TYPE_CHECKING:
    from upcard.odds.strategy import ChartCell

EXAMPLE = '--hand "T 6" --up T'
COLOURS = {
    Move.HIT: "white",
    Move.STAND: "yellow",
    Move.DOUBLE: "green",
    Move.SPLIT: "cyan",
    Move.SURRENDER: "magenta",
}


@click.command()
@config_option
@click.option("--hand", metavar="CARDS", help='Weigh the moves of one hand, like "T 6".')
@click.option("--up", metavar="CARD", help="The dealer's up card, with --hand.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def odds(config_path: Path | None, hand: str | None, up: str | None, as_json: bool) -> None:
    """Print the house edge and the best play for the table's rules."""
    rules = load_config(config_path or table_config(), sim=True).settings.rules
    if hand is None and up is None:
        _print_chart(rules, as_json)
    elif hand is None or up is None:
        given, missing = ("--up", "--hand") if hand is None else ("--hand", "--up")
        raise InputError(f"{given} needs {missing}. Give both, like {EXAMPLE}.")
    else:
        _print_values(_situation(rules, hand, up), as_json)


def _situation(rules: Rules, hand: str, up: str) -> Situation:
    cards, shown = read_cards(hand), read_cards(up)
    if len(shown) != 1:
        raise InputError(f"--up {quoted(up)} is not one card. Give just one, like {EXAMPLE}.")
    if len(cards) < 2:
        raise InputError(f"--hand {quoted(hand)} is too short. Give two cards or more: {EXAMPLE}.")
    _check_shoe_has(cards + shown, rules.decks)
    box = Box(Wager(1, CHIP))
    box.hands = [held := PlayerHand(CHIP, cards)]
    if (request := box.request(0, rules, shown[0].value)) is None:
        why = f"is bust with {held.total}" if held.total > 21 else "stands by itself on 21"
        why = "has won as a Charlie" if held.is_charlie(rules) else why
        raise InputError(f"The hand {quoted(hand)} {why}. Give one that still has a move to make.")
    unseen = Counter(card.value for card in PACK * rules.decks)
    unseen.subtract(card.value for card in cards + shown)
    return Situation(
        rules,
        tuple(card.value for card in cards),
        shown[0].value,
        tuple(unseen[value] for value in range(1, 11)),
        request.moves,
    )


def _check_shoe_has(cards: list[Card], decks: int) -> None:
    ranks = Counter(card.rank for card in cards)
    suited = Counter(str(card) for card in cards if card.suit)
    for counts, most in ((ranks, 4 * decks), (suited, decks)):
        for name, count in counts.items():
            if count > most:
                raise InputError(
                    f"The hand and the up card hold {count} of {quoted(name)}, but a {decks}-deck "
                    f"shoe has {most}. Change a card, or set more decks under [rules]."
                )


def _print_values(situation: Situation, as_json: bool) -> None:
    from upcard.odds.values import move_values  # numpy would slow `upcard --help`

    values = move_values(situation)
    best, *others = sorted(values, key=lambda move: -values[move])
    if as_json:
        by_word = {move.word: values[move] for move in (best, *others)}
        click.echo(json.dumps({"values": by_word, "best": best.word}, indent=2))
        return
    peeked = situation.rules.hole_card == "peek" and situation.up in (1, 10)
    click.echo(f"Expected gain per chip bet{', given no dealer blackjack' if peeked else ''}:")
    click.secho(f"  {best.word:10}{values[best]:+.4f}  best", bold=True)
    for move in others:
        click.echo(f"  {move.word:10}{values[move]:+.4f}")


def _print_chart(rules: Rules, as_json: bool) -> None:
    from upcard.odds.fresh import FreshShoe, edge_of
    from upcard.odds.strategy import UP_CARDS, chart, name

    fresh = FreshShoe(rules)
    edge, kinds, ups = edge_of(fresh), chart(fresh), [name(up) for up in UP_CARDS]
    if as_json:
        moves = {
            kind: {
                hand: {up: cell.move.word for up, cell in zip(ups, line, strict=True)}
                for hand, line in lines.items()
            }
            for kind, lines in kinds.items()
        }
        answer = {"edge_percent": edge, "rules": rules.written_out(), "chart": moves}
        click.echo(json.dumps(answer, indent=2))
        return
    favour = ", in the player's favour" if edge < 0 else ""
    click.echo(f"House edge: {edge:.3f}%{favour} (fresh shoe, best play)")
    click.echo(f"Rules: {_summary(rules)}")
    for kind, lines in kinds.items():
        click.secho(f"\n{kind:7}{''.join(f' {up:3}' for up in ups)}".rstrip(), bold=True)
        for hand, line in lines.items():
            click.echo(f"{hand:>5}  {''.join(map(_cell, line))}")
    click.echo(
        "\nThe dealer's up card is along the top. Never insure.\n"
        ". hit   S stand   D double   P split   R surrender\n"
        "Where D or R is not allowed, hit; but Ds and Rs stand, and Dp and Rp split."
    )
    if any(cell.varies for line in kinds["hard"].values() for cell in line):
        click.echo(f"* depends on the two cards. Ask about yours, like {EXAMPLE}.")


def _cell(cell: ChartCell) -> str:
    letter = "." if cell.move is Move.HIT else cell.move.value
    if cell.otherwise is not None and cell.otherwise is not Move.HIT:
        letter += cell.otherwise.value.lower()
    return click.style(f" {letter + '*' * cell.varies:3}", fg="black", bg=COLOURS[cell.move])


def _summary(rules: Rules) -> str:
    defaults = Rules().written_out()
    changed = [
        f"{key} = {json.dumps(value)}"
        for key, value in rules.written_out().items()
        if value != defaults[key]
    ]
    return f"the defaults, but for {', '.join(changed)}" if changed else "the defaults"
