"""Rules for the settings file."""

from walklens_core.text.findings import RuleBook

BOOK = RuleBook("settings")

_GOOD = '[rules]\nleading-zero = "off"\n'

BAD_SETTING = BOOK.warning(
    "bad-setting",
    "A setting with an unknown name or an unfit value is left out. The others still apply.",
    _GOOD.replace("off", "of"),
    _GOOD,
)
SETTINGS_SYNTAX = BOOK.warning(
    "settings-syntax",
    "The settings file is TOML. A line that is not is left out, and the others still apply.",
    _GOOD.replace('"', ""),
    _GOOD,
)
