import json

import pytest

from support.corpus import REPOSITORY
from support.fixture import Fixture, path_of
from walklens_core.text.source import Source

EXAMPLES = REPOSITORY / "examples"


class Example(Fixture):
    """The example component and its real dump folder, in memory."""

    FEED = "dump/product-stage-feed.json"
    PLAN = "dump/002-l2.plan.dump"
    REMARKS = "dump/saved.folio"

    def __init__(self):
        super().__init__(f"--- {self.PLAN}\n")
        for path in [EXAMPLES / "Card.vue", *(EXAMPLES / "dump").iterdir()]:
            self.write(str(path.relative_to(EXAMPLES)), path.read_bytes().decode())

    def read(self, name):
        return self.files.contents[path_of(name)]

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new, 1))

    def feed(self, **members):
        """The feed, after setting these members."""
        feed = json.loads(self.read(self.FEED)) | members
        self.write(self.FEED, json.dumps(feed))
        return feed

    def at(self, word, name=PLAN):
        """Put the cursor inside the first `word` of a file."""
        self.path = path_of(name)
        self.cursor = Source.of(self.read(name)[: self.read(name).index(word) + 1]).end
        return self

    def on_span(self, start, end, name=REMARKS):
        self.write(name, f"[remarks]\n[remarks.entries]\ns2.p analysis n @{start}:{end}\n")
        return self.at("@", name)

    def lenses(self, word=""):
        return [lens for lens in self.editor.lenses(self.all_lines) if word in lens.title]

    def jumps(self):
        """The file and text of each definition."""
        found = self.editor.definitions(self.cursor)
        return [(path, self.project.source(path).text_at(span)) for path, span in found]


@pytest.fixture
def run():
    return Example()
