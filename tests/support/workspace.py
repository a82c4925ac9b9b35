"""What a user does in an editor, against a real server process."""

from support.product import write


class Workspace:
    def __init__(self, client, root):
        self.client, self.root, self.documents = client, root, []

    def uri(self, name):
        return (self.root / name).as_uri()

    def write(self, files):
        write(self.root, files)

    def open(self, name, text=None, *, language="plaintext"):
        """Opens a file; with `text`, one that is first written."""
        if text is not None:
            self.write({name: text})
        return self.open_uri(self.uri(name), (self.root / name).read_bytes().decode(), language)

    def open_uri(self, uri, text, language="plaintext"):
        self.documents.append(self.client.open(uri, text, language))
        return self.documents[-1]

    def type(self, document, old, new):
        self.client.edit(document, document.find(old, new))

    def save(self, document, name):
        self.write({name: document.text})
        self.client.save(document)

    def close(self, document):
        self.documents.remove(document)
        self.client.close(document)

    def close_all(self):
        for document in self.documents.copy():
            self.close(document)

    def ask(self, method, params):
        return self.client.request(f"textDocument/{method}", params)

    def rest(self):
        """Returns once the server has done all that it is going to do."""
        self.client.request("textDocument/foldingRange", {"textDocument": {"uri": "none:"}})
        self.client.settle(0.02)

    def diagnostics(self, file):
        """What is on show for a document or a file name, when the server has come to rest."""
        self.rest()
        uri = self.uri(file) if isinstance(file, str) else file.uri
        return self.client.published.get(uri, {}).get("diagnostics")

    def rules(self, file):
        found = self.diagnostics(file)
        return None if found is None else [each["code"] for each in found]

    def marked(self, document):
        return [(d["code"], document.text_in(d["range"])) for d in self.diagnostics(document)]

    def actions(self, document, needle, only=None):
        context = {"diagnostics": []} | ({"only": only} if only else {})
        where = {"range": document.find(needle).range, "context": context}
        return self.ask("codeAction", document.params | where)

    def changed_on_disk(self, *names):
        changes = [{"uri": self.uri(name), "type": 2} for name in names]
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": changes})

    def told(self, method):
        self.rest()
        return [
            each.get("params") for each in self.client.notifications if each["method"] == method
        ]
