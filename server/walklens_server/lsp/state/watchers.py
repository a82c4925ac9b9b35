"""Asks the editor to report changes: in the workspace, and where shown things reach beyond it."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from walklens_core.project.files import split
from walklens_core.project.project import Project
from walklens_server.lsp.conversion.uris import uri_of
from walklens_server.lsp.state.observed_disk import ObservedDisk

_METHOD = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
# Each takes a handle of the operating system's. Those left out catch up on focus.
_MOST_FOLDERS = 200


class Watchers:
    def __init__(self, server: LanguageServer, project: Project, disk: ObservedDisk) -> None:
        self._server, self._project, self._disk = server, project, disk
        self._reaches_outside = False
        self.covered: set[str] = set()  # Paths that are known to be watched.
        self._folders: list[str] = []  # Outside the workspace, oldest first.

    def start(self, *, reaches_outside: bool) -> None:
        """Any file can be depended on, such as a C header or an image, so all are watched."""
        self._reaches_outside = reaches_outside
        self._register("walklens-files", "**")

    def cover(self, paths: set[str]) -> None:
        """Watch the folders of those paths that exist outside the workspace."""
        folders = set()
        for path in paths - self.covered if self._reaches_outside else ():
            if stamp := self._disk.stamps.get(path):
                self.covered.add(path)
                if not self._project.contains(path):
                    folders.add(path if stamp.is_folder else split(path)[0])
        for folder in sorted(folders.difference(self._folders), key=len)[:_MOST_FOLDERS]:
            self._register(uri_of(folder), types.RelativePattern(uri_of(folder), "*"))
            self._folders.append(folder)
        while len(self._folders) > _MOST_FOLDERS:
            folder = self._folders.pop(0)
            self.covered.clear()
            ended = types.Unregistration(uri_of(folder), _METHOD)
            self._server.client_unregister_capability(types.UnregistrationParams([ended]))

    def _register(self, id: str, pattern: types.GlobPattern) -> None:
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(pattern)])
        registration = types.Registration(id, _METHOD, options)
        self._server.client_register_capability(types.RegistrationParams([registration]))
