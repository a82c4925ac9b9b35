/** Which files are ours, and in which we are a guest of the extension that owns them. */

import { existsSync } from "node:fs";
import * as path from "node:path";
import pages from "./pages.json";

export const MANIFEST = "mesh-manifest";
export const FOLIO = "folio";
export const LANGUAGES = [MANIFEST, FOLIO];

/** Files that keep their language, formatter and completion. The server only comments on them. */
export const GUEST_PATTERNS = ["**/*.snap", "**/*.snap.new", "**/*.vue"];

/** Gives the first few lines of a file's text. It is called only if the path does not decide. */
export type Start = () => string;

/** A page that vize may add later, or a mistyped one, still looks like this. */
const LIKE_A_HEADER = /^[a-z0-9-]+-(folio|dump|dump-v\d+)$/;
const VIZE_DUMP_NAME = /^\d{3}-[ls]\d\..+\.dump$/;
const FEED_NAMES = ["product-stage-feed.json", "stages.json"];
const FRONT_MATTER = /^\ufeff?---\r?\n.*?\n---\r?\n/s;

function startsWithHeader(text: string): boolean {
  const name = /^\s*\[(.*?)\]/.exec(text)?.[1] ?? "";
  return pages.headers.includes(name) || LIKE_A_HEADER.test(name);
}

export function languageOf(file: string, start: Start): string | undefined {
  const { dir, base, ext } = path.parse(file);
  if (ext === ".folio" || VIZE_DUMP_NAME.test(base)) return FOLIO;
  if (ext === ".dump") return startsWithHeader(start()) ? FOLIO : undefined;
  const isVariant =
    ext === ".toml" &&
    path.basename(dir) === "variants" &&
    existsSync(path.join(dir, "..", "program.toml"));
  return base === "program.toml" || isVariant ? MANIFEST : undefined;
}

export function isComponent(file: string): boolean {
  return file.endsWith(".vue");
}

/** Whether a file is reason enough to start the server. Most snapshots are not. */
export function needsServer(file: string, start: Start): boolean {
  // A run that fell back to the older compiler has a feed, and no dumps.
  if (FEED_NAMES.includes(path.basename(file))) return start().includes('"vize-');
  if (/\.snap(\.new)?$/.test(file)) {
    const text = start();
    return FRONT_MATTER.test(text) && startsWithHeader(text.replace(FRONT_MATTER, ""));
  }
  return path.basename(file) === "walklens.toml" || languageOf(file, start) !== undefined;
}
