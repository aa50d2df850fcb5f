"""What `upcard odds` prints without a hand: the edges and the chart."""

import json
from itertools import product

import click

from upcard.blackjack.requests import Move
from upcard.blackjack.rules import Rules
from upcard.blackjack.side_bets import SIDE_BETS
from upcard.cli.odds_cards import EXAMPLE
from upcard.odds.fresh import FreshShoe, edge_of, insurance_gain
from upcard.odds.side_bets import side_bet_edge
from upcard.odds.strategy import UP_CARDS, ChartCell, chart, name

COLOURS = {
    Move.HIT: "white",
    Move.STAND: "yellow",
    Move.DOUBLE: "green",
    Move.SPLIT: "cyan",
    Move.SURRENDER: "magenta",
}
_UPS = [name(up) for up in UP_CARDS]


def print_chart(rules: Rules, unseen: tuple[int, ...] | None, as_json: bool) -> None:
    fresh = FreshShoe(rules, unseen)
    side_bets = {bet: side_bet_edge(rules, bet) for bet in rules.side_bets}
    if as_json:
        _print_json(fresh, side_bets)
    else:
        _print_edges(fresh, unseen, side_bets)
        _print_lines(fresh)
    for bet in (bet for bet, edge in side_bets.items() if edge < 0):
        click.echo(
            f'Warning: the pay table of "{bet}" favours the player. Lower it under [rules.pays].',
            err=True,
        )


def _print_json(fresh: FreshShoe, side_bets: dict[str, float]) -> None:
    moves = {
        kind: {
            hand: {up: cell and cell.move.word for up, cell in zip(_UPS, line, strict=True)}
            for hand, line in lines.items()
        }
        for kind, lines in chart(fresh).items()
    }
    answer = {
        "edge_percent": edge_of(fresh),
        "side_bets": {bet: {"edge_percent": edge} for bet, edge in side_bets.items()},
        "rules": fresh.rules.written_out(),
        "chart": moves,
    }
    click.echo(json.dumps(answer, indent=2))


def _print_edges(
    fresh: FreshShoe, unseen: tuple[int, ...] | None, side_bets: dict[str, float]
) -> None:
    shoe = "fresh shoe" if unseen is None else f"{sum(unseen)} cards unseen"
    click.echo(f"House edge: {_percent(edge_of(fresh))} ({shoe}, best play)")
    for bet, edge in side_bets.items():
        pays = ", ".join(map(str, fresh.rules.pay_table(bet)))
        click.echo(f"{SIDE_BETS[bet].title}: {_percent(edge)} (fresh shoe, paying {pays})")
    click.echo(f"Rules: {_summary(fresh.rules)}")


def _print_lines(fresh: FreshShoe) -> None:
    kinds = chart(fresh)
    for kind, lines in kinds.items():
        click.secho(f"\n{kind:7}{''.join(f' {up:3}' for up in _UPS)}".rstrip(), bold=True)
        for hand, line in lines.items():
            click.echo(f"{hand:>5}  {''.join(map(_cell, line))}")
    click.echo(
        f"\nThe dealer's up card is along the top. {_on_insurance(fresh)}\n"
        ". hit   S stand   D double   P split   R surrender\n"
        "Where D or R is not allowed, hit; but Ds and Rs stand, and Dp and Rp split."
    )
    if any(None in line for lines in kinds.values() for line in lines.values()):
        click.echo("- cannot be dealt from the unseen cards.")
    if any(cell and cell.varies for line in kinds["hard"].values() for cell in line):
        click.echo(f"* depends on the two cards. Ask about yours, like {EXAMPLE}.")


def _on_insurance(fresh: FreshShoe) -> str:
    # Only the tens in the hand change the chance that he has one.
    pays = {
        cards.count(10): insurance_gain(fresh, cards) > 0
        for cards in product(UP_CARDS, UP_CARDS)
        if fresh.deals(cards)[0]
    }
    if not any(pays.values()):
        return "Never insure."
    if all(pays.values()):
        return "Insure."
    return f"Insure, unless you hold {'two ten-values' if pays.get(1) else 'a ten-value'}."


def _percent(edge: float) -> str:
    return f"{edge:.3f}%" + (", in the player's favour" if edge < 0 else "")


def _cell(cell: ChartCell | None) -> str:
    if cell is None:
        return " -  "
    letter = "." if cell.move is Move.HIT else cell.move.value
    if cell.otherwise is not None and cell.otherwise is not Move.HIT:
        letter += cell.otherwise.value.lower()
    return click.style(f" {letter + '*' * cell.varies:3}", fg="black", bg=COLOURS[cell.move])


def _summary(rules: Rules) -> str:
    defaults = Rules().written_out()
    changed = [
        f"{key} = {json.dumps(value)}"
        for key, value in rules.written_out().items()
        if value != defaults[key] and key not in ("side_bets", "pays")  # they have their own lines
    ]
    return f"the defaults, but for {', '.join(changed)}" if changed else "the defaults"
