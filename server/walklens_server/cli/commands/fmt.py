"""`walklens fmt`."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from walklens_core.language.analysis import Analysis
from walklens_core.language.answers import RefusedError
from walklens_core.text.source import Source
from walklens_core.text.width import painted
from walklens_core.text.wording import counted, visible
from walklens_server.cli import writing
from walklens_server.cli.console import say, shown_path, wants_colour
from walklens_server.cli.inputs import Input, Inputs

_DIFF_STYLES = {"+": "32", "-": "31", "@": "36"}


def main(arguments: Namespace) -> int:
    inputs = Inputs(arguments)
    inputs.add(arguments.paths)
    is_dry = arguments.check or arguments.diff
    if not is_dry and not writing.settings_allow_writing(inputs):
        return 2
    seen = changed = refused = 0
    for each, analysis in inputs.analysed(inputs.items):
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
            _print_diff(each.name, analysis.source, Source.of(text))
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


def _print_diff(name: str, old: Source, new: Source) -> None:
    """A patch, except at a terminal, where unseen characters are spelled out."""
    from difflib import unified_diff

    colour, is_terminal = wants_colour(), sys.stdout.isatty()
    for line in unified_diff(list(_ended(old)), list(_ended(new)), visible(name), visible(name)):
        text = line.removesuffix("\n")
        print(
            painted(visible(text) if is_terminal else text, _DIFF_STYLES.get(line[0], ""), colour)
        )
        if text == line:
            print("\\ No newline at end of file")


def _ended(source: Source) -> Iterator[str]:
    *lines, last = source.text.split("\n")
    yield from (line + "\n" for line in lines)
    if last:
        yield last
