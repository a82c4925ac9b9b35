"""The kernel page's entry in the registry of languages."""

from __future__ import annotations

from typing import TYPE_CHECKING

from walklens_core.kernel import opt_rules, rules
from walklens_core.kernel.page import KernelPage
from walklens_core.language.registration import Registration
from walklens_core.project.project import Project

if TYPE_CHECKING:
    from walklens_core.language.editor import Editor


def _editor(page: KernelPage, project: Project) -> Editor:
    from walklens_core.kernel.editor.editor import KernelEditor

    return KernelEditor(page, project)


KERNEL_PAGE = Registration(KernelPage, _editor, opt_rules.BOOK, rules.BOOK)
