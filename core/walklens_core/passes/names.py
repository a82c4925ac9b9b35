"""How passes and stages are spelled."""

import re

from walklens_core.text.wording import counted

_IDENTIFIER = re.compile("[a-z0-9](?:[a-z0-9-]*[a-z0-9])?")

IDENTIFIER_FORM = "lower-case letters and digits, with hyphens only between them"

STAGES = {
    "s0": "the source",
    "s1": "the surface syntax tree",
    "s2": "the semantic op tree",
    "s3": "flat reactive ops",
    "s4": "the emitted code",
    "s1-to-s2": "the lowering from syntax to the op tree",
    "s2-to-s3": "the lowering from the op tree to reactive ops",
    "template": "the older compiler's template tree",
}

# Pages say `s2` where the command line, file names and newer JSON say `l2`.
_LEVELS = {stage: stage.replace("s", "l") for stage in STAGES if stage != "template"}
_STAGES_BY_LEVEL = {level: stage for stage, level in _LEVELS.items()}


def page_spelling(stage: str) -> str:
    return _STAGES_BY_LEVEL.get(stage, stage)


def level_spelling(stage: str) -> str:
    return _LEVELS.get(stage, stage)


def passes_in_walks(passes: int, walks: int) -> str:
    """The size of a plan, as in `4 passes in 3 walks`."""
    return f"{counted(passes, 'pass', 'passes')} in {counted(walks, 'walk')}"


def is_identifier(name: str) -> bool:
    return _IDENTIFIER.fullmatch(name) is not None


def as_identifier(name: str) -> str | None:
    """`HoistStatic` or `hoist_static` as `hoist-static`; None if that would lose a letter."""
    words = re.findall(r"[^\W_]+", re.sub("(?<=[a-z0-9])(?=[A-Z])", "-", name))
    better = "-".join(words).lower()
    return better if is_identifier(better) else None
