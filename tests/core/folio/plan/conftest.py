import pytest

from support.fixture import Fixture

_SHAPES = {
    "F": "kind=optional fusability=fusable",
    "B": "kind=optional fusability=barrier",
    "M": "kind=mandatory-lowering fusability=barrier",
    "X": "kind=mandatory-lowering fusability=fusable",
}


def _plan(walks, *records, stage="s2"):
    """A record is a whole line, or short: `0 fold F`."""
    lines = []
    for record in records:
        words = record.split(" ")
        is_short = len(words) == 3 and words[2] in _SHAPES
        lines.append(f"walk={words[0]} pass={words[1]} {_SHAPES[words[2]]}" if is_short else record)
    head = f"[fusion-plan-folio]\nstage={stage}\nwalks={walks}\n\n[fusion-plan-folio.passes]\n"
    return Fixture(head + "".join(line + "\n" for line in lines) + "\n", "folio")


@pytest.fixture(scope="session")
def plan():
    return _plan
