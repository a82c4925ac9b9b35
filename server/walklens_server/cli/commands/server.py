"""`walklens server`."""

from argparse import Namespace

from walklens_server.lsp.server import serve


def main(arguments: Namespace) -> int:
    return serve()
