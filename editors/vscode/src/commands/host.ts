import type { Disposable, ExtensionContext, LogOutputChannel } from "vscode";
import type { Server } from "../server";
import type { Views } from "../views/views";

/** The parts of the extension that a command may use. */
export interface Host {
  context: ExtensionContext;
  log: LogOutputChannel;
  server: Server;
  views: Views;
}

/** Registers one or more commands, and whatever they listen to. */
export type Register = (host: Host) => Disposable[];
