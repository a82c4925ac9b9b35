"""Lines of a log that were pasted into a kernel page, or into an empty file."""

import re
from collections.abc import Mapping, Sequence

from walklens_core.kernel import limits
from walklens_core.kernel.logs.log import KernelLog, LogEntry
from walklens_core.kernel.logs.reader import LogReader
from walklens_core.kernel.logs.views import page_text
from walklens_core.kernel.replay.names import without_colours
from walklens_core.kernel.syntax.paste.finder import Paste
from walklens_core.kernel.syntax.paste.spellings import Schedule
from walklens_core.text.edits import Edit, Fix
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source
from walklens_core.text.spans import Span
from walklens_core.text.wording import counted, shortened

# A whole line as tinygrad prints it. Any other may be switched off, or hold a remark.
_PROGRESS_BAR = r"compiling[^#;\]]*+\] *+"
_KINDS_OF_LINE = (
    r"(?:(?:[rE]|[rE]_\w*+|test) ++opts: )?\(Opt\(.*\),?\)",
    r"\*\*\* [^#;]*(?:B/s\)(?: \[[^#;]*\])?|GB)",
    r"TC\([0-9]++\): [][0-9(), ]++",
    r"MATVEC: .*[0-9]",
    r"BEAM_SEARCH:(?: final.*\])?|(?:c[0-9]++|ast) = .*|[0-9.]++s: [^#;]*+",
    r"(?:scheduled|opened device|memory reduced) [^#;]*+",
)
_TINYGRAD_LINE = re.compile(f"(?:{_PROGRESS_BAR})?(?:{'|'.join(_KINDS_OF_LINE)})?")


def _several_kernels(kernels: Sequence[LogEntry]) -> str:
    """Why a paste of these cannot become a page."""
    return (
        f"it is a log of {counted(len(kernels), 'kernel')}, and a page holds one; to pick one, "
        "use `walklens show` or the editor's command for kernel logs"
    )


def pasted_log(lines: Sequence[str], first: int) -> Paste | None:
    """The paste that these lines are, numbered from `first`. None if they hold no kernel."""
    kernels = KernelLog(LogReader(lines)).kernels
    last = first + len(lines) - 1
    if not kernels:
        return None
    if len(kernels) > 1:
        return Paste(first, last, None, reason=_several_kernels(kernels))
    [entry] = kernels
    if entry.opts is None:
        return Paste(first, last, None, reason=entry.schedule.problem)
    parts = (part.strip() for line in lines for part in without_colours(line).split("\r"))
    is_certain = all(map(_TINYGRAD_LINE.fullmatch, parts))
    return Paste(first, last, Schedule(entry.opts, True, entry.name), is_certain=is_certain)


def explained_as_log(source: Source, no_header: Finding) -> Finding:
    """The finding about the header, with what to do if the text is a log. Else as it was."""
    if len(source.lines) > limits.LINES:
        return no_header
    kernels = KernelLog(LogReader(source.lines)).kernels
    if not kernels:
        return no_header
    if len(kernels) > 1:
        return no_header._replace(message=f"the page has no header: {_several_kernels(kernels)}")
    [entry] = kernels
    message = "the page has no header: these are a kernel's lines from a tinygrad log"
    if entry.start is None:
        return no_header._replace(message=f"{message}, but {entry.problem}")
    # It is never safe, as the file may be a log under a page's name.
    fix = fill_in_fix(entry, source, 0, {}, safe=False)
    return no_header._replace(message=f"{message}; the fix makes a page of them", fixes=(fix,))


def fill_in_fix(
    entry: LogEntry, source: Source, first_line: int, scalars: Mapping[str, str], *, safe: bool
) -> Fix:
    """The fix that replaces a text, from `first_line` on, with the kernel's page."""
    text = page_text(entry, scalars).replace("\n", source.newline)
    edit = Edit(Span(first_line, 0, source.end.line, source.end.column), text)
    guess = "" if entry.start and entry.start.is_exact else ", guessing its axes"
    return Fix(f"Fill in the page for {shortened(entry.name)}{guess}", (edit,), safe)
