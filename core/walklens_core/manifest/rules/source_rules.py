"""Where a manifest in a source tree disagrees with its C, its package or its parent."""

from walklens_core.manifest.rules.cases import HEAD, NATIVE, VIEW, WASM, spoiled
from walklens_core.text.findings import RuleBook

BOOK = RuleBook("manifest", across_files=True)


def _package(folder: str = "tick", kind: str = "ptx") -> str:
    return f'--- {folder}/sexc.json\n{{"name": "@me/{folder}", "kind": "{kind}"}}\n'


def _program(keys: str, kind: str = "ptx") -> str:
    return f"--- tick/program.toml\n{HEAD}{keys}{_package('tick', kind)}"


def _with_c(keys: str, defines: str = "", calls: str = "") -> str:
    """A program that counts its runs at 0x4, and whatever else is given."""
    program = _program(f"{VIEW}{keys}fields = [{_RUNS}]\n")
    return (
        f"{program}--- tick/src/tick.c\n"
        f"#define TICK_V_RUNS 0x4u\n{defines}void step(const mesh_ctx *ctx) {{\n"
        f"    mesh_ctx_set_u32(ctx, TICK_V_RUNS, 1);\n{calls}}}\n"
    )


def _with_variant(keys: str) -> str:
    variant = f"--- tick/variants/tick-b.toml\n{HEAD.replace('tick', 'tick-b')}{VIEW}{keys}"
    return variant + _program(VIEW + keys)


_RUNS = '"runs:u32:0x4"'
_READER = _with_c(
    'reads = ["cam"]\n',
    calls='    if (mesh_ctx_find(ctx, "cam", 3, &slot)) mesh_ctx_peer_view(ctx, slot, &peer);\n',
)
_TWINS = _program('backends = ["cuda", "wasm"]\n') + _package("tick-wasm", "wasm")
_ON_LINUX = "# build-os: Linux\n"

FIELD_SOURCE_MISMATCH = BOOK.warning(
    "field-source-mismatch",
    "The manifest and the program's C put a field at different offsets, so monitors show the "
    "wrong bytes. Nothing in mesh compares the two.",
    *spoiled(_with_c(""), _RUNS, '"runs:u32:0x8"'),
)
FIELD_SOURCE_TYPE = BOOK.warning(
    "field-source-type",
    "The manifest and the program's C disagree on whether a field is a float or an integer, so "
    "monitors show nonsense.",
    *spoiled(_with_c(""), _RUNS, '"runs:f32:0x4"'),
)
REGION_SOURCE_MISMATCH = BOOK.warning(
    "region-source-mismatch",
    "A region's offset or size differs from the constant that the program is compiled with, so "
    "meshd and the program use different bytes.",
    *spoiled(_with_c("input = 64\n", "#define TICK_INPUT_BYTES 64u\n"), "= 64", "= 32"),
)
COUNTER_SOURCE_MISMATCH = BOOK.warning(
    "counter-source-mismatch",
    "The labels in `counters` go to the counters in order. The program's C uses another "
    "position for this one, so its count appears under the wrong label.",
    *spoiled(
        _with_c('counters = ["", "late"]\n', "#define TICK_C_LATE 1u\n"), '"", "late"', '"late"'
    ),
)
SIZE_BELOW_SOURCE = BOOK.warning(
    "size-below-source",
    "`view_bytes` or `snap_bytes` is smaller than the program's C says that it is.",
    *spoiled(_with_c("", "#define TICK_VIEW_BYTES 0x1000u\n"), "= 0x1000", "= 0x800"),
)
REGION_COVERS_SOURCE = BOOK.warning(
    "region-covers-source",
    "meshd fills this region, and the program keeps something else in the same bytes.",
    *spoiled(_with_c('input = "0x100:64"\n'), "0x100:64", "0x0:64"),
)
OFFSET_NOT_IN_SOURCE = BOOK.hint(
    "offset-not-in-source",
    "The program's C has no constant for this offset, and no write to it. The offset may be a "
    "mistake, or the code may work it out as it runs.",
    *spoiled(_with_c(""), _RUNS, _RUNS + ', "late:u32:0x40"'),
)
LAYOUT_COMMENT_INVALID = BOOK.warning(
    "layout-comment-invalid",
    "A manifest may have one layout comment: `# walklens: layout[PREFIX]`, `layout[PREFIX, "
    "PATH]` or `layout[none]`. The prefix must end in `_`, and some constant of the program "
    "must start with it.",
    *spoiled(_with_c("# walklens: layout[TICK_V_]\n"), "[TICK_V_]", "[CLOCK_V_]"),
)
FIND_UNDECLARED = BOOK.warning(
    "find-undeclared",
    "The program's C looks up another program by name, but the manifest lists it in neither "
    "`reads` nor `feeds`. Reading its view or pushing to it then faults.",
    *spoiled(_READER, 'reads = ["cam"]\n', ""),
)
FIND_LENGTH = BOOK.warning(
    "find-length",
    "The length that is passed to `mesh_ctx_find` differs from the length of the name. The "
    "call then finds nothing, or the wrong program.",
    *spoiled(_READER, '"cam", 3', '"cam", 4'),
)
DECLARED_NEVER_FOUND = BOOK.hint(
    "declared-never-found",
    "The manifest lists this program, but the C never looks it up, although it looks up others "
    "by name.",
    *spoiled(_READER, '["cam"]', '["cam", "mic"]'),
)
PACKAGE_UNNAMED = BOOK.error(
    "package-unnamed",
    "The build needs a `name` in the `sexc.json` beside the manifest.",
    *spoiled(_program(""), '"name": "@me/tick", ', ""),
)
PACKAGE_KIND_MISSING = BOOK.error(
    "package-kind-missing",
    "Each backend is built from a package of its own `kind`: `ptx` for a GPU, `wasm` for wasm "
    "and `executable` for native. The package may be in the folder `NAME` or in `NAME-wasm`.",
    *spoiled(_program(NATIVE, "executable"), "executable", "ptx"),
)
WASM_TWIN_SKIPPED = BOOK.hint(
    "wasm-twin-skipped",
    "The build skips a `NAME-wasm` folder unless it has both `sexc.json` and `program.toml`. "
    "It then lacks the wasm package and fails, unless `MESH_SKIP_WASM=1` is set.",
    _TWINS,
    f"{_TWINS}--- tick-wasm/program.toml\n{HEAD}{WASM}",
)
BUILD_OS_UNKNOWN = BOOK.warning(
    "build-os-unknown",
    "All that follows `# build-os:` on its line must be `Linux` or `Darwin`. With any other "
    "text, the build reports success on every system but never makes the binary.",
    *spoiled(_program(NATIVE + _ON_LINUX, "executable"), "Linux", "linux"),
)
BUILD_OS_IGNORED = BOOK.hint(
    "build-os-ignored",
    "The build reads `# build-os:` only in the `program.toml` of a native program.",
    _program(_ON_LINUX),
    _program(""),
)
PACKAGE_FILE_MISSING = BOOK.warning(
    "package-file-missing",
    "In a source tree the build skips a folder that has no `sexc.json`, without a word.",
    f"--- cam/program.toml\n{HEAD.replace('tick', 'cam')}{_program('')}",
    f"--- cam/program.toml\n{HEAD.replace('tick', 'cam')}{_package('cam')}{_program('')}",
)
VARIANT_LAYOUT_DRIFT = BOOK.warning(
    "variant-layout-drift",
    "A variant runs its parent's images, so the offsets and sizes that are compiled into them "
    "must be the same in both manifests.",
    *spoiled(_with_variant(f"fields = [{_RUNS}]\n"), "0x4", "0x8"),
)
VARIANT_VIEW_ABI = BOOK.hint(
    "variant-view-abi",
    "A variant has its parent's layout, so its `view_abi` must be raised together with the "
    "parent's. Otherwise an upgrade of the variant runs new code on old bytes.",
    *spoiled(_with_variant("view_abi = 2\n"), "view_abi = 2\n", ""),
)
