"""What is kept for a line of a manifest must never outlive an edit that changes it."""

import pytest

MANIFEST = (
    'name   = "tick"\nabi    = 6\nview_bytes = 0x100\npolicy = "periodic"\nhz     = 30  # often\n'
    'fields = ["steps:u32:0x0","level:f32:0x4"]\n'
)
EDITS = [
    ("30", "3000"),
    ("name", "# A line above moves them all.\nname"),
    ("name   =", "name       ="),
    ("abi    =", "abi        ="),  # Now the other lines are padded to another width.
    ("steps", "st\U0001f600ps"),
    ('"periodic"', '"job"'),
    ("hz     = 3000  # often\n", ""),
    ("# A line above", "\ufeff# A line above"),
]
QUESTIONS = {
    "documentSymbol": {},
    "semanticTokens/full": {},
    "formatting": {"options": {"tabSize": 4, "insertSpaces": True}},
    "completion": {"position": {"line": 99, "character": 0}},
}


@pytest.mark.parametrize("method", QUESTIONS)
def test_answers_after_edits_are_those_of_a_server_that_never_saw_the_old_text(start, method):
    def ask(client, document):
        return client.request(f"textDocument/{method}", document.params | QUESTIONS[method])

    client = start().client
    edited = client.open("untitled:edited", MANIFEST, "toml")
    answers = [(edited.text, ask(client, edited))]
    for old, new in EDITS:
        client.edit(edited, edited.find(old, new))
        answers.append((edited.text, ask(client, edited)))

    other = start().client
    for text, answer in reversed(answers):
        assert answer
        assert ask(other, other.open("untitled:fresh", text, "toml")) == answer
