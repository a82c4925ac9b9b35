"""Where the rows of a summary lead, and what they are called."""

import pytest

from support.recorded_runs import feed_of, write_runs
from walklens_core.analysis import open_project
from walklens_core.folio.builds.summary_views import named_summary
from walklens_core.language.steps import finish
from walklens_server.disk import Disk


def slowest_row(folder, feed, roots):
    write_runs(folder, "runs", {"Note.vue": feed})
    views = finish(named_summary(open_project(Disk(), roots), str(folder / "runs"), "summary"))
    return next(view for view in views if view.title == "Slowest components").rows[0]


@pytest.mark.parametrize("syntax", ["vue-template", "pug"])
@pytest.mark.parametrize("has_workspace", [True, False])
def test_a_row_has_a_short_name_and_opens_the_component(tmp_path, syntax, has_workspace):
    feed = feed_of("plain")
    feed["source"]["authored_syntax"] = syntax
    row = slowest_row(tmp_path, feed, [str(tmp_path)] if has_workspace else [])
    assert row.target.path == str(tmp_path / "src-runs" / "Note.vue")
    assert row.note.replace("\\", "/") == "src-runs/Note.vue"
