"""What the stage pages have in common."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from walklens_core.folio.page import Page
from walklens_core.text.edits import replace
from walklens_core.text.findings import Rule

if TYPE_CHECKING:
    from walklens_core.language.editor import Editor
    from walklens_core.project.project import Project


class StagePage(Page):
    # Module and class under `stages`, named in text because `check` needs no editor.
    editor_name = "editor:StageEditor"

    def editor(self, project: Project) -> Editor:
        module, name = self.editor_name.split(":")
        editor: Editor = getattr(import_module(f"{__package__}.{module}"), name)(self, project)
        return editor

    def check_count(self, rule: Rule, key: str, count: int, because: str) -> None:
        """Warn of a scalar that vize ignores, and that printing would change to `count`."""
        if self.is_readable and (written := self.scan.value(key)) != count:
            span = self.scalar_span(key)
            fix = replace(f"Change to {count}", span, str(count), safe=True)
            self.report(rule, span, f"`{key}=` says {written:,}, but {because}", fixes=(fix,))
