/** The two fixes that no text edit can make, since the editor hides what they change. */

import { EndOfLine, Uri, window, workspace } from "vscode";
import { DidSaveTextDocumentNotification, type LanguageClient } from "vscode-languageclient/node";
import type { FileArgument } from "./protocol";

const BOM = Buffer.from("\ufeff");

export async function useLf({ uri }: FileArgument): Promise<void> {
  const editor = await window.showTextDocument(Uri.parse(uri));
  await editor.edit((edit) => {
    edit.setEndOfLine(EndOfLine.LF);
  });
}

/** Extensions cannot choose the encoding of a save, so this saves and then mends the file. */
export async function dropBom({ uri }: FileArgument, client?: LanguageClient): Promise<void> {
  const document = await workspace.openTextDocument(Uri.parse(uri));
  if (document.isDirty && !(await document.save())) return;
  const bytes = await workspace.fs.readFile(document.uri);
  if (BOM.equals(bytes.subarray(0, BOM.length))) {
    await workspace.fs.writeFile(document.uri, bytes.subarray(BOM.length));
  }
  // Otherwise the next save would put the mark back.
  await workspace.openTextDocument(document.uri, { encoding: "utf8" });
  await client?.sendNotification(DidSaveTextDocumentNotification.type, { textDocument: { uri } });
}
