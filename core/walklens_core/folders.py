"""What a folder means as a whole."""

from walklens_core.folio.folder.story import run_story
from walklens_core.manifest.catalog.picture import catalog_graph
from walklens_core.pictures.model import View
from walklens_core.project.project import Project


def folder_views(project: Project, folder: str) -> list[View]:
    """The story of a dump folder, the graph of a catalog, or nothing."""
    if story := run_story(project, folder):
        return story
    graph = catalog_graph(project, folder)
    return [graph] if graph else []
