"""Which known word a mistyped one was meant to be."""

from collections.abc import Iterable


def meant(word: str, known: Iterable[str], slips: int = 2) -> str | None:
    """The one known word nearest to `word`, if it is at most `slips` letters away.

    Letter case is free, and a short word gets one slip. A tie gives None: we do not guess.
    """
    word = word.lower()
    allowed = min(slips, 1) if len(word) <= 4 else slips
    scored = sorted(
        (distance, candidate)
        for candidate in known
        if abs(len(candidate) - len(word)) <= allowed
        and (distance := _distance(word, candidate.lower())) <= allowed
        and distance < len(candidate)
    )
    if not scored or (len(scored) > 1 and scored[0][0] == scored[1][0]):
        return None
    return scored[0][1]


def _distance(left: str, right: str) -> int:
    """Letters to add, drop or change, with a swap of neighbours counted as one."""
    older: list[int] = []
    above = list(range(len(right) + 1))
    for i, a in enumerate(left):
        row = [i + 1]
        for j, b in enumerate(right):
            cost = min(above[j + 1] + 1, row[j] + 1, above[j] + (a != b))
            if i and j and a == right[j - 1] and b == left[i - 1]:
                cost = min(cost, older[j - 1] + 1)
            row.append(cost)
        older, above = above, row
    return above[-1]
