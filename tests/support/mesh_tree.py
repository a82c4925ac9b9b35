"""mesh's source tree, rebuilt from the corpus: its manifests, and C with its recorded constants."""

import json
from functools import cache

from support.corpus import corpus_path

_LITERALS = {
    "hex-u": "{:#x}u",
    "hex": "{:#x}",
    "dec-u": "{}u",
    "dec-ull": "{}ull",
    "uint64-c": "UINT64_C({})",
}


@cache
def recorded():
    return json.loads((corpus_path("manifest") / "sources/constants.json").read_text("utf-8"))


@cache
def tree_files():
    """The text of each file, by its path below the tree's root."""
    facts, files = recorded(), {}
    for folder, program in facts["programs"].items():
        files[f"programs/{folder}/sexc.json"] = json.dumps(
            {"name": folder, "kind": program["kind"]}
        )
    for root in corpus_path("manifest") / "real", corpus_path("manifest") / "sources/programs":
        for path in sorted(root.rglob("*.toml")):
            files[f"programs/{path.relative_to(root).as_posix()}"] = path.read_text("utf-8")
    values = {each["name"]: each["value"] for file in facts["files"] for each in file["constants"]}
    for file in facts["files"]:
        lines = [f'#include "{each["path"]}"' for each in file["includes"] if each["quoted"]]
        lines += [_definition(each, values) for each in file["constants"]]
        if file["path"].endswith(".c"):
            program = facts["programs"][file["path"].split("/")[1]]
            lines += ["void step(void) {", *_calls(file, program), "}"]
        files[file["path"]] = "\n".join(lines) + "\n"
    return files


def _definition(constant, values):
    """The value is the recorded one, reached through the constants that it is recorded to use."""
    name, value, uses = constant["name"], constant["value"], constant["uses"]
    if constant["form"].startswith("enum"):
        return f"enum {{ {name} = {value} }};"
    if value is None:
        body = " + ".join(uses)
    elif uses:
        body = f"({' + '.join(uses)} + {value - sum(values[each] for each in uses)})"
    else:
        body = _LITERALS.get(constant["form"], "{}").format(value)
    note = ": ".join(filter(None, [constant["type_hint"], ", ".join(constant.get("elements", []))]))
    return f"#define {name} {body}" + (f" /* {note} */" if note else "")


def _calls(file, program):
    for write in file["writes"]:
        function = f"mesh_view_set_{write['type']}" if write["type"] else "mesh_view_add32"
        yield f"{function}(v, {write['at']}{' + 4 * i' if write['indexed'] else ''}, 0);"
    if program["finds_in"] != file["path"]:
        return
    for find in program["finds"]:
        name = json.dumps(find["name"]) if find["name"] else "text"
        length = "" if program["kind"] == "executable" else f"{find['length'] or 'i'}, "
        yield f"mesh_ctx_find(ctx, {name}, {length}&i);"
    if program["views_peers"]:
        yield "mesh_ctx_peer_view(ctx, i, &peer);"
    if program["pushes"]:
        yield "mesh_ctx_push_code(ctx, i, text, 4);"
