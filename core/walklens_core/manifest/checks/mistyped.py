"""Which key a refused line was meant to set."""

import re
from functools import lru_cache

from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.syntax.statement import Statement
from walklens_core.text.spelling import meant

_LONGEST = 40
_OTHER_UNITS = frozenset((
    "b", "kb", "gb", "tb", "kbytes", "mbytes", "gbytes", "s", "us", "ns", "m",
))  # fmt: skip

# What people call a setting elsewhere: its key here, and what to know about that.
OTHER_WORDS = {
    "threads": ("warps", "counts them in warps of 32"),
    "smem": ("shared_bytes", "leaves out the runtime's own 512 bytes"),
    "fps": ("hz", 'goes with `policy = "periodic"`'),
    "blocks": ("nodes", "counts GPU blocks and CPU lanes alike"),
}
_BY_LETTERS = {key.replace("_", ""): key for key in KEYS}


def intended_key(word: str) -> str | None:
    """The key that a mistyped word stands for. Case, quotes and punctuation do not count."""
    return _intended_key(word) if len(word) <= _LONGEST else None


@lru_cache(maxsize=256)
def _intended_key(word: str) -> str | None:
    if key := _BY_LETTERS.get(re.sub(r"[\W_]", "", word.lower())) or meant(word, KEYS, 1):
        return key
    # Two letters can make another word, such as `threads` from `reads`, unless it starts alike.
    return meant(word, (key for key in KEYS if key[0] == word[:1].lower()))


def keys_in_doubt(statement: Statement) -> set[str]:
    """Keys that the line may have been about, so that their absence proves nothing."""
    words = set(re.findall(r"(?<!\w)(\w++)\s*+=", statement.code))
    if statement.key in KEYS or statement.code.startswith(("[", "/", ";")):
        return words & KEYS.keys() | {statement.key} & KEYS.keys()
    if statement.key.lower() in OTHER_WORDS:
        meant_key, _ = OTHER_WORDS[statement.key.lower()]
        return {meant_key}
    head = re.split(r"[\s:]", statement.key[:_LONGEST])[0]
    if key := intended_key(statement.key) or intended_key(head):
        longer = {each for each in KEYS if head and head != key and each.startswith(head)}
        return words & KEYS.keys() | {key} | longer
    # Half typed, or with one word of it right, as in `view_size` or `program_name`.
    parts = re.findall("[a-z]{2,}", statement.key[:_LONGEST].lower())
    alike = {key for key in KEYS for part in parts if key.startswith(part) or part.startswith(key)}
    return words & KEYS.keys() | alike


def is_plain_misspelling(written: str, word: str) -> bool:
    """Whether `written` can only have been meant as `word`.

    People switch a line off, or keep a spare one, by adding a mark, a letter or a digit at either
    end of its key. And one letter makes another word of a short one, or names another unit.
    """
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*+(?:[-_ ][A-Za-z0-9]++)*+", written):
        return False
    typed, wanted = (re.sub("[-_ ]", "", each.lower()) for each in (written, word))
    if typed == wanted:
        return True
    if meant(typed, [wanted], 1) is None or re.search("[0-9]", typed + wanted):
        return False
    if sorted(typed) == sorted(wanted):
        return True
    has_mark_at_an_end = typed[1:] == wanted or (typed[:-1] == wanted and typed[-1] != "s")
    is_another_word = len(typed) == len(wanted) and (len(wanted) <= 5 or typed[0] != wanted[0])
    strange_words = set(re.findall("[a-z]+", written.lower())) - set(word.split("_"))
    return not (has_mark_at_an_end or is_another_word or strange_words & _OTHER_UNITS)
