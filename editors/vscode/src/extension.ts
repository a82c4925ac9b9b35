/** Joins the parts to the editor's events. */

import { commands, type ExtensionContext, window, workspace } from "vscode";
import { COMMANDS } from "./commands";
import { completeOverSelection, offerSnippets } from "./completion";
import { keepHiddenBytes } from "./encoding";
import { hideLeftovers } from "./leftovers";
import { goTo } from "./navigation";
import { CATCH_UP, GO_TO, type GoToArgument, REMIND, SHOW, type Subject } from "./protocol";
import { Renames } from "./rename";
import { Server } from "./server";
import { startWhenNeeded } from "./startup";
import { Status } from "./status";
import { Views } from "./views/views";

const READ_AT_START = ["serverPath", "pythonPath", "trustedFolders", "trace"];

let stop: (() => Promise<void>) | undefined;

/** Without a button, VS Code would cut the notice to one line. */
function remind(nextStep: string): void {
  void window.showWarningMessage(`Now ${nextStep}.`, "Done");
}

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("walklens", { log: true });
  const status = new Status();
  const renames = new Renames(() => server.client);
  const server: Server = new Server(context.extensionPath, log, status, {
    // The server lists these commands for other editors' sake; here the editor runs them.
    executeCommand: (command, args, next): unknown => {
      if (command === SHOW) return views.show(args[0] as Subject);
      if (command === GO_TO) return goTo(args[0] as GoToArgument);
      if (command === REMIND) {
        remind(args[0] as string);
        return undefined;
      }
      return next(command, args);
    },
    provideCompletionItem: completeOverSelection,
    provideRenameEdits: renames.provideRenameEdits,
    workspace: { willRenameFiles: renames.willRenameFiles },
  });
  const views = new Views(context.extensionUri, server);
  stop = () => server.stop();

  context.subscriptions.push(
    log,
    status,
    renames,
    views,
    keepHiddenBytes(),
    hideLeftovers(server),
    offerSnippets(),
    ...COMMANDS.flatMap((register) => register({ context, log, server, views })),
    server.onDidStart(() => commands.executeCommand("setContext", "walklens.isRunning", true)),
    window.onDidChangeWindowState(async ({ focused }) => {
      if (focused) await server.client?.sendNotification(CATCH_UP, {});
    }),
    workspace.onDidChangeConfiguration(async (event) => {
      if (!server.wasStarted) return;
      if (READ_AT_START.some((name) => event.affectsConfiguration(`walklens.${name}`)))
        await server.restart();
      else if (event.affectsConfiguration("walklens")) await server.sendSettings();
    }),
    startWhenNeeded(server),
  );
}

export async function deactivate(): Promise<void> {
  await stop?.();
}
