"""Culprits against the remarks of the real vize, on any folder of components.

WALKLENS_COMPONENTS names the folder; by default it holds three public libraries. They and vize are
installed on first use.
"""

import os
from pathlib import Path

import pytest

from benchmarks.tools import REAL_PROJECT, vize, vue_libraries
from walklens_core.folio.component.report import RunReport
from walklens_core.folio.runs.sources import file_origin
from walklens_core.text.source import Source
from walklens_server.vize.command import find_vize
from walklens_server.vize.compilation import Compilation

pytestmark = pytest.mark.install


def test_every_blamed_binding_has_a_culprit_at_its_place(tmp_path):
    folder = os.environ.get("WALKLENS_COMPONENTS") or vue_libraries(tmp_path, REAL_PROJECT)
    program, blamed = find_vize(os.environ.get("WALKLENS_VIZE") or str(vize("0.915.0"))), 0
    for path in sorted(Path(folder).rglob("*.vue")):
        report, file = RunReport(Compilation(program, str(path)).run().feed), path.read_bytes()
        origin, source = file_origin(report.feed, str(path), file), Source.of(file.decode())
        found = set()
        for culprit in report.culprits or ():
            assert culprit.cause.kind != "unknown-binding", path
            assert source.text_at(origin.source_location(culprit.span).span) == culprit.text, path
            found.add((culprit.blocks[0].span, culprit.cause.op, culprit.cause.rule))
        for _, _, remark in report.feed.remarks or ():
            given = dict(remark.arguments)
            if given.get("blocker") == "binding":
                assert ((remark.start, remark.end), given["op"], given.get("rule")) in found, path
                blamed += 1
    print(f"{blamed:,} remarks blame a binding")
    assert blamed
