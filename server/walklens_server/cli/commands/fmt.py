"""`walklens fmt`."""

from argparse import Namespace

from walklens_core.language.analysis import Analysis
from walklens_core.language.answers import RefusedError
from walklens_core.text.wording import counted
from walklens_server.cli import writing
from walklens_server.cli.console import say, shown_path
from walklens_server.cli.formats import relative_name
from walklens_server.cli.inputs import Input, Inputs


def main(arguments: Namespace) -> int:
    inputs = Inputs(arguments)
    inputs.add(arguments.paths)
    is_dry = arguments.check or arguments.diff
    if not is_dry and not writing.settings_allow_writing(inputs):
        return 2
    seen = changed = refused = 0
    for each, analysis in inputs.analysed(inputs.items):
        if analysis.is_read_only:
            if each.is_named:
                say(f"{each.name} is left alone: a snapshot is never written")
            continue
        seen += 1
        try:
            text = analysis.editor(inputs.project).formatted()
        except RefusedError as refusal:
            if _leave_alone(each, analysis, refusal):
                refused += 1
                if each.stdin is not None:
                    inputs.stdin = None
            continue
        if text == analysis.source.text or not writing.is_within_reach(each):
            continue
        if arguments.diff:
            from walklens_server.cli.formats.patch import print_patch

            # Neither tool patches through a link.
            name = relative_name(inputs.disk.resolve(each.path)) if each.path else each.name
            print_patch(name, analysis.source.text, text)
        elif arguments.check:
            print(f"{shown_path(each.name)} would be reformatted")
        elif not writing.rewrite(inputs, each, analysis.source, text):
            continue
        changed += 1
    if not is_dry:
        writing.hand_back_stdin(inputs)
    verb = "would be reformatted" if is_dry else "reformatted"
    inputs.summarise(f"{changed:,} of {counted(seen, 'file')} {verb}" if seen else "", "format")
    return 2 if inputs.failures else int(bool(refused or (is_dry and changed)))


def _leave_alone(each: Input, analysis: Analysis, refusal: RefusedError) -> bool:
    """Say why. True if the cause is an error, rather than a file that we do not know."""
    errors = (finding for finding in analysis.findings if finding.severity == "error")
    error = next(errors, None)
    cause = error or next(iter(analysis.findings), None)
    reason = f"line {cause.span.line + 1}: {cause.message}" if cause else str(refusal)
    say(f"{each.name} is left alone: {reason}")
    return error is not None
