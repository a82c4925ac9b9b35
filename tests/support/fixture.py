"""Files written as a user would type them. `$0` marks the cursor; `--- path` starts a file."""

import os
from textwrap import dedent

from walklens_core.analysis import neighbour_findings, open_project
from walklens_core.language.explanation import example_files
from walklens_core.project.files import MemoryFiles
from walklens_core.text.edits import apply_edits
from walklens_core.text.source import Source

ROOT = os.path.abspath("/project")


def whole_outline(symbols):
    """With every symbol's children read into a list."""
    return [each._replace(children=whole_outline(each.children)) for each in symbols]


class Fixture:
    """A project in memory, looked at from the file with the cursor, or else from the first."""

    def __init__(self, text, language="manifest", *, exact=False):
        if not exact:
            text = dedent(text).removeprefix("\n")
        contents = {path_of(name): body for name, body in example_files(text, language).items()}
        self.path, self.cursor = next(iter(contents)), None
        for path, body in contents.items():
            if not exact and "$0" in body:
                self.path, self.cursor = path, Source.of(body.partition("$0")[0]).end
                contents[path] = body.replace("$0", "", 1)
        self.files = MemoryFiles(contents)
        self.project = open_project(self.files, [ROOT])

    @property
    def analysis(self):
        return self.project.analysis(self.path)

    @property
    def source(self):
        return self.project.source(self.path)

    @property
    def editor(self):
        return self.analysis.editor(self.project)

    @property
    def all_lines(self):
        return range(len(self.source.lines))

    def findings(self, name=None):
        """Every finding of one file, in order, before any settings apply."""
        analysis = self.project.analysis(path_of(name) if name else self.path)
        if analysis is None:
            return []
        found = analysis.all_findings(neighbour_findings(analysis, self.project))
        return sorted(found, key=lambda finding: finding.span)

    def rules(self, name=None):
        return [finding.rule.id for finding in self.findings(name)]

    def marked(self, name=None):
        """Each finding as its rule and the text that it underlines."""
        source = self.project.source(path_of(name) if name else self.path)
        return [(found.rule.id, source.text_at(found.span)) for found in self.findings(name)]

    def hover(self):
        hover = self.editor.hover(self.cursor)
        return hover and hover.markdown

    def fixes(self, rule):
        finding = next(found for found in self.findings() if found.rule.id == rule)
        return self.editor.fixes(finding)

    def fixed(self, rule, choice=0):
        """The text after a fix for the first finding of `rule`."""
        return apply_edits(self.source, self.fixes(rule)[choice].edits)

    def write(self, name, text):
        """Save a file, or delete it with None. Returns the files to check again."""
        path = path_of(name)
        if text is None:
            del self.files.contents[path]
        else:
            self.files.contents[path] = text
        return self.project.changed(path)


def path_of(name):
    return os.path.normpath(os.path.join(ROOT, name))
