/** Gives our files their language, and starts the server as soon as there is one to check. */

import { closeSync, openSync, readSync, statSync } from "node:fs";
import { Disposable, languages, Range, type TextDocument, type Uri, workspace } from "vscode";
import { isComponent, languageOf, LANGUAGES, needsServer } from "./claims";
import type { Server } from "./server";
import { chosenSettings } from "./settings";

const CANDIDATES = [
  "**/{program.toml,walklens.toml,*.folio,product-stage-feed.json,stages.json}",
  "**/*.{dump,snap,snap.new}",
];
const MOST_CANDIDATES = 5000;
const START_LINES = 100;
const START_BYTES = 4096;

export function startWhenNeeded(server: Server): Disposable {
  const onOpen = (document: TextDocument) => {
    const start = () => document.getText(new Range(0, 0, START_LINES, 0));
    const isFile = document.uri.scheme === "file";
    if (isFile) claim(document, start);
    if (
      LANGUAGES.includes(document.languageId) ||
      (isComponent(document.fileName) && chosenSettings().compileOnSave === true) ||
      (isFile && needsServer(document.fileName, start))
    )
      void server.ready();
  };
  const onFound = ({ fsPath }: Uri) => {
    if (!server.wasStarted && needsServer(fsPath, () => startOf(fsPath))) void server.ready();
  };
  const search = async () => {
    for (const pattern of CANDIDATES) {
      if (server.wasStarted) return;
      (await workspace.findFiles(pattern, "**/node_modules/**", MOST_CANDIDATES)).forEach(onFound);
    }
  };
  const watchers = CANDIDATES.map((pattern) => workspace.createFileSystemWatcher(pattern));
  workspace.textDocuments.forEach(onOpen);
  void search();
  return Disposable.from(
    ...watchers,
    ...watchers.map((watcher) => watcher.onDidCreate(onFound)),
    workspace.onDidOpenTextDocument(onOpen),
    workspace.onDidChangeWorkspaceFolders(search),
    workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("walklens.compileOnSave"))
        workspace.textDocuments.forEach(onOpen);
    }),
  );
}

/** A change of language opens a document again; one that the user chose must stay. */
const considered = new WeakSet<TextDocument>();

function claim(document: TextDocument, start: () => string): void {
  if (considered.has(document)) return;
  considered.add(document);
  if (!["plaintext", "toml"].includes(document.languageId)) return;
  const language = languageOf(document.fileName, start);
  if (language) void languages.setTextDocumentLanguage(document, language);
}

/** The first bytes of a file, or nothing if it cannot be read. A dump may be gigabytes long. */
function startOf(file: string): string {
  try {
    if (!statSync(file).isFile()) return "";
    const bytes = Buffer.alloc(START_BYTES);
    const handle = openSync(file, "r");
    const length = readSync(handle, bytes);
    closeSync(handle);
    return bytes.toString("utf8", 0, length);
  } catch {
    return "";
  }
}
