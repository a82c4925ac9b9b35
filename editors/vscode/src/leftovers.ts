/**
 * Hides from the server the documents that are left over from a file that was moved or deleted.
 *
 * VS Code keeps such a document open for minutes, with no tab. The server would go on counting it
 * as a program, and reporting findings in it.
 */

import { existsSync } from "node:fs";
import { Disposable, type TextDocument, window, workspace } from "vscode";
import {
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
} from "vscode-languageclient/node";
import { LANGUAGES } from "./claims";
import { columnShowing } from "./navigation";
import type { Server } from "./server";

const SETTLE_MS = 100;

export function hideLeftovers(server: Server): Disposable {
  let hidden = new WeakSet<TextDocument>();
  let timer: NodeJS.Timeout | undefined;

  const tellServer = () => {
    for (const document of workspace.textDocuments) {
      if (isLeftOver(document) === hidden.has(document)) continue;
      const comesBack = hidden.delete(document);
      if (!comesBack) hidden.add(document);
      const feature = comesBack
        ? server.client?.getFeature(DidOpenTextDocumentNotification.method)
        : server.client?.getFeature(DidCloseTextDocumentNotification.method);
      void feature?.getProvider(document)?.send(document);
    }
  };
  const lookSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(tellServer, SETTLE_MS);
  };
  const watcher = workspace.createFileSystemWatcher("**", false, true, false);
  return Disposable.from(
    watcher,
    watcher.onDidCreate(lookSoon),
    watcher.onDidDelete(lookSoon),
    workspace.onDidRenameFiles(lookSoon),
    // This also fires when a document gains or loses unsaved edits.
    workspace.onDidChangeTextDocument(lookSoon),
    window.tabGroups.onDidChangeTabs(lookSoon),
    server.onDidStart(() => {
      hidden = new WeakSet();
      lookSoon();
    }),
  );
}

function isLeftOver({ uri, languageId, isDirty }: TextDocument): boolean {
  const isOurFile = uri.scheme === "file" && LANGUAGES.includes(languageId);
  return isOurFile && !isDirty && columnShowing(uri) === undefined && !existsSync(uri.fsPath);
}
