"""The `walklens` command."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from io import TextIOWrapper
from typing import NoReturn

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # As a shell reports SIGINT and SIGPIPE.


def main(argv: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    from walklens_server.cli.arguments import parse_arguments

    arguments = parse_arguments(argv)
    return _command(arguments.command)(arguments)


def _command(name: str) -> Callable[[Namespace], int]:
    """Only the command that runs is imported."""
    match name:
        case "check":
            from walklens_server.cli.commands.check import main
        case "show":
            from walklens_server.cli.commands.show import main
        case "fmt":
            from walklens_server.cli.commands.fmt import main
        case "diff":
            from walklens_server.cli.commands.diff import main
        case "dump":
            from walklens_server.cli.commands.dump import main
        case "explain":
            from walklens_server.cli.commands.explain import main
        case "completion":
            from walklens_server.cli.commands.completion import main
        case _:
            from walklens_server.cli.commands.server import main
    return main


def run() -> NoReturn:
    """The process around `main`."""
    # Imports and analyses make many objects and almost no cycles, so collect rarely.
    gc.set_threshold(200_000)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            # Under PYTHONUNBUFFERED, each piece of a long report would be a system call.
            is_direct = stream is sys.stderr
            stream.reconfigure(
                encoding="utf-8", errors="backslashreplace", newline="\n", write_through=is_direct
            )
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
