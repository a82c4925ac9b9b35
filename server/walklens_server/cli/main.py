"""The `walklens` command."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # As a shell reports SIGINT and SIGPIPE.


def main(argv: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    from walklens_server.cli.arguments import build_parser

    arguments = build_parser().parse_args(argv)
    status: int = import_module(f"walklens_server.cli.{arguments.command}").main(arguments)
    return status


def run() -> NoReturn:
    """The process around `main`."""
    # Imports and analyses make many objects and almost no cycles, so collect rarely.
    gc.set_threshold(200_000)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        status = main(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:
        status = _PIPE_CLOSED
    except (OSError, MemoryError) as error:
        print(f"walklens: {str(error) or 'out of memory'}", file=sys.stderr)
        status = 2
    except Exception as error:
        print(f"walklens: internal error: {error!r}", file=sys.stderr)
        status = 2
    # Everything is written, and taking the heap apart would only make the user wait.
    os._exit(status)
