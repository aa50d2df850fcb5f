"""The `upcard` command. Each subcommand is a module here, imported only when it is run."""

import importlib
import io
import sys
from typing import Any, cast

import click

from upcard.cli.log import as_error
from upcard.errors import UpcardError
from upcard.runtime.systemd import notify_status

COMMANDS = "sim run check replay history doctor selftest shoe odds autoplay"


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS.split()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"upcard.cli.{cmd_name}")
        return cast(click.Command, getattr(module, cmd_name))

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
        try:
            return super().invoke(ctx)
        except UpcardError as error:
            click.echo(as_error(str(error)), err=True)
            notify_status(str(error))
            ctx.exit(error.exit_status)
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            raise click.ClickException(
                f"{error.strerror}: check the disk and the files."
            ) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="upcard", prog_name="upcard")
def main() -> None:
    """A blackjack table with two buttons and an OLED per seat.

    No hardware? Start with: upcard sim
    """
