"""Small trees of runs, from feeds that vize 0.915.0 printed for versions of one component."""

import json

from support.corpus import REPOSITORY
from support.product import write

RECORDED = REPOSITORY / "tests/core/folio/builds/recorded"
FEED = "product-stage-feed.json"


def feed_of(version):
    return json.loads((RECORDED / version / "feed.json").read_bytes())


def write_runs(root, out, versions):
    """`versions` maps a component's name to a recorded version, or to a changed feed of `plain`.

    The runs go to `out`, and the sources to `src-OUT`.
    """
    for name, version in versions.items():
        is_recorded = isinstance(version, str)
        feed = feed_of(version) if is_recorded else version
        feed["source"]["path"] = f"src-{out}/{name}"
        source = (RECORDED / (version if is_recorded else "plain") / "Note.vue").read_bytes()
        files = {f"{out}/{name}/{FEED}": json.dumps(feed), feed["source"]["path"]: source}
        for number, page in enumerate(feed["pages"]):
            files[f"{out}/{name}/{number:03}-{page['level']}.{page['step']}.dump"] = page["text"]
        write(root, files)
