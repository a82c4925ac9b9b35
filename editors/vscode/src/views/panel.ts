/** A picture in a panel beside the editor, drawn by the server to the panel's width. */

import { randomBytes } from "node:crypto";
import { Uri, type WebviewPanel, window } from "vscode";
import type { Subject, Target } from "../protocol";
import type { Server } from "../server";
import type { FromPage, ToPage } from "../webview/messages";
import { ask, titleOf } from "./subjects";

export class Panel {
  private readonly nonce = randomBytes(16).toString("hex");
  /** The page reports it when it loads, which it does each time that it comes to the front. */
  private width: number | undefined;
  private svg = "";
  private targets: Target[] = [];
  private requests = 0;

  constructor(
    private readonly frame: WebviewPanel,
    public subject: Subject,
    extension: Uri,
    private readonly server: Server,
    follow: (target: Target) => Promise<void>,
  ) {
    frame.webview.options = {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [extension],
    };
    frame.webview.onDidReceiveMessage(async (message: FromPage) => {
      if (message.kind === "width") {
        this.width = message.width;
        await this.refresh();
      } else {
        const target = this.targets[message.target];
        if (target)
          await follow(target).catch((error: unknown) => window.showErrorMessage(String(error)));
      }
    });
    frame.onDidDispose(() => this.requests++);
    frame.webview.html = this.page(extension);
  }

  get title(): string {
    return this.frame.title;
  }

  reveal(): void {
    this.frame.reveal(undefined, true);
  }

  moveTo(subject: Subject): void {
    this.subject = subject;
    void this.refresh();
  }

  /** With no picture to show, the last one stays, dimmed: a file is often broken in mid-edit. */
  async refresh(): Promise<void> {
    if (this.width === undefined) return;
    const request = ++this.requests;
    const view = await ask(this.server, this.subject, this.width).catch(() => null);
    if (request !== this.requests) return;
    this.targets = view?.targets ?? [];
    if (view?.svg) {
      this.svg = view.svg.replace("<style", `<style nonce="${this.nonce}"`);
      this.frame.title = titleOf(this.subject, view);
    }
    const message: ToPage = { svg: this.svg, isCurrent: Boolean(view?.svg), subject: this.subject };
    await this.frame.webview.postMessage(message);
  }

  private page(extension: Uri): string {
    const address = (file: string) =>
      this.frame.webview.asWebviewUri(Uri.joinPath(extension, file)).toString();
    const allowed = `'nonce-${this.nonce}'`;
    const policy = `default-src 'none'; base-uri 'none'; style-src ${allowed}; script-src ${allowed}`;
    return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <link rel="stylesheet" nonce="${this.nonce}" href="${address("media/picture.css")}">
  </head>
  <body>
    <p id="notice" role="status" hidden>Out of date: the file is gone, or no longer has this view.</p>
    <main></main>
    <script nonce="${this.nonce}" src="${address("dist/picture.js")}"></script>
  </body>
</html>`;
  }
}
