import json
import random
import sys
from pathlib import Path

import click

from upcard.blackjack.autoplay import Policy, Score, like_the_dealer, play_rounds
from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import Shoe
from upcard.cli.options import config_option, seed_option, table_config
from upcard.config.load import load_config

_BATCH = 2000  # rounds between steps of the progress bar


@click.command()
@click.option(
    "--rounds", type=click.IntRange(1, 10**12), required=True, metavar="N", help="How many."
)
@click.option(
    "--strategy",
    type=click.Choice(["best", "dealer"], case_sensitive=False),
    default="best",
    help="The best move for each hand (the default), or hit below 17.",
)
@config_option
@seed_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def autoplay(
    rounds: int, strategy: str, config_path: Path | None, seed: int | None, as_json: bool
) -> None:
    """Let the computer play many rounds, and measure the house edge. Nothing is stored."""
    rules = load_config(config_path or table_config(), sim=True).settings.rules
    policy, exact = _best_play(rules) if strategy == "best" else (like_the_dealer, None)
    shoe, score = Shoe(rules.decks, random.Random(seed)), Score()
    with click.progressbar(length=rounds, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        while batch := min(_BATCH, rounds - score.rounds):
            play_rounds(batch, rules, shoe, policy, score)
            bar.update(batch)

    edge, margin = score.edge, score.margin
    interval = None if margin is None else [edge - margin, edge + margin]
    if as_json:
        figures = {"edge_percent": edge, "interval_percent": interval, "exact_edge_percent": exact}
        click.echo(json.dumps({"rounds": rounds, "strategy": strategy} | figures))
        return
    within = f" (95% interval {interval[0]:.3f}% to {interval[1]:.3f}%)" if interval else ""
    click.echo(f"House edge over {rounds:,} rounds: {edge:.3f}%{within}")
    if exact is not None:
        click.echo(f"Exact, with a fresh shoe for each round: {exact:.3f}%")


def _best_play(rules: Rules) -> tuple[Policy, float]:
    from upcard.odds.strategy import Strategy  # the dealer's strategy needs no numpy

    strategy = Strategy(rules)
    best = strategy.best
    return (
        lambda hand, up, moves: best(
            tuple(card.value for card in hand), up, moves, hand.from_split
        ),
        strategy.edge,
    )
