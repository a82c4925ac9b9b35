"""An editor asks for the outline after every edit, so a long one must be possible to pause."""

import pytest

from support.fixture import Fixture
from walklens_core.language.answers import Symbol

ENTRIES = 500


def page(head, line):
    return head + "".join(map(line.format, range(ENTRIES))) + "\n"


PAGES = {
    "plan": page(
        "[fusion-plan-folio]\nstage=s2\nwalks=1\n\n[fusion-plan-folio.passes]\n",
        "walk=0 pass=p{} kind=optional fusability=fusable\n",
    ),
    "remarks": page("[remarks]\n\n[remarks.entries]\n", "s2.hoist missed subtree @{0}:{0}\n"),
    "tree": page(
        f"[l2-dump-v2]\nops={ENTRIES + 1}\n\n[l2-dump-v2.ops]\nui.element ul @0:9\n",
        "  ui.element li @0:1\n",
    ),
}


@pytest.mark.parametrize("kind", PAGES)
def test_entries_are_made_as_they_are_read(kind, monkeypatch):
    editor, made, make = Fixture(PAGES[kind], "folio", exact=True).editor, [], Symbol.__new__
    monkeypatch.setattr(Symbol, "__new__", lambda *a, **k: made.append(a) or make(*a, **k))
    *_, section = editor.symbols()
    entries = iter(section.children)
    first = next(entries)
    assert len(made) < 10
    assert len([first, *first.children, *entries]) >= ENTRIES
    assert len(made) >= ENTRIES
