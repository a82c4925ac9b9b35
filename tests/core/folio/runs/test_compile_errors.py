import random

from walklens_core.folio.runs.compile_errors import CompileError, compile_errors
from walklens_core.text.source import Source

FILE = '\ufeff<script setup>\r\n</script>\r\n<template>\r\n é😀 <b v-else :a="1 +"/></template>'
ERROR = (
    'CompilerError {{ code: X, message: "{}", loc: Some(SourceLocation {{ start: Position '
    "{{ offset: {}, line: 2, column: 1 }}, end: Position {{ offset: {}, line: 2, column: 2 }}, "
    'source: "" }}) }}'
)
ERRORS = ERROR.format("no v-if", 13, 19), ERROR.format('Expected \\"x\\"', 24, 27)
COMPLAINT = f"dump: A.vue: Template compilation errors: [{', '.join(ERRORS)}]\n"


def marked(error, file=FILE):
    return Source.of(file).text_at(error.place_in(file.encode()))


def test_each_error_is_at_its_text():
    found = [(each.message, marked(each)) for each in compile_errors(COMPLAINT, "A.vue")]
    assert found == [("no v-if", "v-else"), ('Expected "x"', "1 +")]


def test_an_error_with_no_place_in_the_file_is_at_the_template_tag():
    pug = FILE.replace("<template>", '<template lang="pug">')
    assert marked(CompileError("", (13, 19)), pug) == "<template"
    assert marked(CompileError("", (13, 999))) == marked(CompileError("")) == "<template"


def test_an_error_about_a_whole_block_is_at_its_tag_in_plain_words():
    complaint = "dump: A.vue: native SFC block boundary is uncertain: {} at byte {}\n".format
    (script,) = compile_errors(complaint("MissingCloseTag", 3), "A.vue")
    assert marked(script) == "<script" and "no end tag" in script.message
    start = FILE.encode().index(b"<template")
    (template,) = compile_errors(complaint("UncertainInterpolation", start), "A.vue")
    assert template.bytes_in(FILE.encode()) == (start, start + 9) and "{{" in template.message


def test_other_text_is_one_line_that_cannot_steer_a_terminal():
    (error,) = compile_errors("dump: A.vue: does not parse\n  \x1b[31mhere\n", "A.vue")
    assert error == CompileError("does not parse \\u{1b}[31mhere")


def test_a_damaged_complaint_still_gives_an_error_inside_the_file():
    rng = random.Random(2)
    for _ in range(300):
        at = rng.randrange(len(COMPLAINT))
        text = COMPLAINT[:at] + rng.choice(['"', "\\", "9", ""]) + COMPLAINT[at + 1 :]
        errors = compile_errors(text, "A.vue")
        assert errors and all(marked(each) in FILE for each in errors)
