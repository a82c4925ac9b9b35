"""What the editor tells us: documents, files, folders and settings."""

import os
from collections.abc import Callable
from typing import Any

from lsprotocol import types

from walklens_core.project.scope import SCOPE_NAMES, SKIPPED_NAMES
from walklens_core.project.settings.table import KEYS, read_table
from walklens_server.lsp.diagnostics import Diagnostics
from walklens_server.lsp.documents import Document
from walklens_server.lsp.protocol import Json, member, optional
from walklens_server.lsp.session import Session
from walklens_server.lsp.uris import path_of

_WATCHED = "**/{*.toml,*.json,*.dump,*.folio,*.vue,.gitignore}"


class Notifications:
    def __init__(self, session: Session, diagnostics: Diagnostics) -> None:
        self._session, self._diagnostics = session, diagnostics
        self._initial_settings: Json = {}
        self._editor_table: Json = {}

    def handlers(self) -> dict[str, Callable[[Json], None]]:
        return {
            types.INITIALIZED: self._initialized,
            types.TEXT_DOCUMENT_DID_OPEN: self._did_open,
            types.TEXT_DOCUMENT_DID_CHANGE: self._did_change,
            types.TEXT_DOCUMENT_DID_SAVE: self._did_save,
            types.TEXT_DOCUMENT_DID_CLOSE: self._did_close,
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES: self._files_changed,
            types.WORKSPACE_DID_CREATE_FILES: self._files_changed,
            types.WORKSPACE_DID_DELETE_FILES: self._files_changed,
            types.WORKSPACE_DID_RENAME_FILES: self._files_changed,
            types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: self._folders_changed,
            types.WORKSPACE_DID_CHANGE_CONFIGURATION: self._settings_changed,
        }

    def start_with(self, options: Any) -> None:
        """`initializationOptions`, which later settings are laid over."""
        self._initial_settings = _set_values(optional(options, "walklens") or options)
        self._take_settings(None)

    def _initialized(self, _: Json) -> None:
        if self._session.client.watches_files:
            # Images and folders can have any name, but matter only by being there.
            comes_or_goes = types.WatchKind.Create | types.WatchKind.Delete
            watchers = [{"globPattern": _WATCHED}, {"globPattern": "**", "kind": comes_or_goes}]
            registration = {
                "id": "walklens-files",
                "method": types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
                "registerOptions": {"watchers": watchers},
            }
            params = {"registrations": [registration]}
            self._session.protocol.send_request(types.CLIENT_REGISTER_CAPABILITY, params)
        self._settings_changed({})

    # Documents

    def _did_open(self, params: Json) -> None:
        uri, text = (
            member(params, "textDocument.uri", str),
            member(params, "textDocument.text", str),
        )
        if self._session.find(uri):
            self._did_close(params)
        document = self._session.open(uri, str(optional(params, "textDocument.languageId")))
        document.version = _version(params)
        document.replace_text(text)
        self._look_around(document)
        self._diagnostics.opened(document)

    def _did_change(self, params: Json) -> None:
        if document := self._document(params):
            self._diagnostics.typing(document)
            document.version, document.is_saved = _version(params), False
            self._session.edited(document)
            for change in member(params, "contentChanges", list):
                document.apply(change)

    def _did_save(self, params: Json) -> None:
        if document := self._document(params):
            self._diagnostics.flush()  # Findings on the text need not wait for the disk.
            document.is_saved = True
            self._look_around(document)
            self._diagnostics.check(document)
        else:
            self._paths_changed([path_of(params["textDocument"]["uri"])])

    def _did_close(self, params: Json) -> None:
        if document := self._document(params):
            self._session.close(document)
            self._diagnostics.closed(document)

    def _document(self, params: Json) -> Document | None:
        return self._session.find(member(params, "textDocument.uri", str))

    def _look_around(self, document: Document) -> None:
        self._session.look_at_disk(document)
        # Not every editor watches files, so each open and save also looks at the settings.
        if document.path and self._session.project.scope.refresh(document.path):
            self._start_afresh()

    # Files and folders

    def _files_changed(self, params: Json) -> None:
        events = params.get("changes") or params.get("files") or ()
        uris = (event.get(key) for event in events for key in ("uri", "oldUri", "newUri"))
        self._paths_changed([path_of(uri) for uri in uris if isinstance(uri, str)])

    def _paths_changed(self, paths: list[str]) -> None:
        session = self._session
        paths = [path for path in dict.fromkeys(paths) if path and self._matters(path)]
        for path in paths:
            if os.path.basename(path) in SCOPE_NAMES and session.project.scope.refresh(path):
                self._start_afresh()
            self._diagnostics.changed_on_disk(path)
        for document in session.documents.values():
            # A variant is one only while its parent's manifest exists.
            if session.settle_reader(document):
                self._diagnostics.check(document)
        if any(path not in session.documents for path in paths):
            session.refresh_lenses()

    def _matters(self, path: str) -> bool:
        """An install or a commit touches thousands of files that are nothing to us."""
        skipped = SKIPPED_NAMES.intersection(path.split(os.sep))
        return not skipped or any(skipped <= set(p.split(os.sep)) for p in self._session.documents)

    def _folders_changed(self, params: Json) -> None:
        added, removed = (
            [path_of(folder["uri"]) for folder in optional(params, f"event.{key}") or ()]
            for key in ("added", "removed")
        )
        kept = [root for root in self._session.project.roots if root not in removed]
        self._session.set_roots(kept + added)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._session.project.reset()
        self._diagnostics.check_all()
        self._session.refresh_lenses()

    # Settings

    def _settings_changed(self, params: Json) -> None:
        sent = optional(params, "settings.walklens")
        if isinstance(sent, dict):
            self._take_settings(sent)
        elif self._session.client.has_settings:
            self._session.protocol.send_request(
                types.WORKSPACE_CONFIGURATION,
                {"items": [{"section": "walklens"}]},
                lambda found: self._take_settings(found[0] if found else None),
            )

    def _take_settings(self, section: Any) -> None:
        table = self._initial_settings | _set_values(section)
        if table == self._editor_table:
            return
        self._editor_table, project = table, self._session.project
        project.scope.editor_settings, problems = read_table(
            table, project.roots, project.scope.rule_ids
        )
        for problem in problems[:3]:
            message = {"type": types.MessageType.Warning, "message": f"walklens: {problem.message}"}
            self._session.protocol.notify(types.WINDOW_SHOW_MESSAGE, message)
        self._start_afresh()


def _set_values(section: Any) -> Json:
    """Editors keep keys of their own in our section, and send null for what is not set."""
    return {key: value for key in KEYS if (value := optional(section, key)) is not None}


def _version(params: Json) -> int | None:
    version = optional(params, "textDocument.version")
    return version if isinstance(version, int) else None
