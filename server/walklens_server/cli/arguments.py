"""The commands and their options. Each command is run by the module of its name."""

from argparse import ArgumentParser, HelpFormatter, Namespace
from collections.abc import Sequence
from functools import partial

from walklens_core import __version__

# Given a width, argparse does not import shutil to ask for one.
_FORMATTER = partial(HelpFormatter, width=88)


def parse_arguments(argv: Sequence[str]) -> Namespace:
    parser = build_parser()
    arguments = parser.parse_args(argv)
    if "stdin_filename" not in arguments:
        return arguments
    if arguments.stdin_filename is not None:
        arguments.paths = arguments.paths or ["-"]
        if "-" not in arguments.paths:
            parser.error("--stdin-filename names standard input; give it alone, or with -")
    if not arguments.paths and arguments.command == "show":
        parser.error("show needs a PATH")
    arguments.paths = arguments.paths or ["."]
    return arguments


def build_parser(path_completer: object = None, rules: list[str] | None = None) -> ArgumentParser:
    """Both arguments serve shell completion alone."""
    parser = ArgumentParser(
        formatter_class=_FORMATTER,
        prog="walklens",
        description="Check and explain mesh's program.toml manifests, what the vize compiler makes "
        "of Vue components, and the kernels of tinygrad and morok.",
        epilog="The exit status is 0 if there are no errors, 1 for errors or differences, and 2 "
        "for bad usage or a path that could not be read or written.",
    )
    parser.add_argument("--version", action="version", version=f"walklens {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str) -> ArgumentParser:
        description = f"{purpose[0].upper()}{purpose[1:]}."
        return commands.add_parser(
            name, help=purpose, description=description, formatter_class=_FORMATTER
        )

    check = command(
        "check", "report errors, warnings and hints in manifests, dumps and kernel pages"
    )
    _add_paths(check, path_completer)
    formats = "text", "json", "github", "gitlab", "sarif"
    _add_format(check, formats)
    check.add_argument("-o", "--output-file", metavar="FILE", help="write the report to FILE")
    purpose = "also check what depends on the named settings, C files and packages"
    check.add_argument("--with-dependants", action="store_true", help=purpose)
    check.add_argument("--fix", action="store_true", help="apply safe fixes, and report the rest")
    check.add_argument("--fail-on-warnings", action="store_true", help="exit 1 on a warning too")
    check.add_argument(
        "--trace", action="store_true", help="also say how long each pass of the check took"
    )

    show = command("show", "say what a file, a component, a log, a catalog or a dump folder means")
    _add_paths(show, path_completer, default="")
    _add_format(show, ("text", "json", "svg", "html"))
    _add_vize_options(show)
    show.add_argument("--kernel", metavar="NAME", help="replay this kernel of a log")
    show.add_argument("--target", help="the device of a kernel log, such as cuda-sm89")

    purpose = (
        "for a folder of runs, count the walks with one more pass; barrier:PASS or fusable:PASS "
        "adds one after PASS, such as hoist-static"
    )
    show.add_argument("--what-if", metavar="CHANGE", help=purpose)

    dump = command("dump", "compile .vue files with vize, and keep the dumps of each run")
    paths = dump.add_argument("paths", nargs="+", metavar="PATH", help="a .vue file, or a folder")
    out = dump.add_argument("--out", required=True, metavar="DIR", help="the folder to write to")
    vars(paths)["complete"] = vars(out)["complete"] = path_completer
    dump.set_defaults(only_claimed=False, stdin_filename=None)
    _add_vize_options(dump)

    diff = command("diff", "say what changed between two runs, manifests or kernel logs")
    for side in "old", "new":
        purpose = f"the {side} file, or a folder of runs or programs"
        vars(diff.add_argument(side, metavar=side.upper(), help=purpose))["complete"] = (
            path_completer
        )
    _add_format(diff, ("text", "json", "html"))
    purpose = "pass over text that has only moved in the source"
    diff.add_argument("--ignore-spans", action="store_true", help=purpose)
    purpose = "exit 1 on any difference (the default), or only on a regression"
    diff.add_argument("--fail-on", choices=("any", "regressed"), default="any", help=purpose)
    diff.add_argument("--target", help="the device of a kernel log that does not name one")

    fmt = command("fmt", "format files in place")
    _add_paths(fmt, path_completer)
    fmt.add_argument(
        "--check", action="store_true", help="write nothing, and exit 1 if a file would change"
    )
    fmt.add_argument("--diff", action="store_true", help="like --check, and print the changes")

    explain = command("explain", "say why a rule exists, with a bad and a good example")
    purpose = "a rule id, such as hz-range; without one, list the rules"
    explain.add_argument("rule", nargs="?", choices=rules, metavar="RULE", help=purpose)

    server = command("server", "run the language server on standard input and output")
    server.add_argument("--stdio", action="store_true", help="has no effect; some editors pass it")
    server.add_argument(
        "--clientProcessId", type=int, metavar="PID", help="stop when the process PID ends"
    )

    completion = command("completion", "print a shell completion script")
    completion.add_argument("shell", choices=("bash", "zsh", "fish"))
    return parser


def _add_format(command: ArgumentParser, formats: Sequence[str]) -> None:
    purpose = "the form of the output (default: text)"
    command.add_argument("--format", choices=formats, default="text", help=purpose)


def _add_vize_options(command: ArgumentParser) -> None:
    purpose = "the target that a .vue file is compiled for (default: dom)"
    command.add_argument("--pipeline", choices=("dom", "ssr", "vapor"), default="dom", help=purpose)
    purpose = "the vize to run (default: the one on PATH)"
    command.add_argument("--vize", default="vize", metavar="COMMAND", help=purpose)


def _add_paths(
    parser: ArgumentParser, completer: object, default: str = "; the default is ."
) -> None:
    purpose = f"a file, a folder to search, or - for standard input{default}"
    paths = parser.add_argument("paths", nargs="*", metavar="PATH", help=purpose)
    vars(paths)["complete"] = completer
    purpose = "read standard input as if it were this file"
    parser.add_argument("--stdin-filename", metavar="NAME", help=purpose)
    purpose = "pass over named files that a folder search would not pick up"
    parser.add_argument("--only-claimed", action="store_true", help=purpose)
