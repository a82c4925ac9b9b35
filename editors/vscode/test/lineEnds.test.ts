import assert from "node:assert/strict";
import { test } from "node:test";
import { isMixed, loadsAsCrlf, withLf, withLineEndsOf } from "../src/lineEnds";

const REPRO = "[repro]\nreason=a\n\n[repro.artifact]\n<p>\r\n\r\n</p>\r\n";
const unified = (text: string, end: string) => text.replace(/\r\n|\r|\n/g, end);

void test("only a text that would lose line ends is mixed", () => {
  assert.deepEqual([REPRO, "a\rb", "a\nb\n", "a\r\nb\r\n", ""].map(isMixed), [
    true,
    true,
    false,
    false,
    false,
  ]);
  assert.deepEqual(["a\r\nb\n", "a\r\nb\r\nc\n"].map(loadsAsCrlf), [false, true]);
});

void test("a save with no edit gives the same bytes", () => {
  for (const text of [REPRO, "a\rb\r\r\nc\nd"]) {
    for (const end of ["\n", "\r\n"]) assert.equal(withLineEndsOf(text, unified(text, end)), text);
  }
});

void test("edits far apart leave the lines between them alone", () => {
  const edits = [
    REPRO.replace("[repro]\n", "[repro]\nnew=1\n").replace("</p>", "</b>"),
    REPRO.replace("reason=a\n", "") + "<hr>\r\n",
    REPRO.replace("[repro.artifact]\n<p>", "[Repro.artifact]\n<b>"),
    "\n" + REPRO.trimEnd(),
    "",
  ];
  for (const edited of edits) assert.equal(withLineEndsOf(REPRO, unified(edited, "\r\n")), edited);
});

void test("LF stops at the section that is kept byte for byte", () => {
  assert.equal(withLf(unified(REPRO, "\r\n")), REPRO);
  assert.equal(withLf("a\r\nb\n"), "a\nb\n");
});
