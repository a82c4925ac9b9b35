"""The explanation of a rule, as Markdown that also reads well raw."""

import re
from collections.abc import Iterable

from walklens_core.text.findings import Rule
from walklens_core.text.wording import fenced

LANGUAGE_NAMES = {
    "manifest": "manifests",
    "folio": "folio pages",
    "component": "Vue components",
    "kernel": "kernel pages",
    "settings": "settings",
    "file": "any file",
}
_LONGEST_EXAMPLE = 40
_DEFAULT_NAMES = {
    "manifest": "tick/program.toml",
    "folio": "page.folio",
    "kernel": "kernel.folio",
    "settings": "walklens.toml",
}


def explain(rule_id: str, rules: Iterable[Rule]) -> str | None:
    """Each rule of that id: a few ids occur in two languages."""
    parts = [
        f"# {rule.id} ({rule.severity}; {LANGUAGE_NAMES[rule.language]})\n\n{explanation(rule)}"
        for rule in rules
        if rule.id == rule_id
    ]
    return "\n\n".join(parts) or None


def explanation(rule: Rule) -> str:
    if not rule.bad and not rule.good:
        return rule.why
    return "\n\n".join(
        [rule.why, *_example("Bad", rule.bad, rule), *_example("Good", rule.good, rule)]
    )


def _example(label: str, text: str, rule: Rule) -> list[str]:
    is_toml = all(name.endswith(".toml") for name in example_files(text, rule.language))
    lines = text.removesuffix("\n").replace("\r", "\\r").split("\n")
    if len(lines) > _LONGEST_EXAMPLE:
        lines[_LONGEST_EXAMPLE - 8 : -4] = [f"… {len(lines) - _LONGEST_EXAMPLE + 4} more lines …"]
    return [f"{label}:", fenced("\n".join(lines), "toml" if is_toml else "text")]


def example_files(text: str, language: str) -> dict[str, str]:
    """The files of an example, by path. Where it has several, each starts with `--- path`."""
    if not text.startswith("--- "):
        return {_DEFAULT_NAMES[language]: text}
    parts = re.split(r"(?m)^--- (.*)\n", text)
    return dict(zip(parts[1::2], parts[2::2], strict=True))
