"""`walklens server`."""

from argparse import Namespace

from walklens_server.lsp.main import serve


def main(arguments: Namespace) -> int:
    return serve(arguments.clientProcessId)
