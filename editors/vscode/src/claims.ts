/** The files that are ours although no pattern in package.json can say so. */

import { existsSync } from "node:fs";
import * as path from "node:path";

export const MANIFEST = "mesh-manifest";
export const FOLIO = "folio";
export const LANGUAGES = [MANIFEST, FOLIO];

const HEADER =
  /^\[([a-z0-9-]+-(folio|dump|dump-v\d+)|budget-observer|disegno|emit-document|expression-facts-alpha|fact-alpha|projection|remarks|remarks-corpus|repro|s1|sfc-summary|vir)\]$/;

/** `start` gives the first few lines of the file's text. */
export function languageOf(file: string, start: () => string): string | undefined {
  const { dir, base, ext } = path.parse(file);
  if (ext === ".dump") {
    const [firstLine = ""] = start().trimStart().split("\n", 1);
    return HEADER.test(firstLine.trimEnd()) ? FOLIO : undefined;
  }
  const isVariant =
    ext === ".toml" &&
    path.basename(dir) === "variants" &&
    existsSync(path.join(dir, "..", "program.toml"));
  return base === "program.toml" || isVariant ? MANIFEST : undefined;
}
