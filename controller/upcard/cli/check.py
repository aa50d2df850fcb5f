import json
import re
from collections.abc import Iterable
from pathlib import Path

import click
import tomlkit

from upcard.cli.options import config_option, table_config
from upcard.config.load import load_config
from upcard.config.mistakes import ConfigError, Mistake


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
            click.echo(json.dumps({"errors": _listed(error.mistakes, error.file)}, indent=2))
        raise
    settings = config.in_force()
    if as_json:
        warnings = _listed(config.warnings, str(config_path))
        click.echo(json.dumps(settings | ({"warnings": warnings} if warnings else {}), indent=2))
        return
    source = (
        f"{str(config_path)!r} is valid."
        if config_path
        else "No --config given, so these are the defaults."
    )
    text = re.sub(
        r"(?m)^(\w*address = )(\d+)$", lambda m: f"{m[1]}0x{int(m[2]):02X}", tomlkit.dumps(settings)
    )
    click.echo(f"# {source} Settings in force:\n\n{text}", nl=False)
    for warning in config.warnings:  # last, where they stay in sight
        click.echo(f"Warning: {warning.in_file(config_path)}", err=True)


def _listed(mistakes: Iterable[Mistake], file: str) -> list[dict[str, object]]:
    return [{"file": file, "line": m.line, "key": m.key, "message": m.why} for m in mistakes]
