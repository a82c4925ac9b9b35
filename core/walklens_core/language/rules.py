"""Rules that hold for every kind of file."""

from walklens_core.language import limits
from walklens_core.text.edits import Edit, Fix
from walklens_core.text.findings import Finding, RuleBook
from walklens_core.text.source import Source
from walklens_core.text.spans import BOM_SPAN, Span

BOOK = RuleBook("file")

_MANIFEST = 'name = "tick"\nabi = 6\n'
_PLAN = "[fusion-plan-folio]\nstage=s2\nwalks=0\n\n"

BYTE_ORDER_MARK = BOOK.error(
    "byte-order-mark",
    "mesh and vize take a byte order mark for an ordinary character, so it spoils the first line.",
    "--- program.toml\n\ufeff" + _MANIFEST,
    "--- program.toml\n" + _MANIFEST,
)
CRLF_LINE_ENDS = BOOK.error(
    "crlf-line-ends",
    "vize and mesh's build cut lines at LF alone, so the CR of a Windows line end stays in the "
    "line. This is reported only where that makes them refuse the file.",
    "--- plan.folio\n" + _PLAN.replace("\n", "\r\n"),
    "--- plan.folio\n" + _PLAN,
)
MERGE_CONFLICT = BOOK.error(
    "merge-conflict",
    "A merge has left both sides in the file. Until you choose between them, walklens says nothing "
    "else about it, and does not fix, format or rename in it.",
    f"--- program.toml\n{_MANIFEST}<<<<<<< HEAD\nwarps = 2\n=======\nwarps = 4\n>>>>>>> topic\n",
    f"--- program.toml\n{_MANIFEST}warps = 4\n",
)
NOT_UTF8 = BOOK.error(
    "not-utf8", "Files are UTF-8. Other encodings are not guessed: save the file as UTF-8.", "", ""
)
FILE_TOO_LARGE = BOOK.error(
    "file-too-large", f"A file of more than {limits.FILE_BYTES >> 20} MiB is not read.", "", ""
)
LINE_TOO_LONG = BOOK.error(
    "line-too-long",
    f"A file with a line of more than {limits.LINE_CHARACTERS:,} characters is not analysed.",
    "",
    "",
)
NESTING_TOO_DEEP = BOOK.error(
    "nesting-too-deep", f"A tree may nest {limits.NESTING_DEPTH:,} levels deep.", "", ""
)
TOO_MANY_FINDINGS = BOOK.error(
    "too-many-findings",
    f"A file gets at most {limits.FINDINGS_PER_FILE:,} findings, the most severe first. This one "
    "stands for the rest, and is as severe as the worst of them.",
    "",
    "",
)
INTERNAL_ERROR = BOOK.error(
    "internal-error",
    "walklens itself failed while checking the file. The findings made until then still hold.",
    "",
    "",
)
UNUSED_IGNORE = BOOK.warning(
    "unused-ignore",
    "An ignore comment that matches no finding would hide a later, real one.",
    f"--- program.toml\n{_MANIFEST}warps = 2  # walklens: ignore[warps-range]\n",
    f"--- program.toml\n{_MANIFEST}warps = 2\n",
)


def byte_order_mark(source: Source, reader: str) -> Finding:
    """The one finding for a mark that `reader`, such as "mesh", refuses."""
    return Finding(
        BYTE_ORDER_MARK,
        Span(0, 0, 0, min(1, source.line_span(0).end)),
        f"the file starts with a byte order mark, which {reader} refuses; "
        "save it as UTF-8 without one",
        fixes=(Fix("Remove the byte order mark", (Edit(BOM_SPAN, ""),), safe=True),),
    )


def not_utf8(error: UnicodeDecodeError) -> Finding:
    line, column = Source.of(error.object[: error.start].decode()).end
    message = f"byte 0x{error.object[error.start]:02x} is not valid UTF-8; save the file as UTF-8"
    return Finding(NOT_UTF8, Span(line, column, line, column + 1), message)


def crlf_line_ends(source: Source, line: int, reader: str) -> Finding:
    """The one finding for CRLF that `reader` refuses, shown on `line`. See `lf_line_ends`."""
    message = f"the file has CRLF line ends, which {reader} refuses; save it with LF"
    return Finding(CRLF_LINE_ENDS, source.line_span(line), message)


def lf_line_ends(source: Source, stop: int | None = None) -> Fix:
    """The fix for `crlf_line_ends`, over the lines before `stop`."""
    last = len(source.lines) - 1
    edits = tuple(
        Edit(Span(n, len(line.rstrip("\r")), n + 1, 0), "\n")
        if n < last
        else Edit(Span(n, len(line.rstrip("\r")), n, len(line)), "")
        for n, line in enumerate(source.lines[:stop])
        if line.endswith("\r")
    )
    return Fix("Use LF line ends", edits, safe=True)
