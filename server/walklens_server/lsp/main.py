"""Puts the server together, and runs it."""

import gc
import logging
import os
import sys
from threading import Event

import attrs
from lsprotocol.types import ErrorCodes
from pygls.io_ import run

from walklens_server.lsp.handlers import (
    code_actions,
    components,
    language,
    lifecycle,
    rename,
    text_sync,
    views,
    workspace,
    workspace_symbols,
)
from walklens_server.lsp.server import Server
from walklens_server.lsp.transport.pipes import Input, Output


def create_server(output: Output) -> Server:
    server = Server(output)
    lifecycle.register(server)
    text_sync.register(server)
    workspace.register(server)
    language.register(server)
    code_actions.register(server)
    components.register(server)
    rename.register(server)
    views.register(server)
    workspace_symbols.register(server)
    return server


def serve(editor_process_id: int | None = None) -> int:
    """Talk on standard input and output until the editor says `exit`, or goes away."""
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    # lsprotocol would refuse a column of 2**32 - 1 for "the end", and with it the whole edit.
    attrs.validators.set_disabled(True)
    server = create_server(Output())
    protocol = server.protocol
    server.process_id = editor_process_id
    reader = Input(sys.stdin.fileno(), server.idle, can_select=os.name == "posix")
    protocol.jobs.wake = reader.wake

    def refuse(error: Exception, source: object) -> None:
        protocol.send_error(None, ErrorCodes.ParseError, "the message is not valid JSON")

    # What the imports made lives for ever; what edits leave behind must not pile up.
    gc.freeze()
    gc.set_threshold(20_000)
    # A thread that analyses a long file must give way to an edit at once.
    sys.setswitchinterval(0.0002)
    try:
        run(Event(), reader.buffered(), protocol, error_handler=refuse)
    except SystemExit as stop:
        return 1 if stop.code else 0
    finally:
        protocol.jobs.cancel_all()  # One may be waiting for vize.
        server.session.scratch.remove()
    return 0 if protocol.phase == "shut down" else 1
