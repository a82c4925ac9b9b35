"""Constants have the value that a compiler gives them, or none."""

import random

import pytest

from walklens_core.manifest.sources.c.constants import Constants
from walklens_core.manifest.sources.c.file import CFile


def read(text):
    return CFile("/a.h", text if isinstance(text, bytes) else text.encode())


def value(text, name="X"):
    return Constants([read(text)]).value(name)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("0x1Cu", 28),
        ("0X10UL", 16),
        ("010", 8),
        ("0b101", 5),
        ("0", 0),
        ("12ull", 12),
        ("UINT64_C(7)", 7),
        ("(2 + 3 * 4)", 14),
        ("(1 << 2 + 1)", 8),
        ("(20 - 8 - 4)", 8),
        ("(-7 / 2)", -3),
        ("(-7 % 4)", -3),
        ("(6 | 1 ^ 3 & 2)", 7),
        ("((70u + 15u) & ~15u)", 80),
        ("((uint32_t)(16 * 4))", 64),
        ("((unsigned long)3 * 4)", 12),
        ("(uint8_t)0x1ff", 255),
        ("(int8_t)0xff", -1),
        ("(uint32_t)-1", 2**32 - 1),
        ("((0u - 8) / 2)", 2**31 - 4),
        ("(-2u + 8ull)", 2**32 + 6),
        ("(1ull << 40 >> 38)", 4),
        ("(3 * sizeof(uint64_t))", 24),
        ("(4 + \\\n  8)", 12),
        ("(4 /* one\n two */ + 8) // more", 12),
    ],
)
def test_an_expression_has_the_value_that_c_gives_it(body, expected):
    assert value(f"#define X {body}\n") == expected


@pytest.mark.parametrize(
    "body",
    [
        *("", "1.5f", '"12"', "'a'", "09", "1e3", "4 4", "(4", "4)", "4 +", "(1 ? 2 : 3)", "1 < 2"),
        *("UNKNOWN", "X + 1", "(4 / 0)", "(1 << 32)", "(1 << -1)", "0x7fffffff + 1", "1 && 1"),
        *("sizeof(struct pose)", "offsetof(pose, y)", "WORD(3)", "(float)3"),
        pytest.param("(" * 200 + "1" + ")" * 200, id="deep"),
        pytest.param("1" + " + 1" * 1000, id="long"),
    ],
)
def test_anything_else_has_no_value(body):
    assert value(f"#define WORD(n) (4 * (n))\n#define X {body}\n") is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#define X (A + 4)\n#define A 8", 12),
        ("#define A 4 + 4\n#define X (A * 2)", 12),
        ("#define A -4\n#define X (8 - A)", 12),
        ("  #  define\tX\t4", 4),
        ("/* a */ #define X 4", 4),
        ("#define X(a) 4", None),
        ("#define X A\n#define A B\n#define B X", None),
        ("#define X 4\n#define X 0x4u", 4),
        ("#define X 4\n#undef X\n#define X 8", None),
        ("#ifdef BIG\n#define X 8\n#else\n#define X 4\n#endif", None),
        ("#ifdef BIG\n#define X sizeof(big)\n#else\n#define X 4\n#endif", None),
        ("#ifndef X\n#define X 4\n#endif", 4),
        ("#if 0\n#define X 8\n#else\n#define X 4\n#endif", 4),
        ("#if 1\n#define X 4\n#elif B\n#define X 6\n#else\n#define X 8\n#endif", 4),
        ("#if 0 /* old */\n#if A\n#else\n#define X 8\n#endif\n#endif\n#define X 4", 4),
        ("#define X 4\n#if 0\n#define X 8", 4),
        ("#if 0 || B\n#define X 4\n#endif", 4),
        ("#endif\n#else\n#define X 4", 4),
        ("/*\n#define X 8\n*/\n#define X 4", 4),
        ("// old: \\\n#define X 8\n#define X 4", 4),
        ('char *s = "/*";\n#define X 4\nchar *t = "*/";', 4),
        ('char *s = "\\\n#define X 8";\nchar q = \'"\';\n#define X 4 /* " */', 4),
        ("#error don't\n#define X 4", 4),
        ("#define X 4\n/* never closed\n#define X 8", 4),
        ("enum { A, B, X };", 2),
        ("typedef enum e : uint32_t { A = 0x10, /* a, b */ B = A + 4, X, } e;", 0x15),
        ("enum { A = 4 + 4 };\n#define X (A * 2)", 16),
        ("enum { A = f(1, 2), X };", None),
        ("enum { A,\n#ifdef B\n B,\n#endif\n X };", None),
        ("enum { A,\n#ifdef B\n B,\n#endif\n X = 9 };", 9),
        ("enum mode get(void) { X = 4; }", None),
        ("struct my_enum { X };", None),
    ],
)
def test_only_what_a_compiler_would_see_counts(text, expected):
    assert value(text) == expected


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("latin-1"),
        lambda text: text.replace("\n", "\r\n").encode(),
    ],
)
def test_a_header_reads_the_same_however_it_was_saved(saved):
    file = read(saved("#define A 4 /* µs */\n#define X (A + \\\n  4) // u32 late\n"))
    assert Constants([file]).value("X") == 8
    assert file.by_name["A"].location.span == (0, 8, 0, 9)
    assert file.by_name["X"].location.span == (1, 8, 1, 9)
    assert file.by_name["X"].comment == "u32 late"


def test_a_comment_above_counts_only_if_it_stands_alone_and_touches():
    file = read(
        "/* Far. */\n\n#define A 1 /**< of a */\n#define B 2\n"
        "/* One\n * two. */\n// Three.\n#define C 3\n"
    )
    assert [each.comment for each in file.definitions] == ["of a", "", "One two. Three."]


def test_a_long_chain_has_a_value_and_a_doubling_one_ends():
    chain = "".join(f"#define A{n + 1} (A{n} + 4)\n" for n in range(5000))
    assert value(f"#define A0 0\n{chain}", "A5000") == 20000
    doubling = "".join(f"#define A{n + 1} A{n} + A{n}\n" for n in range(200))
    assert value(f"#define A0 1\n{doubling}", "A200") is None
    squaring = "".join(f"#define A{n + 1} (A{n} * A{n})\n" for n in range(200))
    assert value(f"#define A0 3\n{squaring}", "A200") is None


def test_any_jumble_of_c_is_read_and_every_place_is_in_it():
    pieces = [
        *("#define ", "#if 0", "#if 1", "#else", "#endif", '#include "', "enum {", "}", "X", "Y"),
        *("\n", "\n", "\r", "\\", "/*", "*/", "//", '"', "'", "(", ")", ",", "=", "+", "<<", " "),
        *("4", "0x", "mesh_ctx_find(c,", "mesh_view_set_u32(v,", "mesh_view_sub(", "é", "\0", "²"),
    ]
    chance = random.Random(17)
    for _ in range(2000):
        text = "".join(chance.choices(pieces, k=30))
        file, lines = read(text), text.split("\n")
        constants = Constants([file])
        assert len(file.text.code) == len(text)
        for definition in file.definitions:
            constants.value(definition.name)
            line, start, _, end = definition.location.span
            assert lines[line][start:end] == definition.name
            assert "\n" not in definition.comment
        for each in file.calls.lookups + file.calls.writes:
            assert each.location.span.end <= len(lines[each.location.span.line])
