"""From saving a component to its fresh hints, against the run of vize that this takes."""

from functools import partial
from time import perf_counter

from benchmarks.goals import Row
from benchmarks.tools import WALKLENS, in_turns, run_once, vize
from support.lsp_capabilities import editor_capabilities
from support.lsp_client import Client
from support.product import write

_ITEM = '    <li :title="titles[{0}]" @click="pick({0})"><b>Item {0}</b> {{{{ count }}}}</li>\n'
_REFRESH = "workspace/inlayHint/refresh"
_SCRIPT = "<script setup>\ndefineProps(['titles', 'count', 'pick'])\n</script>\n"


def component_save(folder, random):
    for items in 10, 300:
        body = "".join(map(_ITEM.format, range(items)))
        text = f'{_SCRIPT}<template>\n  <ul id="list">\n{body}  </ul>\n</template>\n'
        root = folder / str(items)
        write(root, {"Card.vue": text})
        alone = partial(run_once, [vize(), "dump", "--all-levels", "--json", "Card.vue"], root)
        with Client([WALKLENS, "server"], root=root, timeout=60, validates=False) as client:
            client.initialize(editor_capabilities(), options={"vize": vize()})
            document = client.open((root / "Card.vue").as_uri(), text, "vue")
            client.request("walklens/compile", {"uri": document.uri})
            ours, theirs = in_turns(41, partial(_time_save, client, document, root), alone)
        label = f"Save to fresh hints, a component with {3 * items:,} culprits"
        yield Row(label, ours, "`vize dump`", theirs, 2)


def _time_save(client, document, root):
    """Each save makes or mends one culprit. Editors ask for the hints of what is on screen."""
    was_bound = ':id="count"' in document.text
    old, new = (':id="count"', 'id="list"') if was_bound else ('id="list"', ':id="count"')
    client.edit(document, document.find(old, new))
    write(root, {"Card.vue": document.text})
    client.settle()
    client.notifications.clear()
    screen = {"start": {"line": 0, "character": 0}, "end": {"line": 60, "character": 0}}

    def is_refreshed():
        return any(each["method"] == _REFRESH for each in client.notifications)

    began = perf_counter()
    client.save(document)
    while True:
        client.wait(is_refreshed, None, "a refresh")
        client.notifications.clear()
        lenses_asked = client.send_request("textDocument/codeLens", document.params)
        hints = client.request("textDocument/inlayHint", document.params | {"range": screen})
        spent = 1000 * (perf_counter() - began)
        (lens,) = client.result(lenses_asked)
        if "edited" not in lens["command"]["title"]:
            assert (hints[0]["position"]["line"] == 4) != was_bound
            client.settle()
            return spent
