"""Compiling a Vue component: when asked, and on open and save if the user has set that."""

from functools import cache
from typing import TYPE_CHECKING, TypedDict

import attrs
from lsprotocol import types

from walklens_server.lsp.server import Server
from walklens_server.lsp.state.document_request import request_about
from walklens_server.lsp.state.documents import Document
from walklens_server.lsp.transport.jobs import Job
from walklens_server.vize.command import PIPELINES, VizeNotFoundError

if TYPE_CHECKING:
    from walklens_server.lsp.state.component_runs import ComponentRuns


@attrs.define
class ComponentParams:
    """An open component to compile. With no `pipeline`, the last or the configured one is used."""

    uri: str
    pipeline: str | None = None


class PageFile(TypedDict):
    step: str
    meaning: str
    uri: str


class RunPages(TypedDict):
    """The pages of a component's run. `problem` says why it could not be compiled."""

    outcome: str
    problem: str | None
    pages: list[PageFile]


def register(server: Server) -> None:
    session = server.session

    @cache
    def runs() -> "ComponentRuns":
        from walklens_server.lsp.state.component_runs import ComponentRuns

        return ComponentRuns(session, server.diagnostics, server.refresher)

    @server.feature("walklens/compile")
    def compile_component(params: ComponentParams) -> Job[RunPages | None]:
        document = session.find(params.uri)
        if document is None or not _is_component(document):
            return _refusal("only a saved .vue file can be compiled")
        if params.pipeline not in (None, *PIPELINES):
            return _refusal(f"the pipelines are {', '.join(PIPELINES)}")
        try:
            runs().follow(document.path, params.pipeline)
        except VizeNotFoundError as error:
            return _refusal(str(error))
        yield from runs().finished(document.path)
        if problem := runs().problem(document.path):
            return _refusal(problem)
        return (yield from pages(params))

    @server.feature("walklens/pages")
    def pages(params: ComponentParams) -> Job[RunPages | None]:
        """The pages of the run that answers for a component; null if none is known."""
        from walklens_core.folio.component.editor import ComponentEditor
        from walklens_core.folio.component.timeline import STEP_MEANINGS, outcome_in_words

        request = request_about(session, params.uri)
        if request is None or not isinstance(request.editor, ComponentEditor):
            return None
        yield from request.neighbours_read()
        if (known := request.editor.known) is None:
            return None
        files = [
            PageFile(
                step=dump.step_name,
                meaning=STEP_MEANINGS.get((dump.stage, dump.step), "the tree after the pass"),
                uri=session.uri_for(dump.path),
            )
            for dump in known.run.dumps
        ]
        return RunPages(outcome=outcome_in_words(known.feed), problem=None, pages=files)

    def compile_if_wanted(document: Document) -> None:
        if not _is_component(document):
            return
        is_set = session.editor_section.get("compileOnSave") is True and not document.is_excluded
        if is_set or document.path in runs().pipelines:
            try:
                runs().start(document.path)
            except VizeNotFoundError as error:
                session.tell_once(f"walklens: {error}", types.MessageType.Warning)

    def closed(document: Document) -> None:
        if _is_component(document) and not session.open_at(document.path):
            runs().forget(document.path)

    def settings_changed() -> None:
        """They may name another vize or pipeline, and may come after the first files do."""
        for document in session.documents.values():
            compile_if_wanted(document)

    server.on_open.append(compile_if_wanted)
    server.on_save.append(compile_if_wanted)
    server.on_close.append(closed)
    server.on_settings.append(settings_changed)


def _is_component(document: Document) -> bool:
    return document.path.lower().endswith(".vue")


def _refusal(problem: str) -> RunPages:
    return RunPages(outcome="not compiled", problem=problem, pages=[])
