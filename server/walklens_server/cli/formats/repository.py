"""Names files and findings as CI services want them: from the repository's root, and stably."""

import os
from collections import Counter
from collections.abc import Iterator
from functools import cache

from walklens_core.project.files import is_within
from walklens_core.text.findings import Finding
from walklens_server.cli.formats import Report, Results, relative_name


def repository_name(path: str) -> str:
    """With `/`. The current folder's repository comes first, as a file may be in a submodule."""
    if not path:
        return "-"
    path = os.path.realpath(path) if not os.path.isabs(path) else path
    checkouts = (os.environ.get(name) for name in ("GITHUB_WORKSPACE", "CI_PROJECT_DIR"))
    roots = [_repository_around(os.getcwd()), _repository_around(os.path.dirname(path))]
    roots += [os.path.realpath(each) for each in checkouts if each]
    root = next((root for root in roots if root and is_within(path, root)), None)
    return (os.path.relpath(path, root) if root else relative_name(path)).replace(os.sep, "/")


@cache
def _repository_around(folder: str) -> str | None:
    if os.path.exists(os.path.join(folder, ".git")):
        return folder
    parent = os.path.dirname(folder)
    return None if parent == folder else _repository_around(parent)


def fingerprinted(results: Results) -> Iterator[tuple[Report, Finding, str]]:
    """A fingerprint has no line number or spacing, so it outlasts edits above it and `fmt`."""
    from hashlib import sha256

    seen: Counter[tuple[str, ...]] = Counter()
    for report, finding in results.findings():
        line = "".join(report.source.lines[finding.span.line].split())
        identity = repository_name(report.source.path), finding.rule.id, line
        seen[identity] += 1
        yield report, finding, sha256(ascii((identity, seen[identity])).encode()).hexdigest()[:32]
