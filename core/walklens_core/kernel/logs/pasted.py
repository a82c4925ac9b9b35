"""Lines of a log that were pasted into a kernel page."""

import re
from collections.abc import Sequence

from walklens_core.kernel.logs.log import KernelLog
from walklens_core.kernel.logs.reader import LogReader
from walklens_core.kernel.replay.names import without_colours
from walklens_core.kernel.syntax.paste.finder import Paste
from walklens_core.kernel.syntax.paste.spellings import Schedule
from walklens_core.text.wording import counted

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


def pasted_log(lines: Sequence[str], first: int) -> Paste | None:
    """The paste that these lines are, numbered from `first`. None if they hold no kernel."""
    kernels = KernelLog(LogReader(lines)).kernels
    last = first + len(lines) - 1
    if not kernels:
        return None
    if len(kernels) > 1:
        reason = (
            f"it is a log of {counted(len(kernels), 'kernel')}, and a page holds one; to pick one, "
            "use `walklens show` or the editor's command for kernel logs"
        )
        return Paste(first, last, None, reason=reason)
    [entry] = kernels
    if entry.opts is None:
        return Paste(first, last, None, reason=entry.schedule.problem)
    parts = (part.strip() for line in lines for part in without_colours(line).split("\r"))
    is_certain = all(map(_TINYGRAD_LINE.fullmatch, parts))
    return Paste(first, last, Schedule(entry.opts, True, entry.name), is_certain=is_certain)
