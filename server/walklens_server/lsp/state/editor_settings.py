"""The section `walklens` of the editor's settings, laid over `initializationOptions`."""

from collections.abc import Callable
from typing import Any

from lsprotocol import types

from walklens_core.project.settings.table import KEYS, read_table
from walklens_server.lsp.conversion.client import member_at
from walklens_server.lsp.state.session import Session


class EditorSettings:
    def __init__(self, session: Session, on_change: Callable[[], None]) -> None:
        self._session, self._on_change = session, on_change
        self._initial: dict[str, Any] = {}
        self.are_known = False  # The scan waits for them, as they may exclude or switch it off.

    def start_with(self, options: Any) -> None:
        self._initial = _set_values(member_at(options, "walklens") or options)
        self.take(None)
        self.are_known = False

    def fetch(self) -> None:
        if self._session.client.has_settings:
            self._session.server.workspace_configuration(
                types.ConfigurationParams([types.ConfigurationItem(section="walklens")]),
                lambda found: self.take(found[0] if found else None),
            )
        else:
            self.are_known = True

    def take(self, section: Any) -> None:
        self.are_known = True
        section = self._initial | _set_values(section)
        if section != self._session.editor_section:
            self._session.editor_section = section
            for message in self.apply()[:3]:
                self._session.tell(f"walklens: {message}", types.MessageType.Warning)

    def apply(self) -> list[str]:
        """Returns what is wrong with them. Editors keep keys of their own in our section."""
        project, section = self._session.project, self._session.editor_section
        table = {key: section[key] for key in KEYS if key in section}
        scope = project.scope
        scope.editor_settings, problems = read_table(table, project.roots, scope.rule_ids)
        self._on_change()
        return [problem.message for problem in problems]


def _set_values(section: Any) -> dict[str, Any]:
    """Editors send null for what is not set."""
    members = section.items() if isinstance(section, dict) else ()
    return {key: value for key, value in members if value is not None}
