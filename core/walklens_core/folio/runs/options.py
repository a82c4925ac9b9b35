"""The options that a run had, in one line."""

from walklens_core.folio.runs.feed import Feed
from walklens_core.text.wording import listed, shortened

_UNSET = ("false", "None", "none", "[]", "")
_VALUE_CHARACTERS = 30
_MOST_OPTIONS = 40


def options_in_words(feed: Feed) -> str:
    """Plain text: `mode=module and hoist-static; the others are off`."""
    options = dict(feed.options)
    words = [
        shortened(name) if value == "true" else f"{shortened(name)}={_value(value)}"
        for name, value in options.items()
        if value not in _UNSET
    ]
    text = listed(words, limit=_MOST_OPTIONS)
    return f"{text or 'none'}; the others are off" if len(words) < len(options) else text


def _value(value: str) -> str:
    if value.startswith('Some("'):
        value = value.removeprefix('Some("').removesuffix('")')
    return shortened(value, _VALUE_CHARACTERS)
