/** Putting back the line ends that VS Code makes all alike when it loads a file. */

import { diffArrays } from "diff";
import pages from "./pages.json";

const LINE_END = /\r\n|\r|\n/g;
const DIFF_MILLISECONDS = 1000;

/** Whether a text holds line ends that an editor with one kind for the whole file would lose. */
export function isMixed(text: string): boolean {
  return /\r(?!\n)/.test(text) || (text.includes("\r\n") && /(?<!\r)\n/.test(text));
}

/** The kind that VS Code chooses for a file: CRLF where more than half of the ends hold a CR. */
export function loadsAsCrlf(text: string): boolean {
  const ends = text.match(LINE_END) ?? [];
  return ends.filter((end) => end !== "\n").length > ends.length / 2;
}

/** `edited`, with each line's end as in `original`. A new line ends like the one before it. */
export function withLineEndsOf(original: string, edited: string): string {
  const oldLines = original.split(LINE_END);
  const oldEnds = original.match(LINE_END) ?? [];
  const lines = edited.split(LINE_END);
  const changes = diffArrays(oldLines, lines, { timeout: DIFF_MILLISECONDS }) ?? [
    { added: false, removed: true, count: oldLines.length },
    { added: true, removed: false, count: lines.length },
  ];
  const ends: string[] = [];
  let oldLine = 0;
  let replacedEnds: string[] = [];
  for (const { added, removed, count } of changes) {
    const own = added ? replacedEnds : oldEnds.slice(oldLine, oldLine + count);
    if (!added) oldLine += count;
    replacedEnds = removed ? own : [];
    if (removed) continue;
    for (let n = 0; n < count; n++) ends.push(own[n] ?? ends.at(-1) ?? oldEnds[0] ?? "\n");
  }
  ends[lines.length - 1] = "";
  return lines.map((line, n) => line + (ends[n] ?? "")).join("");
}

/** `text` with LF line ends, up to the section that a page keeps byte for byte. */
export function withLf(text: string): string {
  const lines = text.split("\n");
  const last = lines.findIndex((line) => pages.verbatim.includes(line.replace(/\r+$/, "")));
  return lines
    .map((line, n) => (last < 0 || n <= last ? line.replace(/\r+$/, "") : line))
    .join("\n");
}
