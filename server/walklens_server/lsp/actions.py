"""Code actions: fixes, fix-all, a rule's explanation, and lenses for editors without any."""

from collections.abc import Iterator
from itertools import islice

from walklens_core.analysis import neighbour_findings
from walklens_core.fixing import fix_all
from walklens_core.language.rules import BYTE_ORDER_MARK, CRLF_LINE_ENDS
from walklens_core.text.edits import Fix
from walklens_core.text.findings import Finding
from walklens_core.text.wording import shortened
from walklens_core.verdict import verdict
from walklens_server.lsp.asked import Asked
from walklens_server.lsp.jobs import Job
from walklens_server.lsp.protocol import Json, optional
from walklens_server.lsp.requests import edits_to
from walklens_server.lsp.views import RULE_VIEW

QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.walklens"

# Editors keep these two out of the text, so our plugins mend them with a command of their own.
_EDITOR_COMMANDS = {CRLF_LINE_ENDS.id: "walklens.useLf", BYTE_ORDER_MARK.id: "walklens.dropBom"}
_MENU_LENGTH = 50


def code_actions(asked: Asked) -> Job[list[Json]]:
    only, span = optional(asked.params, "context.only"), asked.span

    def is_wanted(kind: str) -> bool:
        return not only or any(f"{kind}.".startswith(f"{each}.") for each in only)

    yield from asked.neighbours_read()
    neighbours = neighbour_findings(asked.analysis, asked.session.project)
    findings = verdict(asked.analysis, neighbours, asked.session.settings(asked.document))
    # A cursor anywhere on a finding's line is near enough; those that it touches come first.
    near = [f for f in findings if f.span.line <= span.end_line and span.line <= f.span.end_line]
    touched = [f for f in near if f.span[:2] <= span[2:] and span[:2] <= f.span[2:]]
    near = (touched or near)[:_MENU_LENGTH]

    actions = (yield from _quick_fixes(asked, near)) if is_wanted(QUICK_FIX) else []
    if is_wanted(FIX_ALL) and (only or any(action["isPreferred"] for action in actions)):
        actions += _fix_all(asked)
    if not only:
        for rule_id in dict.fromkeys(finding.rule.id for finding in near):
            actions.append(_run(asked.convert.show(f"Explain {rule_id}", RULE_VIEW + rule_id)))
        lenses = islice(asked.editor.lenses(range(span.line, span.line + 1)), _MENU_LENGTH)
        actions += (_run(asked.convert.command(lens)) for lens in lenses)
    return actions


def _quick_fixes(asked: Asked, findings: list[Finding]) -> Job[list[Json]]:
    """Findings that share a fix share its action."""
    actions: dict[Fix, Json] = {}
    for finding in findings:
        for rank, fix in enumerate(asked.editor.fixes(finding)):
            if fix in actions:
                actions[fix]["diagnostics"].append(asked.convert.diagnostic(finding))
            elif effect := _effect(asked, finding, fix):
                actions[fix] = {
                    "title": shortened(fix.title, 100),
                    "kind": QUICK_FIX,
                    "isPreferred": fix.safe and rank == 0,
                    "diagnostics": [asked.convert.diagnostic(finding)],
                    **effect,
                }
        yield
    return list(actions.values())


def _effect(asked: Asked, finding: Finding, fix: Fix) -> Json | None:
    command, uri = _EDITOR_COMMANDS.get(finding.rule.id), asked.document.uri
    if command in asked.session.client.own_commands:
        return {"command": {"title": fix.title, "command": command, "arguments": [{"uri": uri}]}}
    if finding.rule.id == BYTE_ORDER_MARK.id and asked.document.hidden_bom:
        return None
    return {"edit": {"changes": {uri: asked.convert.edits(fix.edits)}}}


def _fix_all(asked: Asked) -> Iterator[Json]:
    assert asked.document.reader is not None
    fixed = fix_all(asked.analysis, asked.document.reader, asked.session.project)
    if edits := edits_to(asked, fixed):
        edit = {"changes": {asked.document.uri: edits}}
        yield {"title": "Apply all safe walklens fixes", "kind": FIX_ALL, "edit": edit}


def _run(command: Json) -> Json:
    return {"title": command["title"], "command": command}
