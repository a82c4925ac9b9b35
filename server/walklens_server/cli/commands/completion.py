"""`walklens completion`."""

from argparse import Namespace

import shtab

from walklens_core.claims import rule_ids
from walklens_server.cli.arguments import build_parser


def main(arguments: Namespace) -> int:
    parser = build_parser(shtab.FILE, sorted(rule_ids()))
    print(shtab.complete(parser, arguments.shell))
    return 0
