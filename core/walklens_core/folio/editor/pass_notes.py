"""What to say of a pass or a stage, on whichever page it is named."""

from walklens_core.passes.catalogue import CATALOGUE, RETIRED
from walklens_core.passes.names import STAGES, level_spelling, page_spelling
from walklens_core.text.spelling import meant
from walklens_core.text.wording import code


def pass_purpose(name: str) -> str:
    if entry := CATALOGUE.get(name):
        return entry.purpose
    if name in RETIRED:
        return "A retired pass: newer releases of vize no longer run it."
    near = meant(name, CATALOGUE)
    return "walklens does not know this pass" + (f"; it is close to {code(near)}." if near else ".")


def pass_note(name: str) -> str:
    """For a page that gives only the name."""
    if (entry := CATALOGUE.get(name)) is None:
        return f"{code(name)}: {pass_purpose(name)}"
    kind, fusability = entry.description.kind, entry.description.fusability
    return f"{code(name)}: {entry.purpose}\n\nStage `{entry.stage}`, `{kind}`, `{fusability}`."


def stage_note(name: str) -> str:
    stage = page_spelling(name)
    if stage not in STAGES:
        return f"Stage {code(name)}, which walklens does not know"
    note = f"Stage {code(name)}: {STAGES[stage]}"
    if (level := level_spelling(stage)) == stage:
        return note
    return f"{note}\n\nPages say `{stage}` where file names and the command line say `{level}`."


def known_passes(stage: str) -> dict[str, str]:
    """Each pass with its purpose, those of `stage` first."""
    home = page_spelling(stage)
    entries = sorted(CATALOGUE.items(), key=lambda item: item[1].stage != home)
    return {name: entry.purpose for name, entry in entries}
