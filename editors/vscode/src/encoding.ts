/**
 * Looks after the bytes that VS Code hides: line ends and the byte order mark.
 *
 * An extension cannot choose what a save writes, so the file is mended just after it.
 */

import { readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import {
  commands,
  Disposable,
  EndOfLine,
  type TextDocument,
  TextEdit,
  Uri,
  window,
  workspace,
  WorkspaceEdit,
} from "vscode";
import { LANGUAGES } from "./claims";
import { isMixed, loadsAsCrlf, withLf, withLineEndsOf } from "./lineEnds";
import { DROP_BOM, type FileArgument, USE_LF, type UseLfArgument } from "./protocol";

/** One character for each byte, so that no byte changes unless we change it. */
const BYTES = "latin1";
const BOM = "\xef\xbb\xbf";

/** The file as it last was on disk with mixed line ends. */
const mixedOnDisk = new WeakMap<TextDocument, string>();
/** What our last save left. If that has only one kind, an undo must still get both back. */
const lastWritten = new WeakMap<TextDocument, string>();
/** The line end that a document had when it was opened or last saved. */
const savedLineEnd = new WeakMap<TextDocument, EndOfLine>();
const wantsLf = new WeakSet<TextDocument>();
const wantsNoBom = new WeakSet<TextDocument>();

/** Call this before the client starts, so that the server hears of a save after the mending. */
export function keepHiddenBytes(): Disposable {
  const onOpen = (document: TextDocument) => {
    savedLineEnd.set(document, document.eol);
    lookAtDisk(document);
  };
  workspace.textDocuments.forEach(onOpen);
  return Disposable.from(
    workspace.onDidOpenTextDocument(onOpen),
    // A reload. "Save without Formatting" would not tell us before it overwrites the file.
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (!document.isDirty && contentChanges.length > 0) lookAtDisk(document);
    }),
    workspace.onWillSaveTextDocument(({ document }) => {
      lookAtDisk(document);
    }),
    workspace.onDidSaveTextDocument(async (document) => {
      try {
        await mendSavedFile(document);
      } catch (error) {
        const problem = `The line ends or byte order mark of ${document.fileName} may be wrong`;
        void window.showErrorMessage(`${problem}: ${String(error)}`);
      }
    }),
    commands.registerCommand(USE_LF, useLf),
    commands.registerCommand(DROP_BOM, dropBom),
  );
}

function lookAtDisk(document: TextDocument): void {
  const { uri, languageId, encoding, fileName } = document;
  if (uri.scheme !== "file" || !LANGUAGES.includes(languageId) || !encoding.startsWith("utf8")) {
    mixedOnDisk.delete(document);
    return;
  }
  try {
    const bytes = readFileSync(fileName, BYTES);
    if (isMixed(bytes)) mixedOnDisk.set(document, bytes);
    else if (bytes !== lastWritten.get(document)) mixedOnDisk.delete(document);
  } catch {
    // A file that was deleted under its tab gets its line ends back with the next save.
  }
}

async function mendSavedFile(document: TextDocument): Promise<void> {
  const original = mixedOnDisk.get(document);
  const needsLf = wantsLf.delete(document);
  const needsNoBom = wantsNoBom.delete(document);
  const keepsLineEnds = original !== undefined && !userChoseLineEnd(document, original);
  savedLineEnd.set(document, document.eol);
  if (original === undefined && !needsNoBom) return;

  const saved = readFileSync(document.fileName, BYTES);
  const restored = original === undefined ? saved : withLineEndsOf(original, saved);
  let bytes = keepsLineEnds ? restored : saved;
  if (needsLf) bytes = withLf(bytes);
  if (needsNoBom && bytes.startsWith(BOM)) bytes = bytes.slice(BOM.length);
  if (bytes !== saved) {
    // With a later time, VS Code would take its next save for a conflict.
    const { atime, mtime } = statSync(document.fileName);
    writeFileSync(document.fileName, bytes, BYTES);
    utimesSync(document.fileName, atime, mtime);
  }
  if (bytes === restored) lastWritten.set(document, bytes);
  else lastWritten.delete(document);
  lookAtDisk(document);
  // Otherwise the next save would put the mark back.
  if (needsNoBom) await workspace.openTextDocument(document.uri, { encoding: "utf8" });
}

/** "Change End of Line Sequence" asks for one kind throughout. A reload may change the kind too. */
function userChoseLineEnd(document: TextDocument, original: string): boolean {
  const whenLoaded = loadsAsCrlf(original) ? EndOfLine.CRLF : EndOfLine.LF;
  return document.eol !== whenLoaded && document.eol !== savedLineEnd.get(document);
}

async function useLf(argument: UseLfArgument): Promise<void> {
  const document = await workspace.openTextDocument(Uri.parse(argument.uri));
  if (mixedOnDisk.has(document)) {
    wantsLf.add(document);
  } else {
    const edit = new WorkspaceEdit();
    edit.set(document.uri, [TextEdit.setEndOfLine(EndOfLine.LF)]);
    await workspace.applyEdit(edit);
  }
  if (argument.dropBom) wantsNoBom.add(document);
  if (wantsLf.has(document) || wantsNoBom.has(document)) await save(document);
}

async function dropBom({ uri }: FileArgument): Promise<void> {
  const document = await workspace.openTextDocument(Uri.parse(uri));
  wantsNoBom.add(document);
  await save(document);
}

/** During a fix on save this does nothing, and the save under way does the mending. */
async function save(document: TextDocument): Promise<void> {
  if (document.isDirty) {
    await document.save();
  } else {
    // Only the command writes a file that has no edits.
    await window.showTextDocument(document);
    await commands.executeCommand("workbench.action.files.save");
  }
}
