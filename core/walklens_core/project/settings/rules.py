"""Rules for the settings file."""

from walklens_core.text.findings import RuleBook

BOOK = RuleBook("settings")

_GOOD = '[rules]\nleading-zero = "off"\n'

BAD_SETTING = BOOK.warning(
    "bad-setting",
    "A setting with an unknown name or a wrong value is ignored, and the others still apply. "
    "If it may have been meant to exclude files, `fmt` and `--fix` write nothing until it is "
    "mended.",
    _GOOD.replace("off", "of"),
    _GOOD,
)
SETTINGS_SYNTAX = BOOK.warning(
    "settings-syntax",
    "The settings file must be TOML. A line that is not valid TOML is ignored, and the others "
    "still apply.",
    _GOOD.replace('"', ""),
    _GOOD,
)
