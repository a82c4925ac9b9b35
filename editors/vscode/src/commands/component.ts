/** Commands that compile the Vue component in the editor, and open the pages of its run. */

import { commands, ProgressLocation, type TextDocument, Uri, ViewColumn, window } from "vscode";
import { RequestType } from "vscode-languageclient/node";
import { isComponent } from "../claims";
import { columnShowing } from "../navigation";
import type { FileArgument } from "../protocol";
import type { Server } from "../server";
import type { Register } from "./host";

interface RunPages {
  outcome: string;
  /** Why the component could not be compiled. */
  problem: string | null;
  pages: { step: string; meaning: string; uri: string }[];
}

const COMPILE = new RequestType<FileArgument & { pipeline: string }, RunPages | null, void>(
  "walklens/compile",
);
const PAGES = new RequestType<FileArgument, RunPages | null, void>("walklens/pages");
const PIPELINES = [
  { label: "dom", description: "the only one with walks, times and culprits" },
  { label: "ssr", description: "rendering on the server" },
  { label: "vapor", description: "no virtual DOM" },
];
const FIRST_PAGE = "l2.lower";

export const componentCommands: Register = ({ server }) => [
  commands.registerCommand("walklens.compile", async (pipeline?: unknown) => {
    const document = activeComponent();
    if (!document) return;
    // A menu passes the file's URI; a key binding may pass a pipeline.
    const chosen =
      typeof pipeline === "string"
        ? pipeline
        : (await window.showQuickPick(PIPELINES, { title: "Compile for" }))?.label;
    // vize reads the file from the disk.
    if (chosen && (!document.isDirty || (await document.save())))
      await compile(server, document, chosen);
  }),
  commands.registerCommand("walklens.openPage", async () => {
    const document = activeComponent();
    if (document) await choosePage(server, document);
  }),
];

function activeComponent(): TextDocument | undefined {
  const document = window.activeTextEditor?.document;
  if (document?.uri.scheme === "file" && isComponent(document.fileName)) return document;
  tell("Open a .vue file first.");
  return undefined;
}

async function compile(server: Server, document: TextDocument, pipeline: string): Promise<void> {
  const progress = { location: ProgressLocation.Window, title: "Running vize" };
  const run = await window.withProgress(progress, async () =>
    (await server.ready())?.sendRequest(COMPILE, { uri: document.uri.toString(), pipeline }),
  );
  if (!run) return;
  const first = run.pages.find(({ step }) => step === FIRST_PAGE);
  if (run.problem) void window.showErrorMessage(withoutLinks(`Not compiled: ${run.problem}`));
  else if (!first) tell(`The run has no pages: ${run.outcome}.`);
  else if (!run.pages.some(({ uri }) => columnShowing(Uri.parse(uri)))) await openBeside(first.uri);
}

async function choosePage(server: Server, document: TextDocument): Promise<void> {
  const run = await (await server.ready())?.sendRequest(PAGES, { uri: document.uri.toString() });
  if (!run?.pages.length) {
    tell(run ? `The run has no pages: ${run.outcome}.` : "Run Compile This Component first.");
    return;
  }
  const items = run.pages.map(({ step, meaning, uri }) => ({
    label: step,
    description: meaning,
    uri,
  }));
  const page = await window.showQuickPick(items, { title: "Page to open" });
  if (page) await openBeside(page.uri);
}

async function openBeside(page: string): Promise<void> {
  const uri = Uri.parse(page);
  const viewColumn = columnShowing(uri) ?? ViewColumn.Beside;
  await window.showTextDocument(uri, { viewColumn, preserveFocus: true, preview: false });
}

function tell(message: string): void {
  void window.showInformationMessage(withoutLinks(message));
}

/** VS Code turns `[text](target)` in a message into a link, and vize quotes the file. */
function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}
