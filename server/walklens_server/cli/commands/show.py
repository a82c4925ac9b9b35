"""`walklens show`."""

import os
from argparse import Namespace
from collections.abc import Iterator

from walklens_core.language.analysis import Analysis
from walklens_core.pictures.model import View
from walklens_core.text.wording import counted
from walklens_core.verdict import verdict
from walklens_server.cli.console import say, shown_path, wants_colour
from walklens_server.cli.inputs import Input, Inputs


def main(arguments: Namespace) -> int:
    inputs = Inputs(arguments.paths, arguments)
    shown: list[tuple[Input, Analysis]] = list(inputs.analysed())
    if arguments.format == "json":
        _write_json(inputs, shown)
    else:
        _write_views(arguments.format, list(_views(inputs, shown)))
    status = 0
    for each, analysis in shown:
        findings = verdict(analysis, (), inputs.project.scope.settings(each.path))
        if errors := [finding for finding in findings if finding.severity == "error"]:
            first = f"line {errors[0].span.line + 1}: {errors[0].message}"
            say(f"{each.name} has {counted(len(errors), 'error')}; {first}")
            status = 1
    if not shown:
        inputs.summarise("", "show")
    return 2 if inputs.failures else status


def _write_json(inputs: Inputs, shown: list[tuple[Input, Analysis]]) -> None:
    import json

    rows = (
        {"path": each.name, "kind": analysis.kind, **analysis.editor(inputs.project).summary()}
        for each, analysis in shown
    )
    print("[" + ",\n ".join(map(json.dumps, rows)) + "]")


def _views(inputs: Inputs, shown: list[tuple[Input, Analysis]]) -> Iterator[tuple[str, View]]:
    """Each view, with the path that it is of. A folder's own views stand for what is in it."""
    told: list[str] = []
    for name in inputs.folders:
        from walklens_core.claims import folder_views

        folder = inputs.disk.resolve(inputs.route_of(name))
        if views := folder_views(inputs.project, folder):
            told.append(os.path.join(folder, ""))
            yield from ((name, view) for view in views)
    for each, analysis in shown:
        if each.is_named or not each.path.startswith(tuple(told)):
            editor = analysis.editor(inputs.project)
            yield from ((each.name, v) for name in editor.view_names() if (v := editor.view(name)))


def _write_views(format: str, named: list[tuple[str, View]]) -> None:
    if not named:
        return
    views = [view for _, view in named]
    if len({name for name, _ in named}) > 1:
        views = [view._replace(title=f"{shown_path(name)}: {view.title}") for name, view in named]
    if format == "text":
        from walklens_core.pictures.as_text import draw_text

        drawn = (draw_text(view, colour=wants_colour()) for view in views)
        print("\n\n".join("\n".join(line.text for line in lines) for lines in drawn))
    else:
        from walklens_core.pictures.as_svg import draw_html, draw_svg

        print(draw_svg(views).svg if format == "svg" else draw_html(named[0][0], views))
