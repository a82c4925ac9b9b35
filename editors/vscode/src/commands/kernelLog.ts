/** The command that opens the table of a tinygrad log's kernels. */

import { commands, type TextEditor, type Uri, window } from "vscode";
import type { Subject } from "../protocol";
import type { Register } from "./host";

const VIEW = "kernel-log";

/** With `text`, the server reads that and not the file. */
interface LogSubject extends Subject {
  text?: string;
}

export const kernelLogCommands: Register = ({ views }) => [
  commands.registerCommand("walklens.showKernelLog", async (clicked?: Uri) => {
    const editor = window.activeTextEditor;
    const isInEditor =
      editor && (!clicked || clicked.toString() === editor.document.uri.toString());
    const subject = isInEditor ? ofEditor(editor) : ofFile(clicked ?? (await chooseLog()));
    if (subject) await views.show(subject);
  }),
];

/** A saved file is left for the server to read, so that the table follows it as it grows. */
function ofEditor({ document, selection }: TextEditor): LogSubject {
  const subject = { uri: document.uri.toString(), view: VIEW };
  if (!selection.isEmpty) return { ...subject, text: document.getText(selection) };
  const isOnDisk = document.uri.scheme === "file" && !document.isDirty;
  return isOnDisk ? subject : { ...subject, text: document.getText() };
}

function ofFile(file: Uri | undefined): LogSubject | undefined {
  return file && { uri: file.toString(), view: VIEW };
}

async function chooseLog(): Promise<Uri | undefined> {
  return (await window.showOpenDialog({ title: "Log of a tinygrad run with DEBUG=3" }))?.[0];
}
