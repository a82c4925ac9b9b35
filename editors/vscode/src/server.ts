/** The life of the server process and of the client that talks to it. */

import { homedir } from "node:os";
import { commands, EventEmitter, LogLevel, type LogOutputChannel, window, workspace } from "vscode";
import {
  DidChangeConfigurationNotification,
  type LanguageClient,
  type LanguageClientOptions,
  type Middleware,
  State,
} from "vscode-languageclient/node";
import { ALL_FILES, Client } from "./client";
import { findServer, type Launch, LaunchError } from "./discovery";
import { chosenSettings, userSetting } from "./settings";
import type { Status } from "./status";

export class Server {
  private current: LanguageClient | undefined;
  /** The latest start or stop. Each waits for the one before, so two servers never run at once. */
  private transition: Promise<void> | undefined;
  private readonly started = new EventEmitter<LanguageClient>();
  /** Fires for each new server process. It is the place to listen for notifications. */
  readonly onDidStart = this.started.event;

  constructor(
    private readonly extensionFolder: string,
    private readonly log: LogOutputChannel,
    private readonly status: Status,
    private readonly middleware: Middleware,
  ) {}

  get client(): LanguageClient | undefined {
    return this.current?.isRunning() ? this.current : undefined;
  }

  get wasStarted(): boolean {
    return this.transition !== undefined;
  }

  /** The client, once it runs. It starts the server if need be; undefined means that it failed. */
  async ready(): Promise<LanguageClient | undefined> {
    await (this.transition ?? this.restart());
    return this.client;
  }

  restart(): Promise<void> {
    return (this.transition = this.stop().then(() => this.start()));
  }

  async stop(): Promise<void> {
    await this.transition;
    const client = this.current;
    this.current = undefined;
    // The client has already logged why a server that is dead or hung could not be stopped.
    await client?.dispose().catch(() => undefined);
  }

  async sendSettings(): Promise<void> {
    await this.transition;
    const settings = { walklens: chosenSettings() };
    await this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings });
  }

  private async start(): Promise<void> {
    this.status.set("starting", "Looking for the server.");
    try {
      const launch = await this.discover();
      this.log.info(
        `Starting from ${launch.origin}: ${[launch.command, ...launch.args].join(" ")}`,
      );
      const client = new Client("walklens", "walklens", launch, this.clientOptions());
      client.onDidChangeState(({ newState }) => {
        if (newState === State.Running) this.status.set("running", `From ${launch.origin}.`);
        else if (newState === State.Starting) this.status.set("starting", `From ${launch.origin}.`);
        else this.status.set("stopped", "The log says why.");
        if (newState === State.Running) this.started.fire(client);
      });
      this.current = client;
      await client.start();
    } catch (error) {
      void this.report(error);
    }
  }

  private discover(): Promise<Launch> {
    const strings = (key: string) =>
      [userSetting(key)].flat().filter((value) => typeof value === "string");
    return findServer({
      serverPath: strings("serverPath")[0] ?? "",
      pythonPath: strings("pythonPath")[0] ?? "",
      trustedFolders: strings("trustedFolders"),
      workspaceFolders: workspace.workspaceFolders?.map(({ uri }) => uri.fsPath) ?? [],
      home: homedir(),
      env: process.env,
      extensionFolder: this.extensionFolder,
    });
  }

  private clientOptions(): LanguageClientOptions {
    return {
      documentSelector: ALL_FILES,
      outputChannel: this.log,
      traceOutputChannel: this.traceChannel(),
      initializationOptions: chosenSettings,
      middleware: {
        ...this.middleware,
        workspace: {
          ...this.middleware.workspace,
          configuration: ({ items }) =>
            items.map(({ section }) => (section === "walklens" ? chosenSettings() : null)),
        },
      },
    };
  }

  /** The library traces only to a channel at the trace level; the setting alone should be enough. */
  private traceChannel(): LogOutputChannel {
    if (workspace.getConfiguration("walklens").get("trace.server") === "off") return this.log;
    return { ...this.log, logLevel: LogLevel.Trace, trace: this.log.info.bind(this.log) };
  }

  private async report(error: unknown): Promise<void> {
    const message = error instanceof Error ? error.message : String(error);
    this.log.error(message);
    this.status.set("stopped", message);
    // The client tells the user about any other failure by itself.
    if (!(error instanceof LaunchError)) return;
    const choice = await window.showErrorMessage(message, "Open Setting", "Restart Server");
    if (choice === "Restart Server") await this.restart();
    else if (choice) await commands.executeCommand("workbench.action.openSettings", error.setting);
  }
}
