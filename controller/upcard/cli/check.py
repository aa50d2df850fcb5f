import json
import re
from collections.abc import Iterable
from pathlib import Path

import click
import tomlkit

from upcard.cli.options import config_option, table_config
from upcard.config.load import Config, load_config
from upcard.config.mistakes import ConfigError, Mistake
from upcard.contract.records import TypedRecord, to_plain


class _Finding(TypedRecord, frozen=True):
    """A mistake or a warning, as --json prints it."""

    file: str
    line: int
    key: str
    message: str


@click.command()
@config_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of TOML.")
def check(config_path: Path | None, as_json: bool) -> None:
    """Check a table.toml, and print the settings in force."""
    config_path = config_path or table_config()
    try:
        config = load_config(config_path)
    except ConfigError as error:
        if as_json:
            click.echo(json.dumps({"errors": _findings(error.mistakes, error.file)}, indent=2))
        raise
    if as_json:
        _print_json(config, config_path)
    else:
        _print_toml(config, config_path)


def _print_json(config: Config, path: Path | None) -> None:
    printed: dict[str, object] = dict(config.in_force())
    if config.warnings:
        printed["warnings"] = _findings(config.warnings, str(path))
    click.echo(json.dumps(printed, indent=2))


def _print_toml(config: Config, path: Path | None) -> None:
    source = f"{str(path)!r} is valid." if path else "No --config given, so these are the defaults."
    text = _with_hex_addresses(tomlkit.dumps(config.in_force()))
    click.echo(f"# {source} Settings in force:\n\n{text}", nl=False)
    for warning in config.warnings:  # last, where they stay in sight
        click.echo(f"Warning: {warning.in_file(path)}", err=True)


def _with_hex_addresses(toml: str) -> str:
    def in_hex(line: re.Match[str]) -> str:
        return f"{line['key']} = 0x{int(line['number']):02X}"

    return re.sub(r"(?m)^(?P<key>\w*address) = (?P<number>\d+)$", in_hex, toml)


def _findings(mistakes: Iterable[Mistake], file: str) -> object:
    return to_plain([_Finding(file, one.line, one.key, one.why) for one in mistakes])
