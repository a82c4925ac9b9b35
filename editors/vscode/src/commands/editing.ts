/** Commands that write text. */

import { type CodeAction, commands, window, workspace } from "vscode";
import { FOLIO } from "../claims";
import type { Register } from "./host";

const STATUS_MILLISECONDS = 5000;

export const editingCommands: Register = () => [
  commands.registerCommand("walklens.fixAll", fixAll),
  commands.registerCommand("walklens.newKernelPage", newKernelPage),
];

/** Asks directly, since the editor's own code action command can be cancelled while it waits. */
async function fixAll(): Promise<void> {
  const editor = window.activeTextEditor;
  if (!editor) return;
  const { document, selection } = editor;
  const version = document.version;
  const [action] = await commands.executeCommand<(CodeAction | undefined)[]>(
    "vscode.executeCodeActionProvider",
    document.uri,
    selection,
    "source.fixAll.walklens",
  );
  if (!action || document.version !== version) {
    const why = action ? "the text changed, so nothing was fixed" : "there is no safe fix to apply";
    window.setStatusBarMessage(`walklens: ${why}`, STATUS_MILLISECONDS);
    return;
  }
  if (action.edit && !(await workspace.applyEdit(action.edit))) return;
  if (action.command) {
    const values: unknown[] = action.command.arguments ?? [];
    await commands.executeCommand(action.command.command, ...values);
  }
}

async function newKernelPage(): Promise<void> {
  await window.showTextDocument(await workspace.openTextDocument({ language: FOLIO }));
  await commands.executeCommand("editor.action.insertSnippet", {
    langId: FOLIO,
    name: "Kernel page",
  });
}
