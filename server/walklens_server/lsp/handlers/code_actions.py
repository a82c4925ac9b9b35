"""Code actions: fixes, fix-all, a rule's explanation, and lenses for editors without any."""

from collections.abc import Iterator
from itertools import islice

from lsprotocol import types

from walklens_core.analysis import neighbour_findings
from walklens_core.fixing import fix_all
from walklens_core.language.rules import BYTE_ORDER_MARK, CRLF_LINE_ENDS
from walklens_core.text.edits import Fix
from walklens_core.text.findings import Finding
from walklens_core.text.spans import Span
from walklens_core.text.wording import shortened
from walklens_core.verdict import verdict
from walklens_server.lsp.conversion.shapes import CodeAction, Command
from walklens_server.lsp.handlers.views import RULE_VIEW
from walklens_server.lsp.server import Server
from walklens_server.lsp.state.document_request import DocumentRequest
from walklens_server.lsp.transport.jobs import Job

QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.walklens"

# Editors keep these two out of the text, so our plugins mend them with a command of their own.
_EDITOR_COMMANDS = {CRLF_LINE_ENDS.id: "walklens.useLf", BYTE_ORDER_MARK.id: "walklens.dropBom"}
_MENU_LENGTH = 50


def register(server: Server) -> None:
    @server.document_feature(
        types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([QUICK_FIX, FIX_ALL])
    )
    def actions(request: DocumentRequest, params: types.CodeActionParams) -> Job[list[CodeAction]]:
        only, span = params.context.only, request.positions.span(params.range)

        def is_wanted(kind: str) -> bool:
            return not only or any(f"{kind}.".startswith(each + ".") for each in only)

        yield from request.neighbours_read()
        near = _findings_near(request, span)
        found = (yield from _quick_fixes(request, near)) if is_wanted(QUICK_FIX) else []
        if is_wanted(FIX_ALL) and (only or any(action["isPreferred"] for action in found)):
            found += _fix_all(request)
        if not only:
            for command in _commands(request, near, span.line):
                found.append({"title": command["title"], "command": command})
        return found


def _findings_near(request: DocumentRequest, span: Span) -> list[Finding]:
    """Those that touch the span or, if none does, those anywhere on its lines."""
    neighbours = neighbour_findings(request.analysis, request.session.project)
    findings = verdict(request.analysis, neighbours, request.session.settings(request.document))
    near = [f for f in findings if f.span.line <= span.end_line and span.line <= f.span.end_line]
    touched = [finding for finding in near if _touch(finding.span, span)]
    return (touched or near)[:_MENU_LENGTH]


def _touch(one: Span, other: Span) -> bool:
    starts = (one.line, one.start), (other.line, other.start)
    return max(starts) <= min((one.end_line, one.end), (other.end_line, other.end))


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
                actions[fix] = {
                    "title": shortened(fix.title, 100),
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
    return {"edit": {"changes": {uri: request.convert.edits(fix.edits)}}}


def _fix_all(request: DocumentRequest) -> Iterator[CodeAction]:
    assert request.document.reader is not None
    fixed = fix_all(request.analysis, request.document.reader, request.session.project)
    if edits := request.convert.edits_to(fixed):
        changes = {request.document.uri: edits}
        yield {
            "title": "Apply all safe walklens fixes",
            "kind": FIX_ALL,
            "edit": {"changes": changes},
        }
