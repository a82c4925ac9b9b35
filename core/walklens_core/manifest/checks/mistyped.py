"""Which key a refused line was meant to set."""

import re
from functools import lru_cache

from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.syntax.statement import Statement
from walklens_core.text.spelling import meant

_LONGEST = 40
_BY_LETTERS = {key.replace("_", ""): key for key in KEYS}


def intended_key(word: str, slips: int = 2) -> str | None:
    """Case, quotes and punctuation are free; beyond that, `slips` letters may be wrong."""
    return _intended_key(word, slips) if len(word) <= _LONGEST else None


@lru_cache(maxsize=256)
def _intended_key(word: str, slips: int) -> str | None:
    if key := _BY_LETTERS.get(re.sub(r"[\W_]", "", word.lower())) or meant(word, KEYS, 1):
        return key
    # Two letters can make another word, such as `threads` from `reads`, unless it starts alike.
    return meant(word, (key for key in KEYS if key[0] == word[:1].lower()), slips)


def keys_in_doubt(statement: Statement) -> set[str]:
    """Keys that the line may have been about, so that their absence proves nothing."""
    words = set(re.findall(r"(?<!\w)(\w++)\s*+=", statement.code))
    if statement.key in KEYS or statement.code.startswith(("[", "/", ";")):
        return words & KEYS.keys() | {statement.key} & KEYS.keys()
    head = re.split(r"[\s:]", statement.key[:_LONGEST])[0]
    if key := intended_key(statement.key) or intended_key(head):
        longer = {each for each in KEYS if head and head != key and each.startswith(head)}
        return words & KEYS.keys() | {key} | longer
    # Half typed, or with one word of it right, as in `view_size` or `program_name`.
    parts = re.findall("[a-z]{2,}", statement.key[:_LONGEST].lower())
    alike = {key for key in KEYS for part in parts if key.startswith(part) or part.startswith(key)}
    return words & KEYS.keys() | alike
