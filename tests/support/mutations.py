"""Sound and faulty texts of every language, and ways to damage them."""

import os
from functools import cache

from support.corpus import REPOSITORY
from support.stage_samples import SAMPLES
from walklens_core.claims import all_rules
from walklens_core.language.explanation import example_files

_SCRAPS = [
    *"[]\"'=:,#@()\\{}<>`-+_.?*~!^% \t\r\n\n\f\x00\x1b\x1f\x85\xa0\u2028\ufeffé😀٣²",
    *["0", "1", "-1", "0x", "007", "4294967295", "4294967296", "9" * 25, "1e999", "true", "null"],
    *["\r\n", "  ", "\n\n", '"""', "\\u", "\\ud800", "js(", " @", "[]", "# walklens: ignore[x]"],
]


@cache
def seeds():
    """Pairs of file name and text: each rule's examples, examples/ and the stage samples."""
    files = [
        each
        for rule in all_rules()
        for text in (rule.bad, rule.good)
        if text
        for each in example_files(text, rule.language).items()
    ]
    files += [
        (path.name, path.read_bytes().decode())
        for path in sorted((REPOSITORY / "examples").rglob("*"))
        if path.suffix in (".toml", ".folio", ".dump")
    ]
    files += [("page.folio", text) for text in SAMPLES.values()]
    named = ((_plain_name(name), text) for name, text in files)
    return list(dict.fromkeys(each for each in named if each[0] and len(each[1]) < 20_000))


def _plain_name(name):
    if name.endswith(".toml") and os.path.basename(name) != "walklens.toml":
        return "tick/program.toml"
    return "page.folio" if name.endswith((".folio", ".dump")) else None


def language_of(seed):
    name, text = seed
    return (
        "manifest" if name.endswith(".toml") else text.lstrip("\ufeff").partition("\n")[0].strip()
    )


@cache
def seeds_by_language():
    """For pages, by header, so that a rare page gets as much attention as a common one."""
    from walklens_core.claims import known_pages

    groups = {}
    for seed in seeds():
        language = language_of(seed).strip("[]")
        groups.setdefault(
            language if language in (*known_pages(), "manifest") else "other", []
        ).append(seed)
    return groups


def mutate(text, random, donors=()):
    """One slip, of the kind that typing, pasting or a merge makes."""
    lines = text.split("\n")
    at, line = random.randint(0, len(text)), random.randrange(len(lines))
    match random.randrange(10):
        case 0 | 1:
            return text[:at] + random.choice(_SCRAPS) + text[at:]
        case 2:
            return text[:at] + text[at + random.choice([1, 1, 2, 5, 30]) :]
        case 3:
            return text[:at] + random.choice(_SCRAPS) + text[at + 1 :]
        case 4:
            digits = [n for n, char in enumerate(text) if char.isdigit()] or [0]
            at = random.choice(digits)
            return text[:at] + str(random.choice([0, 1, 2, 3, 8, 16, 99, 4096])) + text[at + 1 :]
        case 5:
            del lines[line]
        case 6:
            lines.insert(random.randrange(len(lines)), lines[line])
        case 7:
            lines.insert(random.randrange(len(lines)), lines.pop(line))
        case 8:
            lines[line] = lines[line][: random.randint(0, len(lines[line]))]
        case _:
            donor = random.choice(donors)[1] if donors else text
            lines.insert(line + 1, random.choice(donor.split("\n")))
    return "\n".join(lines)
