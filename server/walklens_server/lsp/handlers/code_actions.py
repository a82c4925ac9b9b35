"""Code actions: fixes, fix-all, a rule's explanation, and lenses for editors without any."""

from collections.abc import Iterator, Sequence
from itertools import islice

from lsprotocol import types

from walklens_core.fixing import fix_all
from walklens_core.language.answers import RefusedError
from walklens_core.language.rules import BYTE_ORDER_MARK, CRLF_LINE_ENDS
from walklens_core.text.edits import Fix, apply_edits
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source
from walklens_core.text.spans import Span
from walklens_core.text.wording import shortened
from walklens_core.verdict import full_verdict
from walklens_server.lsp.conversion.shapes import CodeAction, Command
from walklens_server.lsp.handlers.views import RULE_VIEW
from walklens_server.lsp.server import Server
from walklens_server.lsp.state.document_request import DocumentRequest
from walklens_server.lsp.transport.jobs import Job

QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.walklens"
APPLY, REMIND = "walklens.apply", "walklens.remind"

# Editors keep these two out of the text, so our plugins mend them with a command of their own.
_USE_LF, _DROP_BOM = "walklens.useLf", "walklens.dropBom"
_EDITOR_COMMANDS = {CRLF_LINE_ENDS.id: _USE_LF, BYTE_ORDER_MARK.id: _DROP_BOM}
_MENU_LENGTH = 50


def register(server: Server) -> None:
    @server.document_feature(
        types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([QUICK_FIX, FIX_ALL])
    )
    def actions(
        request: DocumentRequest, params: types.CodeActionParams
    ) -> Job[Sequence[CodeAction | Command]]:
        only, span = params.context.only, request.positions.span(params.range)

        is_protected = request.session.is_protected(request.document)

        def is_wanted(kind: str) -> bool:
            if is_protected:
                return False
            return not only or any(f"{kind}.".startswith(each + ".") for each in only)

        yield from request.neighbours_read()
        near = _findings_near(request, span)
        found = (yield from _quick_fixes(request, near)) if is_wanted(QUICK_FIX) else []
        if is_wanted(FIX_ALL) and (only or any(action["isPreferred"] for action in found)):
            found += _fix_all(request)
        if not only:
            yield from request.editor.prepare_lenses(range(span.line, span.line + 1))
            for command in _commands(request, near, span.line):
                found.append({"title": command["title"], "command": command})
        if request.session.client.takes_code_actions:
            return found
        return list(_as_commands(request, found))

    @server.command(APPLY)
    def apply(uri: str, version: int, edits: list[types.TextEdit]) -> None:
        document = server.session.find(uri)
        if document is None or document.version != version:
            raise RefusedError("the text has changed since this fix was offered")
        server.workspace_apply_edit(
            types.ApplyWorkspaceEditParams(types.WorkspaceEdit({uri: edits}))
        )

    @server.command(REMIND)
    def remind(next_step: str) -> None:
        """A menu cuts a long title off, and is gone by the time that the step can be taken."""
        server.session.tell(f"Now {next_step}.", types.MessageType.Warning)


def _as_commands(request: DocumentRequest, actions: list[CodeAction]) -> Iterator[Command]:
    """For a client that takes nothing else. A fix then comes back to us, to be applied."""
    uri, version = request.document.uri, request.version
    for action in actions:
        if "edit" not in action:
            yield action["command"]
        elif request.session.client.applies_edits:
            arguments: list[object] = [uri, version, action["edit"]["changes"][uri]]
            yield {"title": action["title"], "command": APPLY, "arguments": arguments}


def _findings_near(request: DocumentRequest, span: Span) -> list[Finding]:
    """Those that touch the span or, if none does, those anywhere on its lines."""
    findings = full_verdict(request.analysis, request.session.project)
    near = [f for f in findings if f.span.line <= span.end_line and span.line <= f.span.end_line]
    touched = [finding for finding in near if finding.span.touches_span(span)]
    return (touched or near)[:_MENU_LENGTH]


def _commands(request: DocumentRequest, findings: list[Finding], line: int) -> Iterator[Command]:
    for rule_id in dict.fromkeys(finding.rule.id for finding in findings):
        yield request.convert.show(f"Explain {rule_id}", RULE_VIEW + rule_id)
    lenses = islice(request.editor.lenses(range(line, line + 1)), _MENU_LENGTH)
    yield from map(request.convert.command, lenses)


def _quick_fixes(request: DocumentRequest, findings: list[Finding]) -> Job[list[CodeAction]]:
    """Findings that share a fix share its action."""
    actions: dict[Fix, CodeAction] = {}
    for finding in findings:
        for rank, fix in enumerate(request.editor.fixes(finding)):
            if fix in actions:
                actions[fix]["diagnostics"].append(request.convert.diagnostic(finding))
            elif effect := _effect(request, finding, fix):
                title = shortened(fix.title, 100)
                if fix.next_step:
                    title += f"; then {fix.next_step}"
                    arguments: list[object] = [fix.next_step]
                    effect["command"] = {"title": title, "command": REMIND, "arguments": arguments}
                actions[fix] = {
                    "title": title,
                    "kind": QUICK_FIX,
                    "isPreferred": fix.safe and rank == 0,
                    "diagnostics": [request.convert.diagnostic(finding)],
                    **effect,
                }
        yield None
    return list(actions.values())


def _effect(request: DocumentRequest, finding: Finding, fix: Fix) -> CodeAction | None:
    command, uri = _EDITOR_COMMANDS.get(finding.rule.id, ""), request.document.uri
    if command in request.session.client.own_commands:
        return {"command": {"title": fix.title, "command": command, "arguments": [{"uri": uri}]}}
    if finding.rule.id == BYTE_ORDER_MARK.id and request.document.hidden_bom:
        return None
    if request.document.hides_line_ends:
        edits = request.edits_to(Source.of(apply_edits(request.analysis.source, fix.edits)))
    else:
        edits = request.convert.edits(fix.edits)
    return {"edit": {"changes": {uri: edits}}} if edits else None


def _fix_all(request: DocumentRequest) -> Iterator[CodeAction]:
    document, old = request.document, request.analysis.source
    assert document.reader is not None
    fixed = fix_all(request.analysis, document.reader, request.session.project)
    own_commands = request.session.client.own_commands
    drops_crs = old.newline != fixed.newline or (_has_crlf(old) and not _has_crlf(fixed))
    needs_lf = _USE_LF in own_commands and drops_crs
    drops_bom = _DROP_BOM in own_commands and old.has_bom and not fixed.has_bom
    action: CodeAction = {"title": "Apply all safe walklens fixes", "kind": FIX_ALL}
    if edits := request.edits_to(fixed, keeps_line_ends=needs_lf):
        action["edit"] = {"changes": {document.uri: edits}}
    if needs_lf or drops_bom:
        action["command"] = {
            "title": action["title"],
            "command": _USE_LF if needs_lf else _DROP_BOM,
            "arguments": [{"uri": document.uri, "dropBom": drops_bom}],
        }
    if edits or "command" in action:
        yield action


def _has_crlf(source: Source) -> bool:
    return any(line.endswith("\r") for line in source.lines)
