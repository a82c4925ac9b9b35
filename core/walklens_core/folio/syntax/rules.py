"""Rules of the grammar that the pages share."""

from walklens_core.text.findings import RuleBook

BOOK = RuleBook("folio")

_HEAD = "[fusion-plan-folio]\nstage=s2\nwalks=1\n"
_SECTION = "\n[fusion-plan-folio.passes]\n"
_RECORD = "walk=0 pass=fold kind=optional fusability=fusable\n"
PLAN = _HEAD + _SECTION + _RECORD
_FACTS = (
    "[fact-alpha]\ngroup=expression-facts\nschema_version=1\n\n[expression-facts-alpha]\n\n"
    "[expression-facts-alpha.references]\n0=n\n\n[expression-facts-alpha.exact]\n0=true\n\n"
    "[expression-facts-alpha.constant]\n0=false\n"
)
_PARTITION = "[s3-partition-folio]\n\n[s3-partition-folio.ops]\nop=0 kind=static span=3:9\n"
_REMARK = '[remarks]\n\n[remarks.entries]\ns2.hoist-static applied static-subtree @0:9 tag="p"\n'

MISSING_HEADER = BOOK.error(
    "missing-header",
    "A page starts with a header in brackets, which says what it holds.",
    "\n",
    PLAN,
)
CONTENT_BEFORE_HEADER = BOOK.error(
    "content-before-header",
    "Only empty lines may come before the header. Pages have no comments, and nothing is trimmed, "
    "so a header with a space after it is not a header.",
    "# my plan\n" + PLAN,
    PLAN,
)
WRONG_FIRST_SECTION = BOOK.error(
    "wrong-first-section",
    "The first line in brackets must be the page's header, spelled exactly.",
    PLAN.replace("fusion", "Fusion", 1),
    PLAN,
)
UNKNOWN_PAGE = BOOK.hint(
    "unknown-page",
    "vize gains new pages often. One that walklens does not know is left unchecked.",
    "[liveness]\nops=0\n",
    PLAN,
)
HEADER_TYPO = BOOK.warning(
    "header-typo",
    "The header differs from a known one by a letter or two. Until it is mended, the page is "
    "not checked.",
    PLAN.replace("plan", "plam", 1),
    PLAN,
)
DUPLICATE_SECTION = BOOK.error(
    "duplicate-section",
    "A file holds one page, and each section may appear in it only once.",
    _HEAD + _SECTION + _SECTION + _RECORD,
    PLAN,
)
UNKNOWN_SECTION = BOOK.error(
    "unknown-section",
    "A line in brackets must name one of the page's sections, with the header's name in front.",
    _HEAD + "\n[passes]\n" + _RECORD,
    PLAN,
)
FIELD_MISSING_EQUALS = BOOK.error(
    "field-missing-equals",
    "Every line between the header and the first section is `name=value`.",
    PLAN.replace("stage=s2", "stage s2"),
    PLAN,
)
UNKNOWN_FIELD = BOOK.error(
    "unknown-field",
    "A page has a fixed set of fields. No space may stand around the name.",
    PLAN.replace("walks=1", "walks =1"),
    PLAN,
)
DUPLICATE_FIELD = BOOK.error(
    "duplicate-field",
    "A field may be set only once.",
    _HEAD + "stage=s3\n" + _SECTION + _RECORD,
    PLAN,
)
MISSING_FIELD = BOOK.error(
    "missing-field",
    "Every field of a page is required, and comes before the first section.",
    PLAN.replace("stage=s2\n", ""),
    PLAN,
)
MISSING_SECTION = BOOK.error(
    "missing-section",
    "Most sections may be left out. But a projection needs its text, an emitted document needs "
    "its links and its text, and a summary needs its signature.",
    "[projection]\nrows=0\n",
    "[projection]\nrows=0\n\n[projection.text]\n",
)
MAP_MISSING_EQUALS = BOOK.error(
    "map-missing-equals", "An entry of a map is `key=value`.", _FACTS + "1 true\n", _FACTS
)
DUPLICATE_MAP_KEY = BOOK.error(
    "duplicate-map-key",
    "A map may have each key only once. Numbers are compared by value, so `00` repeats `0`.",
    _FACTS + "00=true\n",
    _FACTS,
)
INVALID_INTEGER = BOOK.error(
    "invalid-integer",
    "An integer is ASCII digits with an optional sign, and fits its type: no spaces, `_` or hex.",
    PLAN.replace("walks=1", "walks=0x1"),
    PLAN,
)
INVALID_BOOL = BOOK.error(
    "invalid-bool", "A flag is `true` or `false`.", _FACTS.replace("false", "no"), _FACTS
)
RECORD_MISSING_FIELD = BOOK.error(
    "record-missing-field",
    "A record is a line of `key=value` pairs, and none of its keys may be left out.",
    PLAN.replace(" fusability=fusable", ""),
    PLAN,
)
RECORD_WRONG_FIELD = BOOK.error(
    "record-wrong-field",
    "A record's keys come in a fixed order, and its values hold no spaces.",
    PLAN.replace("walk=0 pass=fold", "pass=fold walk=0"),
    PLAN,
)
RECORD_EXTRA_FIELD = BOOK.error(
    "record-extra-field",
    "Nothing follows a record's last key; there are no comments.",
    PLAN.replace("=fusable", "=fusable # fast"),
    PLAN,
)
UNKNOWN_VALUE = BOOK.error(
    "unknown-value",
    "The key takes one of a fixed list of words. For an operand's role and kind this is only a "
    "warning, because vize keeps adding to those lists.",
    _PARTITION.replace("static", "fixed"),
    _PARTITION,
)
INVALID_SPAN = BOOK.error(
    "invalid-span",
    "A span is two byte offsets, `start:end`. On tree and remark lines it has an `@` in front.",
    _PARTITION.replace("3:9", "3-9"),
    _PARTITION,
)
INVALID_ESCAPE = BOOK.error(
    "invalid-escape",
    'A string may use the escapes `\\\\`, `\\"`, `\\n`, `\\r` and `\\t`. Remarks also take '
    "`\\u` with four hex digits, but no surrogates.",
    _REMARK.replace('"p"', '"\\p"'),
    _REMARK,
)
UNTERMINATED_STRING = BOOK.error(
    "unterminated-string",
    "A string closes on the line where it opens.",
    _REMARK.replace('"p"', '"p'),
    _REMARK,
)
