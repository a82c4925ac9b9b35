"""What lenses open: `walklens/view` for our plugins, and plain commands for other editors."""

import os
from typing import Any

import attrs
from lsprotocol import types

from walklens_core.claims import all_rules, folder_views
from walklens_core.language.explanation import explain
from walklens_core.pictures.model import Note, OpenView, Target, View
from walklens_core.text.source import Source
from walklens_core.text.wording import shortened, visible
from walklens_server.lsp.conversion import shapes
from walklens_server.lsp.conversion.converter import GO_TO, SHOW, Converter
from walklens_server.lsp.conversion.positions import Positions
from walklens_server.lsp.conversion.uris import path_of, uri_of
from walklens_server.lsp.server import Server
from walklens_server.lsp.state.refresher import Answer
from walklens_server.lsp.state.session import Session
from walklens_server.lsp.transport.jobs import Job

RULE_VIEW = "rule:"
KERNEL_LOG_VIEW = "kernel-log"

_SUFFIXES = {"text": ".txt", "markdown": ".md", "diff": ".diff", "folio": ".folio"}


@attrs.define
class ViewParams:
    """Names a view of a file, open or not, or of a folder. An empty `view` means its first one."""

    uri: str
    view: str
    svg: bool = False
    width: float | None = None
    follow: bool = False  # Send `walklens/viewChanged` once, when it is out of date.
    text: str | None = None  # For a kernel log: a selection, or text that is in no file.


@attrs.define
class GoToParams:
    locations: list[types.Location]


def register(server: Server) -> None:
    session = server.session

    @server.feature("walklens/view")
    def view(params: ViewParams) -> Job[shapes.View | None]:
        job = _shown(session, params)
        if not params.follow:
            return job
        answer = Answer(session.real_path(params.uri) or params.uri, params.uri, params.view)
        return server.refresher.follow(answer, job)

    @server.feature(types.WORKSPACE_EXECUTE_COMMAND)
    def execute_command(params: types.ExecuteCommandParams) -> Any:
        """pygls finds the command, and gives its arguments their types."""
        command, arguments, _ = next(server.protocol.lsp_workspace__execute_command(params))
        return command(*arguments)

    @server.command(SHOW)
    def show(params: ViewParams) -> Job[shapes.View | None]:
        shown = yield from view(params)
        if shown and session.client.shows_documents:
            # A message would be squeezed into one line by some editors.
            path = session.scratch.write(shown["title"], _SUFFIXES[shown["syntax"]], shown["text"])
            server.window_show_document(types.ShowDocumentParams(uri_of(path), take_focus=True))
        else:
            session.tell(shown["text"] if shown else "There is nothing to show any more.")
        return shown

    @server.command(GO_TO)
    def go_to(params: GoToParams) -> list[types.Location]:
        places = params.locations
        if places and session.client.shows_documents:
            server.window_show_document(
                types.ShowDocumentParams(places[0].uri, take_focus=True, selection=places[0].range)
            )
        if len(places) != 1 or not session.client.shows_documents:
            lines = (f"{place.uri}:{place.range.start.line + 1}" for place in places[:20])
            session.tell("\n".join(lines) or "There is nowhere to go.")
        return places


def _shown(session: Session, params: ViewParams) -> Job[shapes.View | None]:
    if params.view.startswith(KERNEL_LOG_VIEW):
        from walklens_server.lsp.state.kernel_logs import kernel_log_views

        found = yield from kernel_log_views(session, params.uri, params.text, params.view)
    else:
        found = yield from _find_views(session, params.uri, params.view)
    return _drawn(session, params, found) if found else None


def _find_views(session: Session, uri: str, name: str) -> Job[list[View]]:
    if name.startswith(RULE_VIEW):
        rule_id = name.removeprefix(RULE_VIEW)
        text = explain(rule_id, all_rules())
        return [Note(rule_id, text, "markdown")] if text else []
    session.catch_up()
    project, document, path = session.project, session.find(uri), session.real_path(uri)
    if not document and (stamp := project.files.stamp(path)) and stamp.is_folder:
        from walklens_core.folio.builds.summary_views import SUMMARY_VIEW, named_summary

        if name.startswith(SUMMARY_VIEW):
            return (yield from named_summary(project, path, name))
        return folder_views(project, path)
    analysis = document.analysis() if document else project.analysis(path)
    if analysis is None:
        return []
    for _ in analysis.prepare(project) if path else ():
        yield None
    editor = analysis.editor(project)
    view = editor.view(name or next(iter(editor.view_names()), ""))
    return [view] if view else []


def _drawn(session: Session, params: ViewParams, views: list[View]) -> shapes.View:
    from walklens_core.pictures.as_svg import draw_svg
    from walklens_core.pictures.as_text import draw_texts

    document = session.find(params.uri)
    positions = document.positions if document else Positions(Source([""]), "utf-16", False)
    convert = Converter(session, document.uri if document else params.uri, positions)

    def location(target: Target) -> shapes.Location | shapes.ViewName:
        if isinstance(target, OpenView):
            return {
                "uri": session.uri_for(target.path) if target.path else convert.uri,
                "view": target.name,
            }
        return convert.location(target)

    view, lines = views[0], draw_texts(views)
    text = "\n".join(line.text for line in lines)
    if isinstance(view, Note) and view.syntax == "folio":
        text = view.text  # Its final line ends are a part of a page.
    is_picture = params.svg and not isinstance(view, Note)
    svg, targets = draw_svg(views, params.width) if is_picture else (None, [])
    return {
        "title": shortened(view.title),
        "name": visible(os.path.basename(path_of(params.uri)) or params.uri.rpartition(":")[2]),
        "syntax": view.syntax if isinstance(view, Note) else "text",
        "text": text,
        "lineTargets": [line.target and location(line.target) for line in lines],
        "svg": svg,
        "targets": list(map(location, targets)),
    }
