"""What the name of a `.dump` file says about its content."""

import os
import re

from walklens_core.passes.catalogue import CATALOGUE, RETIRED
from walklens_core.text.source import Source

_STEP = re.compile(r"[0-9]{3,}-(l[0-9])\.(.+)\.dump")
_PAGES = {
    "l2.plan": "a fusion plan",
    "l2.provenance": "a provenance page",
    "l3.lower": "an L3 graph",
    "l3.partition": "a partition page",
    "l3.values": "a values page",
    **{f"l2.{step}": "an op tree" for step in ("lower", *CATALOGUE, *RETIRED)},
}


def promised_page(source: Source) -> str | None:
    """The kind of page that vize writes under the file's name, if it writes one."""
    name = os.path.basename(source.path)
    if name.endswith(".repro.dump"):
        return "a repro"
    step = _STEP.fullmatch(name)
    if step is None or step[1] not in ("l2", "l3") or step[2] == "facts":
        return None
    if known := _PAGES.get(f"{step[1]}.{step[2]}"):
        return known
    # A newer step may hold something else, as `l2.facts` does, so its text has to look like a page.
    has_sections = any(re.match(r"\[l[23]-dump-v2\.", line) for line in source.lines)
    return "a page" if has_sections or not source.text.strip() else None


def holds_template(source: Source) -> bool:
    """Whether it is the dump of a template's text, which may start with anything."""
    return source.path.endswith("-l1.parse.dump") and source.lines[0].rstrip() != "[s1]"


def lacks_its_ending(source: Source) -> bool:
    """Whether vize wrote a page under this name, and the empty line that ends one is gone."""
    last_lines = [line.removesuffix("\r") for line in source.lines[-2:]]
    return any(last_lines) and promised_page(source) is not None
