"""Finds where the text of a compiled template stands in its file after the file was edited."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from walklens_core.folio.runs.template_tag import template_tag
from walklens_core.text.source import change_between

ByteSpan = tuple[int, int]

# Matching is quadratic at worst. A longer stretch between two edits counts as changed.
_MOST_LINES = 3_000
_MOST_WORDS = 400
_WORD = re.compile(rb"[\w\x80-\xff-]+|\s+|.", re.DOTALL)


class _Kept(NamedTuple):
    """A stretch of bytes that both versions have."""

    old: int
    new: int
    length: int


class Alignment:
    """Between a template as it was compiled, and the file as it is now.

    With `is_whole_file`, the template was all that the file held, and not one block of it.
    """

    def __init__(self, template: bytes, file: bytes, is_whole_file: bool) -> None:
        self.template, self.file, self._is_whole_file = template, file, is_whole_file

    def unchanged(self, span: ByteSpan) -> ByteSpan | None:
        """The place in the file of a span, if all its text is still there."""
        moved = self.edges(span)
        if moved and self.file[moved[0] : moved[1]] == self.template[span[0] : span[1]]:
            return moved
        return None

    def edges(self, span: ByteSpan) -> ByteSpan | None:
        """The place in the file of a span whose two ends are still there, whatever is between."""
        start, end = span
        first, last = self._moved(start), self._moved(max(start, end - 1))
        if first is None or last is None:
            return None
        return first, last + 1 if end > start else first

    def original(self, offset: int) -> int | None:
        """Where a byte of the file was in the template, if it was."""
        for kept in self._kept:
            if kept.new <= offset < kept.new + kept.length:
                return kept.old + offset - kept.new
        return None

    def _moved(self, offset: int) -> int | None:
        index = bisect_right(self._kept, offset, key=lambda kept: kept.old) - 1
        if index < 0:
            return None
        kept = self._kept[index]
        return kept.new + offset - kept.old if offset < kept.old + kept.length else None

    @cached_property
    def _kept(self) -> list[_Kept]:
        tag = None if self._is_whole_file else template_tag(self.file)
        start, end = tag.end if tag else 0, self.file.rfind(b"</template>")
        edited = self.file[start : end if start and end >= start else None]
        kept: list[_Kept] = []
        old, new = 0, start
        lines = self.template.splitlines(keepends=True), edited.splitlines(keepends=True)
        for same in _matches(*lines, 0, start, _MOST_LINES):
            old_words = _WORD.findall(self.template, old, same.old)
            new_words = _WORD.findall(self.file, new, same.new)
            kept += *_matches(old_words, new_words, old, new, _MOST_WORDS), same
            old, new = same.old + same.length, same.new + same.length
        return [each for each in kept if each.length]


@lru_cache(maxsize=4)
def aligned(template: bytes, file: bytes, *, is_whole_file: bool) -> Alignment:
    """An alignment that the several questions after one edit share."""
    return Alignment(template, file, is_whole_file)


def _matches(
    old: Sequence[bytes], new: Sequence[bytes], old_start: int, new_start: int, most: int
) -> Iterator[_Kept]:
    """The runs of equal pieces, in order. The last reaches the end of both, and may be empty."""
    old_offsets = list(accumulate(map(len, old), initial=old_start))
    new_offsets = list(accumulate(map(len, new), initial=new_start))
    head, old_end, new_end = change_between(old, new)
    blocks = [(0, 0, head)]
    if head < min(old_end, new_end) and max(old_end, new_end) - head <= most:
        matcher = SequenceMatcher(None, old[head:old_end], new[head:new_end])
        blocks += [(head + a, head + b, size) for a, b, size in matcher.get_matching_blocks()]
    blocks.append((old_end, new_end, len(old) - old_end))
    for a, b, size in blocks:
        yield _Kept(old_offsets[a], new_offsets[b], old_offsets[a + size] - old_offsets[a])
