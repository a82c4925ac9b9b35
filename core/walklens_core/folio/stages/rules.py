"""Rules of the stage pages other than the op tree and the L3 graph."""

from walklens_core.text.findings import Rule, RuleBook

BOOK = RuleBook("folio")

_PLACEMENT = (
    "[s3-placement-folio]\n\n[s3-placement-folio.placements]\n"
    "op=2 alternatives=inline,hoist leader=- chosen=hoist\n"
)
_EXTRACTION = (
    "[s3-extraction-folio]\ntier=O2\ncandidate_budget=4\nbudget_left=3\n"
    "emitted_size_before=90\nemitted_size_after=80\nreactive_edges_before=2\n"
    "reactive_edges_after=2\nupdate_path_before=3\nupdate_path_after=3\n\n"
    "[s3-extraction-folio.decisions]\n"
    "op=2 placement=hoist kind=applied reason=committed span=4:9 size=-10 edges=0 path=0 budget=3\n"
)
_VALUES = (
    "[s3-values-folio]\n\n[s3-values-folio.operands]\n"
    'operand=[1,"text",null,null,null,"js","total","",6,11]\n'
)
_PROVENANCE = (
    "[l2-provenance-dump-v2]\n\n[l2-provenance-dump-v2.records]\n"
    'rule=lower.text node=1 before="hi" after="ui.text" @3:5\n'
)
_VIR = (
    "[vir]\nscript_setup=true\nscopes=2\nbindings=1\n\n[bindings]\nst:total\n\n"
    "[scopes]\n~0 mod @0:40\n~1 setup @0:40 [total] < ~0\n"
)
_TOKENS = (
    "[s1]\nbytes=7\n\n[s1.tree]\ninterpolation\n  open 0:0:2\n  content 2:2:5\n  close 5:5:7\n"
)
_PROJECTION = (
    "[projection]\nrows=1\n\n[projection.rows]\nrow 1:6 20:25 interpolation all\n"
    "  sub 1:2 20:21\n\n[projection.text]\n(a + b);\n"
)
_FACTS = (
    "[fact-alpha]\ngroup=expression-facts\nschema_version=1\n\n[expression-facts-alpha]\n\n"
    "[expression-facts-alpha.references]\n4=total\n\n[expression-facts-alpha.exact]\n4=true\n\n"
    "[expression-facts-alpha.constant]\n4=false\n"
)


def _error(id: str, why: str, good: str, right: str, wrong: str) -> Rule:
    return BOOK.error(id, why, good.replace(right, wrong, 1), good)


ALTERNATIVES_ORDER = _error(
    "alternatives-order",
    "Alternatives are listed once each, in the order `inline`, `hoist`, `cache`, `group`.",
    _PLACEMENT,
    "inline,hoist",
    "hoist,inline",
)
KIND_REASON_CONFLICT = _error(
    "kind-reason-conflict",
    "A decision is `applied` exactly when its reason is `committed`.",
    _EXTRACTION,
    "applied",
    "missed",
)
INVALID_OPERAND = _error(
    "invalid-operand",
    "An operand is a JSON array of ten items: op, role, target, region, name, kind, text, "
    "qualifier, start and end.",
    _VALUES,
    ",6,11",
    ",6",
)
OPERAND_VALUE = _error(
    "operand-value",
    "An operand's text, qualifier and `handler-ref` must suit its kind, and its span must not "
    "end before it starts.",
    _VALUES,
    '"js"',
    '"absent"',
)
OPERAND_LINKS = _error(
    "operand-links",
    "An operand's role says whether it has a target, a region and a name.",
    _VALUES,
    '"text"',
    '"value"',
)
INVALID_ENTRY = _error(
    "invalid-entry",
    "An entry must have the form that its section asks for. For a prop this is only a warning, "
    "because its type is copied from the source and can span lines.",
    _VIR,
    "st:total",
    "total",
)
DUPLICATE_SCOPE = _error("duplicate-scope", "Each scope has its own id.", _VIR, "~1", "~0")
UNRESOLVED_SCOPE = _error(
    "unresolved-scope",
    "Every scope that is named as a parent must be on the page.",
    _VIR,
    "< ~0",
    "< ~7",
)
INVALID_TOKEN = _error(
    "invalid-token",
    "A token is a role and three offsets, `gap:start:end`, and may end in `missing`.",
    _TOKENS,
    "2:2:5",
    "2:5",
)
TOKEN_ORDER = _error(
    "token-order",
    "Each of a token's three offsets must be at least as large as the one before it.",
    _TOKENS,
    "2:2:5",
    "2:6:5",
)
MISSING_TOKEN_WIDTH = _error(
    "missing-token-width",
    "A token marked `missing` is absent from the source, so it has no width.",
    _TOKENS,
    "5:5:7",
    "5:5:7 missing",
)
UNEXPECTED_LINE = _error(
    "unexpected-line",
    "Elements, attributes, interpolations and closing tags own their tokens in a fixed order.",
    _TOKENS,
    "content",
    "text",
)
TOKEN_GAP = _error(
    "token-gap",
    "The token tree is lossless: each token's gap starts where the token before it ends.",
    _TOKENS,
    "2:2:5",
    "3:3:5",
)
BYTES_COUNT = BOOK.warning(
    "bytes-count",
    "`bytes=` is where the last token ends. vize ignores it when reading.",
    _TOKENS.replace("bytes=7", "bytes=9"),
    _TOKENS,
)
RANGE_OUTSIDE_TEXT = _error(
    "range-outside-text",
    "A generated range must lie within the page's text, and must not cut a character in two.",
    _PROJECTION,
    "1:6",
    "1:60",
)
SUB_OUTSIDE_ROW = _error(
    "sub-outside-row",
    "The ranges of a `sub` must lie within those of its row.",
    _PROJECTION,
    "1:2",
    "0:2",
)
INVALID_FACT_HEADER = _error(
    "invalid-fact-header",
    "A fact page starts with exactly four lines: `[fact-alpha]`, `group=`, `schema_version=` and "
    "an empty one.",
    _FACTS,
    "version=1",
    "version=one",
)
FACT_KEYS_DIFFER = _error(
    "fact-keys-differ",
    "The page has three maps, and each expression must have an entry in all of them.",
    _FACTS,
    "4=true\n",
    "",
)
EXPECTED_STRING = _error(
    "expected-string", "Text stands in double quotes.", _PROVENANCE, '"hi"', "hi"
)
MISSING_SPAN = _error(
    "missing-span",
    "Every line of the op tree ends in a span, except `empty`. So do expressions, provenance "
    "records and macros. vize's Display form leaves the spans out, and so cannot be read back.",
    _PROVENANCE,
    " @3:5",
    "",
)
TRAILING_CONTENT = _error(
    "trailing-content",
    "The fields of a line are exactly one space apart, and no other text may follow a field.",
    _PROVENANCE,
    '" @',
    '"@',
)
EXPECTED_FIELD = _error(
    "expected-field",
    "The required fields of a line come in a fixed order, one space apart.",
    _PROVENANCE,
    " node=1",
    "",
)
