"""Manifests and pages as subjects of `show`, one by one or as the folder that holds them."""

from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from walklens_core.claims import folder_views
from walklens_core.language.analysis import Analysis
from walklens_core.pictures.model import View
from walklens_core.text.wording import counted
from walklens_core.verdict import verdict
from walklens_server.cli.console import shown_path
from walklens_server.cli.inputs import Input, Inputs
from walklens_server.cli.subjects import Subject
from walklens_server.cli.triage import Description, triaged

Read = TypeVar("Read")


def files_subject(
    name: str,
    inputs: Inputs,
    run_folders: Collection[str] | None = None,
    added: list[Input] | None = None,
) -> Subject:
    """With `run_folders`, it is a part of a tree of runs, and leaves out the pages in those.

    `added` is what `inputs` gave for the name, if the caller has asked already.
    """
    project, errors = inputs.project, []

    def pick(folder: str, names: list[str]) -> list[str]:
        is_left_out = run_folders and inputs.disk.resolve(folder) in run_folders
        return [] if is_left_out else project.claimed_among(folder, names)

    items = inputs.add([name], pick) if added is None else added

    def noting_errors(ours: Iterable[tuple[Input, Read]]) -> Iterator[tuple[Input, Read]]:
        is_empty = True
        for each, read in ours:
            if isinstance(read, Analysis):
                findings = verdict(read, (), project.scope.settings(each.path))
                if found := [finding for finding in findings if finding.severity == "error"]:
                    first = f"line {found[0].span.line + 1}: {found[0].message}"
                    errors.append(f"{each.name} has {counted(len(found), 'error')}; {first}")
            is_empty = False
            yield each, read
        if is_empty and run_folders is None and len(items) == len(inputs.items):
            inputs.summarise("", "show")

    def describe(analysis: Analysis) -> Description:
        return {"kind": analysis.kind, **analysis.editor(project).summary()}

    def objects() -> Iterator[Description]:
        for each, read in noting_errors(triaged(inputs, items, describe)):
            yield {"path": each.name, **(describe(read) if isinstance(read, Analysis) else read)}

    def views() -> Iterator[View]:
        """A folder's own views stand for what is in it."""
        is_folder = name in inputs.folders and (items or run_folders == ())
        own = folder_views(project, inputs.disk.resolve(inputs.route_of(name))) if is_folder else []
        yield from own
        for each, analysis in noting_errors(inputs.analysed(items)):
            editor = analysis.editor(project)
            for view in filter(None, map(editor.view, () if own else editor.view_names())):
                yield titled(view, each.name) if len(items) > 1 else view

    return Subject(name, objects, views, errors)


def titled(view: View, name: str) -> View:
    """Among the views of several files, each says which it is of."""
    prefix = shown_path(name)
    return view if view.title.startswith(prefix) else view._replace(title=f"{prefix}: {view.title}")
