"""What loading or building refuses, and what looks wrong, given the files around a manifest."""

from walklens_core.manifest.rules.cases import HEAD, INBOX, LOCKSTEP, NATIVE, WASM, spoiled
from walklens_core.text.findings import RuleBook

BOOK = RuleBook("manifest", across_files=True)


def _program(name: str, keys: str = "", path: str = "") -> str:
    return f"--- {path or name + '/program.toml'}\n{HEAD.replace('tick', name)}{keys}"


_STARTS = "autostart = true\n"
_PACKAGE = '--- tick/sexc.json\n{"name": "@me/tick", "kind": "ptx"}\n'
_SOURCE = _program("tick") + _PACKAGE
_WASM_SOURCE = _program("tick", WASM) + _PACKAGE.replace("ptx", "wasm")
_VARIANT = _program("tick-w", WASM, "tick/variants/tick-w.toml") + _WASM_SOURCE
_FEEDS = 'feeds = ["sink:sample"]\n'
_PIPE = _program("tick", _FEEDS) + _program("sink", INBOX)
_FOLLOWS = 'colocate_with = "sink"\n'
_HALF_HEAP = _STARTS + "view_bytes = 0x380000\n"
_FULL_HOUSE = "".join([_program(f"p{n}", _STARTS) for n in range(32)])

NAME_LINE_UNREADABLE = BOOK.error(
    "name-line-unreadable",
    "mesh's build finds the name with a text pattern, not with the parser. So the `name` line "
    "must have no indent, no tab and nothing after the closing quote.",
    *spoiled(_SOURCE, '"tick"', '"tick"  # the clock'),
)
NAME_DIRECTORY_MISMATCH = BOOK.error(
    "name-directory-mismatch",
    "In a source tree, the folder of the program `NAME` must be called `NAME` or `NAME-wasm`.",
    *spoiled(_SOURCE, '"tick"', '"clock"'),
)
VARIANT_NAME_MISMATCH = BOOK.error(
    "variant-name-mismatch",
    "The file of the variant `NAME` must be called `NAME.toml`.",
    *spoiled(_VARIANT, '"tick-w"', '"tick-cpu"'),
)
DUPLICATE_NAME = BOOK.error(
    "duplicate-name",
    "meshd can load only one program of each name. In a source tree, a variant would overwrite "
    "the program that has its name. A built catalog may hold two versions of a program, ready "
    "for an upgrade, and they clash only if both autostart.",
    _VARIANT + _program("tick-w") + _PACKAGE.replace("tick", "tick-w"),
    _VARIANT,
)
IMAGE_MISSING = BOOK.error(
    "image-missing",
    "In a built catalog, a program's folder must hold the compiled image for at least one of "
    "its backends. Images are named after the `name` key, not after the folder.",
    *spoiled(_program("tick") + "--- tick/tick.ptx\n.version 8.0\n", "tick.ptx", "clock.ptx"),
)
VARIANT_BACKEND_MISSING = BOOK.error(
    "variant-backend-missing",
    "A variant runs copies of its parent's images, so it can use only the backends that its "
    "parent has.",
    *spoiled(_VARIANT, WASM, NATIVE),
)
FEED_NO_INBOX = BOOK.error(
    "feed-no-inbox",
    "A program can feed only one that has an inbox. If the consumer is loaded first, meshd "
    "refuses the producer. If the producer is loaded first, the pipe silently never connects.",
    *spoiled(_PIPE, INBOX, ""),
)
FEED_TYPE_MISMATCH = BOOK.error(
    "feed-type-mismatch",
    "Both ends of a pipe must name the same record type. Otherwise meshd refuses the one that "
    "is loaded second.",
    *spoiled(_PIPE, ":sample", ":event"),
)
LOCKSTEP_MULTIPLE = BOOK.error(
    "lockstep-multiple",
    "A machine can run only one lockstep program. If two of them autostart, meshd does not start.",
    *spoiled(
        _program("tick", LOCKSTEP + "autostart = false\n") + _program("ring", LOCKSTEP + _STARTS),
        "false",
        "true",
    ),
)
VIEW_HEAP_FULL = BOOK.error(
    "view-heap-full",
    "The views of all programs that autostart must fit in the heap's 1792 pages of 4 KiB.",
    *spoiled(_program("tick", _HALF_HEAP) + _program("sink", _HALF_HEAP), "0x380000", "0x400000"),
)
TOO_MANY_PROGRAMS = BOOK.error(
    "too-many-programs",
    "meshd holds 32 programs, so no more than that can autostart.",
    *spoiled(_program("tick", "autostart = false\n") + _FULL_HOUSE, "false", "true"),
)
BACKENDS_LINE_UNREADABLE = BOOK.warning(
    "backends-line-unreadable",
    "mesh's build chooses which images to make by matching the text of the `backends` line. An "
    "indent, a tab, a comma after `native` or a quoted backend in a comment makes it build the "
    "wrong ones.",
    *spoiled(_program("tick", NATIVE) + _PACKAGE.replace("ptx", "executable"), '"]', '",]'),
)
UNKNOWN_PROGRAM = BOOK.hint(
    "unknown-program",
    "mesh waits silently for a program that is not loaded, so it never refuses a mistyped "
    "name. A name that is one letter off a known one gets a warning. Any other gets a hint, "
    "since that program may be in another catalog.",
    *spoiled(_PIPE, "sink:", "archive:"),
)
COLOCATE_CYCLE = BOOK.warning(
    "colocate-cycle",
    "If programs follow each other in a circle with `colocate_with`, none of them decides "
    "where they run.",
    _program("tick", _FOLLOWS) + _program("sink", 'colocate_with = "tick"\n'),
    _program("tick", _FOLLOWS) + _program("sink"),
)
COLOCATE_INCOMPATIBLE = BOOK.warning(
    "colocate-incompatible",
    "No member suits both programs: they need different architectures, or different GPUs.",
    *spoiled(
        _program("tick", _FOLLOWS + 'backends = ["cuda"]\n') + _program("sink"), "cuda", "metal"
    ),
)
PIPE_NOT_COLOCATED = BOOK.warning(
    "pipe-not-colocated",
    "A pipe stays on one machine. If the consumer runs on only some members, the producer has to "
    "follow it there.",
    *spoiled(
        _program("tick", _FEEDS + _FOLLOWS) + _program("sink", INBOX + "replicas = 1\n"),
        _FOLLOWS,
        "",
    ),
)
