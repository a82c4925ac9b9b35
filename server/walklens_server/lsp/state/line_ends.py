"""For files that have both LF and CRLF line ends, of which an editor may show only one kind."""

from walklens_core.text.source import change_between


def are_mixed(lines: list[str]) -> bool:
    return len({line.endswith("\r") for line in lines[:-1]}) > 1


def with_one_line_end(lines: list[str], newline: str) -> list[str]:
    end = newline.removesuffix("\n")
    return [*(line.removesuffix("\r") + end for line in lines[:-1]), lines[-1]]


def with_line_ends_of(saved: list[str], lines: list[str]) -> list[str]:
    """Each line ends as it does in `saved`. A new or changed one ends like the line above it."""
    old, new = with_one_line_end(saved, "\n"), with_one_line_end(lines, "\n")
    start, old_end, new_end = change_between(old, new)
    between = dict(zip(old[start:old_end], saved[start:old_end], strict=True))
    restored = saved[:start]
    for number in range(start, new_end):
        if old_end == new_end:
            model = saved[number]
        else:
            model = between.get(new[number], restored[-1] if restored else saved[0])
        restored.append(new[number] + "\r" if model.endswith("\r") else new[number])
    restored += saved[old_end:]
    restored[-1] = lines[-1]  # It has no line end.
    return restored
