"""The parse errors, laws and advice of a fusion plan."""

from walklens_core.text.findings import RuleBook

BOOK = RuleBook("folio")

_HEAD = "[fusion-plan-folio]\nstage=s2\nwalks=2\n\n[fusion-plan-folio.passes]\n"
_SLOT = "walk=0 pass=v-slot kind=mandatory-lowering fusability=barrier\n"
_PLAN = (
    f"{_HEAD}{_SLOT}walk=1 pass=fold kind=optional fusability=fusable\n"
    "walk=1 pass=tidy kind=optional fusability=fusable\n"
)
_MODEL = _HEAD + _SLOT + "walk=1 pass=v-model kind=mandatory-diagnostic fusability=barrier\n"

EMPTY_PASS_NAME = BOOK.error(
    "empty-pass-name", "Every pass has a name.", _PLAN.replace("=fold", "="), _PLAN
)
UNKNOWN_PASS_KIND = BOOK.error(
    "unknown-pass-kind",
    "A pass is `mandatory-diagnostic`, `mandatory-lowering` or `optional`.",
    _PLAN.replace("mandatory-lowering", "mandatory"),
    _PLAN,
)
UNKNOWN_FUSABILITY = BOOK.error(
    "unknown-fusability",
    "A pass is `fusable` or a `barrier`.",
    _PLAN.replace("barrier", "barier"),
    _PLAN,
)
WALKS_COUNT = BOOK.error(
    "walks-count",
    "`walks` must be the number of walks that the passes need. Fusable passes that follow each "
    "other share one, and each barrier has its own. vize accepts any number here, but always "
    "writes the right one.",
    _PLAN.replace("walks=2", "walks=3"),
    _PLAN,
)
WALK_NUMBERING = BOOK.error(
    "walk-numbering",
    "Walks are numbered from 0 without gaps, so a pass has the number of the pass before it, or "
    "the next.",
    _PLAN.replace("walk=1", "walk=2"),
    _PLAN,
)
BARRIER_SHARES_WALK = BOOK.error(
    "barrier-shares-walk",
    "A barrier needs the whole tree, so no other pass runs in its walk.",
    _PLAN.replace("walk=1", "walk=0"),
    _PLAN,
)
FUSABLE_SPLIT = BOOK.error(
    "fusable-split",
    "vize always puts fusable passes that follow each other in one walk.",
    _PLAN.replace("walk=1 pass=tidy", "walk=2 pass=tidy"),
    _PLAN,
)
MANDATORY_FUSABLE = BOOK.error(
    "mandatory-fusable",
    "A mandatory pass is a barrier; vize cannot be built with one that is fusable. Mend this "
    "before renumbering, since it changes the walks.",
    _PLAN.replace("fold kind=optional", "fold kind=mandatory-lowering"),
    _PLAN,
)
PASS_NAME_SYNTAX = BOOK.warning(
    "pass-name-syntax",
    "Pipeline strings and remarks can only name a pass that is spelled in lower-case letters, "
    "digits and inner hyphens.",
    _PLAN.replace("=fold", "=FoldConstants"),
    _PLAN.replace("=fold", "=fold-constants"),
)
STAGE_NAME_SYNTAX = BOOK.warning(
    "stage-name-syntax",
    "Pipeline strings and remarks can only name a stage that is spelled in lower-case letters, "
    "digits and inner hyphens.",
    _PLAN.replace("=s2", "=S2"),
    _PLAN,
)
CATALOGUE_MISMATCH = BOOK.hint(
    "catalogue-mismatch",
    "vize is known to give this pass another kind or fusability. The plan may be from a newer "
    "vize, or the record may be mistyped.",
    _MODEL.replace("diagnostic", "lowering"),
    _MODEL,
)
CATALOGUE_STAGE = BOOK.hint(
    "catalogue-stage",
    "vize is known to run this pass in another stage.",
    _PLAN.replace("=s2", "=s3"),
    _PLAN,
)
CATALOGUE_ORDER = BOOK.hint(
    "catalogue-order",
    "vize may leave out any of a stage's passes, but runs those that it keeps in a fixed order.",
    _MODEL.replace("v-model kind=mandatory-diagnostic", "legacy-sugar kind=mandatory-lowering"),
    _MODEL,
)

# These four hold exactly when the numbers are those that vize would print.
NUMBERING_LAWS = frozenset(
    rule.id for rule in (WALKS_COUNT, WALK_NUMBERING, BARRIER_SHARES_WALK, FUSABLE_SPLIT)
)
