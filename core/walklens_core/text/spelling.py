"""Which known word a mistyped one was meant to be."""

from collections.abc import Iterable


def meant(word: str, known: Iterable[str], most_edits: int = 2) -> str | None:
    """The one known word nearest to `word`, if it is at most `most_edits` letters away.

    Letter case is free, and a short word gets one edit. A tie gives None: we do not guess.
    """
    word = word.lower()
    allowed = min(most_edits, 1) if len(word) <= 4 else most_edits
    distances = {
        candidate: distance
        for candidate in known
        if abs(len(candidate) - len(word)) <= allowed
        and (distance := _distance(word, candidate.lower())) <= allowed
        and distance < len(candidate)
    }
    least = min(distances.values(), default=None)
    nearest = [candidate for candidate, distance in distances.items() if distance == least]
    return nearest[0] if len(nearest) == 1 else None


def _distance(left: str, right: str) -> int:
    """Letters to add, drop or change, with a swap of neighbours counted as one."""
    older: list[int] = []
    above = list(range(len(right) + 1))
    for i, a in enumerate(left):
        row = [i + 1]
        for j, b in enumerate(right):
            cost = min(above[j + 1] + 1, row[j] + 1, above[j] if a == b else above[j] + 1)
            if i and j and a == right[j - 1] and b == left[i - 1]:
                cost = min(cost, older[j - 1] + 1)
            row.append(cost)
        older, above = above, row
    return above[-1]
