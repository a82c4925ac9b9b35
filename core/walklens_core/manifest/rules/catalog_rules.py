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
    "The build finds the name with a pattern, not with the parser. The line has no indent, no tab "
    "and nothing after the closing quote.",
    *spoiled(_SOURCE, '"tick"', '"tick"  # the clock'),
)
NAME_DIRECTORY_MISMATCH = BOOK.error(
    "name-directory-mismatch",
    "In a source tree a program's folder is called `NAME` or `NAME-wasm`.",
    *spoiled(_SOURCE, '"tick"', '"clock"'),
)
VARIANT_NAME_MISMATCH = BOOK.error(
    "variant-name-mismatch",
    "A variant's file is called `NAME.toml`.",
    *spoiled(_VARIANT, '"tick-w"', '"tick-cpu"'),
)
DUPLICATE_NAME = BOOK.error(
    "duplicate-name",
    "Only one program of a name can be loaded. In a source tree a variant would overwrite its "
    "namesake. In a built catalog namesakes stage an upgrade, and clash only if both autostart.",
    _VARIANT + _program("tick-w") + _PACKAGE.replace("tick", "tick-w"),
    _VARIANT,
)
IMAGE_MISSING = BOOK.error(
    "image-missing",
    "In a built catalog a program needs the image of at least one of its backends beside it. "
    "Images are named after the `name` key, not after the folder.",
    *spoiled(_program("tick") + "--- tick/tick.ptx\n.version 8.0\n", "tick.ptx", "clock.ptx"),
)
VARIANT_BACKEND_MISSING = BOOK.error(
    "variant-backend-missing",
    "A variant runs copies of its parent's images, so it can use only those that the parent has.",
    *spoiled(_VARIANT, WASM, NATIVE),
)
FEED_NO_INBOX = BOOK.error(
    "feed-no-inbox",
    "meshd refuses a producer whose consumer has no inbox. In the other order of loading, the "
    "pipe silently never connects.",
    *spoiled(_PIPE, INBOX, ""),
)
FEED_TYPE_MISMATCH = BOOK.error(
    "feed-type-mismatch",
    "Both ends of a pipe name the same record type, or the one that loads second is refused.",
    *spoiled(_PIPE, ":sample", ":event"),
)
LOCKSTEP_MULTIPLE = BOOK.error(
    "lockstep-multiple",
    "A machine runs one lockstep program, so two that autostart stop meshd from starting.",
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
    "The build chooses images by matching the raw `backends` line. An indent, a tab, a comma after "
    "`native` or a quoted backend in a comment makes it build the wrong ones.",
    *spoiled(_program("tick", NATIVE) + _PACKAGE.replace("ptx", "executable"), '"]', '",]'),
)
UNKNOWN_PROGRAM = BOOK.hint(
    "unknown-program",
    "mesh waits silently for a program that is not loaded, so a mistyped name is never refused. "
    "A name that is one letter off a known one gets a warning; any other may live elsewhere.",
    *spoiled(_PIPE, "sink:", "archive:"),
)
COLOCATE_CYCLE = BOOK.warning(
    "colocate-cycle",
    "Programs that follow each other in a circle have none that decides where they run.",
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
