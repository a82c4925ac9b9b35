"""The rules of the two remarks pages."""

from walklens_core.text.findings import RuleBook

BOOK = RuleBook("folio")

_LINE = 's2.hoist-static missed static-subtree @0:9 tag="p" blocker="ref-attribute"\n'
_PAGE = "[remarks]\n\n[remarks.entries]\n" + _LINE
_CORPUS = (
    '[remarks-corpus]\n\n[remarks-corpus.files]\n"A.vue"\n\n'
    f'[remarks-corpus.entries]\n"A.vue" {_LINE}'
    '\n[remarks-corpus.explained]\n"A.vue" s2.hoist-static missed static-subtree @0:9 '
    'reason="needs focus"\n'
)

INVALID_REMARK_ORIGIN = BOOK.error(
    "invalid-remark-origin",
    "A remark starts with the stage and the pass that gave it, joined by a dot.",
    _PAGE.replace("s2.", ""),
    _PAGE,
)
INVALID_IDENTIFIER = BOOK.error(
    "invalid-identifier",
    "A remark's stage, pass, name and argument keys are lower-case letters and digits, with "
    "hyphens only between them.",
    _PAGE.replace("static-subtree", "static_subtree"),
    _PAGE,
)
UNKNOWN_REMARK_KIND = BOOK.error(
    "unknown-remark-kind",
    "A remark is `applied`, `missed` or `analysis`.",
    _PAGE.replace("missed", "skipped"),
    _PAGE,
)
ARG_MISSING_EQUALS = BOOK.error(
    "arg-missing-equals",
    "All that follows a remark's span is `key=value` arguments, one space apart.",
    _PAGE.replace(' blocker="ref-attribute"', " blocker"),
    _PAGE,
)
DUPLICATE_ARG = BOOK.error(
    "duplicate-arg",
    "A remark may have each key only once.",
    _PAGE.replace("blocker=", "tag="),
    _PAGE,
)
TEXT_AFTER_STRING = BOOK.error(
    "text-after-string",
    'A space or the end of the line follows a string. A quote inside one is written `\\"`.',
    _PAGE.replace('"p" ', '"p"'),
    _PAGE,
)
INVALID_ARG_VALUE = BOOK.error(
    "invalid-arg-value",
    "An argument is a quoted string, `true`, `false`, or a 64-bit integer with no `+` and no "
    "leading zero.",
    _PAGE.replace('"p"', "p"),
    _PAGE,
)
CONTROL_IN_STRING = BOOK.error(
    "control-in-string",
    "A remark's string holds a control character only as an escape, such as `\\t`.",
    _PAGE.replace('"p"', '"p\t"'),
    _PAGE.replace('"p"', '"p\\t"'),
)
PATH_NOT_QUOTED = BOOK.error(
    "path-not-quoted",
    "Every entry of a baseline starts with a path in double quotes.",
    _CORPUS.replace('"A.vue"', "A.vue", 1),
    _CORPUS,
)
TEXT_AFTER_PATH = BOOK.error(
    "text-after-path",
    "An entry under `files` is a path and nothing else.",
    _CORPUS.replace('"A.vue"', '"A.vue" new', 1),
    _CORPUS,
)
INVALID_EXPLANATION = BOOK.error(
    "invalid-explanation",
    "An explanation is a `missed` remark whose only argument is a quoted `reason`.",
    _CORPUS.replace("reason=", "why="),
    _CORPUS,
)
UNLISTED_FILE = BOOK.hint(
    "unlisted-file",
    "`files` lists every file that the baseline covers, so a remark's file belongs there.",
    _CORPUS.replace("A.vue", "B.vue", 1),
    _CORPUS,
)
UNMATCHED_EXPLANATION = BOOK.hint(
    "unmatched-explanation",
    "An explanation in a baseline gives the reason for one `missed` entry: the one with the "
    "same path, pass, name and span. vize's own tests reject an explanation that has no such "
    "entry.",
    _CORPUS.replace("@0:9 reason", "@0:8 reason"),
    _CORPUS,
)
