"""The command line. With no command it serves the dashboard."""

import argparse
import io
import os
import runpy
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from .basics import TouchlineError
from .sources.addresses import without_addresses


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """It repeats the arguments at fault, and an address may be a secret."""
        super().error(without_addresses(message))


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or arguments[0].startswith(("--server.", "--browser.", "--theme.")):
        return serve(arguments)
    from .commands import COMMANDS
    from .commands.common import show
    from .commands.inputs import explained, tell

    parser = _Parser(
        prog="touchline",
        description="Football forecasts. With no command, serves the dashboard; --server.port N moves it.",
    )
    commands = parser.add_subparsers(required=True, metavar="command")
    for name, (add_options, run) in COMMANDS.items():
        command = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
        add_options(command)
        command.add_argument("--csv", action="store_true", help="print unrounded CSV, for other programs")
        command.set_defaults(run=run, closing_notes=[], refresh_season=False)
    chosen = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        table = chosen.run(chosen)
        tell(chosen.closing_notes)
        show(table, chosen.csv)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130  # as a shell reports it
    except (TouchlineError, OSError) as error:
        print(f"touchline: {without_addresses(explained(error))}", file=sys.stderr)
        return 2
    return 0


def serve(options: Sequence[str]) -> int:
    sys.argv = ["streamlit", "run", str(Path(__file__).resolve().parents[1] / "app.py"), *options]
    runpy.run_module("streamlit", run_name="__main__")
    return 0


if __name__ == "__main__":
    sys.exit(main())
