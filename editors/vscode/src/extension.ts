/** Joins the parts to the editor's events and commands. */

import {
  commands,
  type ExtensionContext,
  languages,
  Range,
  type TextDocument,
  window,
  workspace,
} from "vscode";
import { FOLIO, languageOf, LANGUAGES } from "./claims";
import { dropBom, useLf } from "./encoding";
import { goTo } from "./navigation";
import * as protocol from "./protocol";
import { Server } from "./server";
import { Status } from "./status";
import { Views } from "./views";

const READ_AT_START = ["walklens.serverPath", "walklens.pythonPath", "walklens.trace"];

let stop: (() => Promise<void>) | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("walklens", { log: true });
  const status = new Status();
  const views: Views = new Views(
    context.extensionUri,
    async (subject) =>
      (await server.client?.sendRequest(protocol.VIEW_REQUEST, { ...subject, svg: true })) ?? null,
  );
  // The server lists these two commands for other editors' sake; here the editor runs them.
  const server = new Server(context.extensionPath, log, status, (command, args, next): unknown => {
    if (command === protocol.SHOW) return views.show(args[0] as protocol.ShowArgument);
    if (command === protocol.GO_TO) return goTo(args[0] as protocol.GoToArgument);
    return next(command, args);
  });
  stop = () => server.stop();

  const onOpen = (document: TextDocument) => {
    claim(document);
    status.showIfRelevant();
    const isSettings = document.uri.path.endsWith("/walklens.toml");
    if (!server.wasStarted && (isSettings || LANGUAGES.includes(document.languageId))) {
      void server.restart();
    }
  };

  context.subscriptions.push(
    log,
    status,
    views,
    workspace.onDidOpenTextDocument(onOpen),
    workspace.onDidChangeTextDocument(({ document }) => {
      if (LANGUAGES.includes(document.languageId)) views.refreshSoon();
    }),
    // New findings are the sign that the server has seen a change on disk.
    languages.onDidChangeDiagnostics(() => {
      views.refreshSoon();
    }),
    workspace.onDidChangeConfiguration(async (event) => {
      if (!server.wasStarted) return;
      if (READ_AT_START.some((name) => event.affectsConfiguration(name))) await server.restart();
      else if (event.affectsConfiguration("walklens")) await server.sendSettings();
    }),
    workspace.onDidGrantWorkspaceTrust(async () => {
      if (server.wasStarted) await server.restart();
    }),
    commands.registerCommand("walklens.restart", () => server.restart()),
    commands.registerCommand("walklens.showLog", () => {
      log.show(true);
    }),
    commands.registerCommand("walklens.fixAll", fixAll),
    commands.registerCommand("walklens.newKernelPage", newKernelPage),
    commands.registerCommand(protocol.USE_LF, useLf),
    commands.registerCommand(protocol.DROP_BOM, (file: protocol.FileArgument) =>
      dropBom(file, server.client),
    ),
  );
  workspace.textDocuments.forEach(onOpen);
}

export async function deactivate(): Promise<void> {
  await stop?.();
}

/** A change of language opens a document again; one that the user chose must stay. */
const considered = new WeakSet<TextDocument>();

function claim(document: TextDocument): void {
  if (considered.has(document)) return;
  considered.add(document);
  if (document.uri.scheme !== "file" || !["plaintext", "toml"].includes(document.languageId))
    return;
  const language = languageOf(document.fileName, () => document.getText(new Range(0, 0, 20, 0)));
  if (language) void languages.setTextDocumentLanguage(document, language);
}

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
