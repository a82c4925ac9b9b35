"""Which element of an edited template is which. A wrong pair is a false or a missed regression."""

import re
from random import Random

import pytest

from walklens_core.folio.builds.op_matching import matching_ops
from walklens_core.folio.pages.tree.op_index import OpIndex


def tree_of(template):
    """The L2 tree of a tiny template, and the ops whose tags are marked with `*`."""
    lines, depth, marked = [], 0, []
    for closing, mark, tag, text in re.findall(r"<(/?)(\*?)([^>]*)>|([^<]+)", template):
        indent = "  " * depth
        if closing:
            depth -= 1
        elif text:
            keyword = "ui.interpolation" if text.startswith("{{") else "ui.text"
            lines.append(f'{indent}{keyword} "{text}" @0:0')
        else:
            name, *attributes = tag.split()
            marked += [len(lines)] if mark else []
            lines.append(f"{indent}ui.element {name} @0:0")
            for each in attributes:
                lines.append(f'{indent}  {"ui.bind" if each[0] == ":" else "attr"} "{each}" @0:0')
            depth += 1
    return OpIndex("\n".join(lines)).roots, marked


def partners_of_marked(old, new):
    (old_roots, old_marked), (new_roots, new_marked) = tree_of(old), tree_of(new)
    pairs = matching_ops(old_roots, new_roots).items()
    return [after.line for before, after in pairs if before.line in old_marked], new_marked


EDITS = {
    "bound": ("<*p>a</p>", "<*p :t>a</p>"),
    "interpolated": ("<h1>t</h1><*p>a</p>", "<h1>t</h1><*p>{{a}}</p>"),
    "one of many bound": ("<p>a</p><*p>a</p><p>a</p>", "<p>a</p><*p :t>a</p><p>a</p>"),
    "moved and bound": ("<a><*p>a</p></a><b></b>", "<a></a><b><*p :t>a</p></b>"),
    "a binding moved to a sibling": ("<*p>a</p><p :t>b</p>", "<*p :t>a</p><p>b</p>"),
    "wrapped in its own tag": ("<*div>a</div>", "<div :t><*div>a</div></div>"),
    "wrapped with a sibling": ("<*div>a</div><p>{{x}}</p>", "<div><*div>a</div><p>{{x}}</p></div>"),
    "wrapped and reworded": ("<*div k>a</div>", "<div :t><*div k>b</div></div>"),
    "wrapped and interpolated": ("<*p>a</p>", "<nav><*p>{{a}}</p></nav>"),
    "unwrapped": ("<div :t><*div>a</div></div>", "<*div>a</div>"),
    "bound around its own tag": ("<*div><div>a</div></div>", "<*div :t><div>a</div></div>"),
    "reworded below a new one": ("<*p>a</p>", "<p>{{x}}</p><*p>b</p>"),
    "both reworded": ("<p>{{x}}</p><*p>a</p>", "<p>{{y}}<i></i></p><*p>b</p>"),
    "removed, and another added later": ("<*p>a</p><hr></hr>", "<hr></hr><p>{{x}}</p>"),
    "removed, and another added elsewhere": (
        "<a><*p>a</p></a><b></b>",
        "<a></a><b><p>{{x}}</p></b>",
    ),
}


@pytest.mark.parametrize("edit", EDITS)
def test_the_marked_element_is_recognised(edit):
    found, expected = partners_of_marked(*EDITS[edit])
    assert found == expected


def test_one_of_more_siblings_than_are_weighed():
    before, after = (
        "".join(f"<p>{n}</p>" for n in range(start, start + 500)) for start in (0, 500)
    )
    old, new = f"{before}<*p>a</p>{after}", f"<hr></hr>{before}<*p>{{{{a}}}}</p>{after}<hr></hr>"
    found, expected = partners_of_marked(old, new)
    assert found == expected


def test_no_op_has_two_partners_and_an_unchanged_tree_keeps_all():
    random = Random(0)

    def template(depth):
        if depth == 0 or random.random() < 0.3:
            return random.choice(["a", "b", "{{x}}"])
        inside = "".join(template(depth - 1) for _ in range(random.randrange(4)))
        return f"<{random.choice(['p', 'p :t', 'p k', 'div'])}>{inside}</>"

    for _ in range(300):
        old, new = template(5), template(5)
        pairs = matching_ops(tree_of(old)[0], tree_of(new)[0])
        assert len(set(pairs.values())) == len(pairs)
        same = matching_ops(tree_of(old)[0], tree_of(old)[0])
        assert same and all(before.line == after.line for before, after in same.items())
