import assert from "node:assert/strict";
import { test } from "node:test";
import { languageOf, needsServer } from "../src/claims";
import { folderWith } from "./folder";

void test("a variant is a manifest only beside a program.toml", (context) => {
  const folder = folderWith(context, { "tick/program.toml": "" });
  const language = (file: string) => languageOf(`${folder}/${file}`, () => "");
  assert.equal(language("tick/program.toml"), "mesh-manifest");
  assert.equal(language("tick/variants/fast.toml"), "mesh-manifest");
  assert.equal(language("tick/variants/notes.txt"), undefined);
  assert.equal(language("tick/Cargo.toml"), undefined);
  assert.equal(language("theme/variants/dark.toml"), undefined);
});

void test("a dump is a page only by its header", () => {
  const language = (text: string) => languageOf("/backup.dump", () => text);
  assert.equal(language("[fusion-plan-folio]\nstage=s2\n"), "folio");
  assert.equal(language("\r\n[remarks]\r\n"), "folio");
  assert.equal(language("[mysqld]\n"), undefined);
  assert.equal(language("-- a database\n[remarks]\n"), undefined);
  assert.equal(language(""), undefined);
});

void test("only a snapshot that holds a page starts the server", () => {
  const needs = (text: string) => needsServer("/a.snap.new", () => text);
  assert.equal(needs("---\nsource: a.rs\n---\n[remarks]\n"), true);
  assert.equal(needs("---\r\nsource: a.rs\r\n---\r\n[remarks]\r\n"), true);
  assert.equal(needs("---\nsource: a.rs\n---\n[1, 2]\n"), false);
  assert.equal(needs("// Jest Snapshot v1\n[remarks]\n"), false);
  assert.equal(
    languageOf("/a.snap", () => "---\na: b\n---\n[remarks]\n"),
    undefined,
  );
});
