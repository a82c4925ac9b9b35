/** VS Code has no event for the first save of a new file, so this works it out. */

import { Disposable, type TextDocument, type Uri, workspace } from "vscode";
import { LANGUAGES } from "../claims";
import type { Move } from "../moves";

/** The text is first copied into the file's document; after the save, the untitled one closes. */
export function onFirstSave(listener: (move: Move) => void): Disposable {
  const copies = new WeakMap<TextDocument, Uri>();
  const noteCopy = (file: TextDocument) => {
    if (file.uri.scheme !== "file") return;
    for (const draft of workspace.textDocuments) {
      const isOurs = draft.isUntitled && LANGUAGES.includes(draft.languageId);
      if (isOurs && draft.lineCount === file.lineCount && draft.getText() === file.getText()) {
        copies.set(draft, file.uri);
      }
    }
  };
  return Disposable.from(
    workspace.onDidOpenTextDocument(noteCopy),
    workspace.onDidChangeTextDocument(({ document }) => {
      noteCopy(document);
    }),
    workspace.onDidCloseTextDocument((draft) => {
      const newUri = copies.get(draft);
      if (newUri) listener({ oldUri: draft.uri, newUri });
    }),
  );
}
