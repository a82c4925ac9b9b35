/** Commands that write text. */

import { commands, window, workspace } from "vscode";
import { FOLIO } from "../claims";
import type { Register } from "./host";

export const editingCommands: Register = () => [
  commands.registerCommand("walklens.fixAll", fixAll),
  commands.registerCommand("walklens.newKernelPage", newKernelPage),
];

async function fixAll(): Promise<void> {
  const action = { kind: "source.fixAll.walklens", apply: "first" };
  await commands.executeCommand("editor.action.codeAction", action);
}

async function newKernelPage(): Promise<void> {
  await window.showTextDocument(await workspace.openTextDocument({ language: FOLIO }));
  await commands.executeCommand("editor.action.insertSnippet", {
    langId: FOLIO,
    name: "Kernel page",
  });
}
