"""The rules of a repro."""

from walklens_core.text.findings import RuleBook

BOOK = RuleBook("folio")

_HEAD = (
    "[repro]\npipeline=template(transform,codegen)\nfailed-stage=template\nfailed-pass=codegen\n"
    "reason=no root\nartifact-stage=source\n\n[repro.config]\n"
)
_REPRO = _HEAD + "mode=dom\n"
_INJECTED = _HEAD + "inject-panic=codegen\ninject-when=p\n"

INVALID_PIPELINE = BOOK.error(
    "invalid-pipeline",
    "A pipeline is one or more of `stage(pass,pass)`, joined by commas, with no spaces. Names are "
    "lower-case letters, digits and hyphens, and do not end in a hyphen.",
    _REPRO.replace(",codegen", ", codegen"),
    _REPRO,
)
STAGE_NOT_IN_PIPELINE = BOOK.hint(
    "stage-not-in-pipeline",
    "A replay can only fail in a stage that its pipeline runs.",
    _REPRO.replace("stage=template", "stage=s2"),
    _REPRO,
)
PASS_NOT_IN_PIPELINE = BOOK.hint(
    "pass-not-in-pipeline",
    "The repro says that this pass failed, or injects a panic into it, but its pipeline does "
    "not run the pass.",
    _REPRO.replace("pass=codegen", "pass=codgen"),
    _REPRO,
)
INJECT_WHEN_ALONE = BOOK.hint(
    "inject-when-alone",
    "`inject-when` only limits when `inject-panic` fires, so it does nothing alone.",
    _INJECTED.replace("inject-panic=codegen\n", ""),
    _INJECTED,
)
NOT_REPLAYABLE = BOOK.hint(
    "not-replayable",
    "Unless a panic is injected, `vize repro` needs a `source` artifact and a known `mode`.",
    _REPRO.replace("=dom", "=native"),
    _REPRO,
)
