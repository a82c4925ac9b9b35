"""A manifest in the editor, as the C that it depends on changes."""

from support.source_tree import DEFINES, FIELDS, HEADER, MANIFEST, cam_files, manifest, package

SHARED = "packages/view/include/view.h"
FILES = cam_files(defines='#include "view.h"\n') | {SHARED: DEFINES}
MOVED = DEFINES.replace("0x04u", "0x0cu")
MISMATCH = ["field-source-mismatch"]


def test_editing_a_shared_header_updates_open_and_closed_manifests(start):
    workspace = start()
    variant = "programs/cam/variants/cam-b.toml"
    workspace.write(FILES | {variant: FILES[MANIFEST].replace('"cam"', '"cam-b"')})
    workspace.changed_on_disk("programs", "packages")
    document = workspace.open(MANIFEST)
    assert workspace.rules(document) == []
    for text, rules in (MOVED, MISMATCH), (DEFINES, []), (MOVED, MISMATCH):
        workspace.write({SHARED: text})
        workspace.changed_on_disk(SHARED)
        assert workspace.rules(document) == workspace.rules(variant) == rules
    (related,) = workspace.diagnostics(document)[0]["relatedInformation"]
    assert related["location"]["uri"] == workspace.uri(SHARED)

    nearer = "programs/cam/include/view.h"
    workspace.write({nearer: DEFINES})
    workspace.changed_on_disk(nearer)
    assert workspace.rules(document) == workspace.rules(variant) == []


def test_a_definition_opens_in_a_header_that_is_not_utf8(start):
    workspace = start()
    workspace.write(cam_files())
    (workspace.root / HEADER).write_bytes(f"/* µs */\r\n{MOVED}".encode("latin-1"))
    document = workspace.open(MANIFEST)
    at = {"position": document.find("drops").range["start"]}
    (place,) = workspace.ask("definition", document.params | at)
    assert place["uri"] == workspace.uri(HEADER)
    assert place["range"]["start"] == {"line": 2, "character": 8}
    assert workspace.diagnostics(document)[0]["relatedInformation"][0]["location"] == place


def test_a_rename_edits_the_c_and_warns_of_what_it_left(start):
    workspace = start()
    calls = 'mesh_ctx_find(ctx, "mic", 3, &slot);\nmesh_ctx_find(ctx, "mic", LENGTH, &slot);\n'
    mic = "programs/mic/program.toml"
    workspace.write(cam_files(calls=calls) | package("mic") | {mic: manifest("mic")})
    document = workspace.open(mic)
    at = {"position": document.find("mic").range["start"], "newName": "sound"}
    *edited, _ = workspace.ask("rename", document.params | at)["documentChanges"]
    texts = {each["textDocument"]["uri"]: [e["newText"] for e in each["edits"]] for each in edited}
    assert texts[workspace.uri("programs/cam/src/cam.c")] == ["sound", "5"]
    (told,) = workspace.told("window/showMessage")
    assert "cam/src/cam.c:4" in told["message"]


def test_a_far_header_is_followed_though_a_keystroke_does_not_look_at_it(start):
    workspace = start()
    far = "packages/base/include/base.h"
    defines = '#include "base.h"\n' + DEFINES.replace("0x04u", "BASE")
    workspace.write(FILES | {SHARED: defines, far: "#define BASE 4\n"})
    document = workspace.open(MANIFEST)
    workspace.type(document, "0x4000", "0x8000")
    assert workspace.rules(document) == []
    for value, rules in (12, MISMATCH), (4, []):
        workspace.write({far: f"#define BASE {value}\n"})
        workspace.changed_on_disk(far)
        assert workspace.rules(document) == rules


def test_a_move_names_its_constants_in_full_and_again_once_it_is_made(start):
    workspace = start()
    keys = FIELDS + 'request = "0x100:0x40,0x120:0x40"\n'
    workspace.write(cam_files(keys, DEFINES + "#define CAM_V_RESP 0x120u\n"))
    action, *_ = workspace.actions(workspace.open(MANIFEST), "0x120")
    step = "in the source set `CAM_V_RESP` to 0x4000"
    assert action["title"].startswith("Make room") and action["title"].endswith(step)
    workspace.client.request("workspace/executeCommand", action["command"])
    assert [each["message"] for each in workspace.told("window/showMessage")] == [f"Now {step}."]
