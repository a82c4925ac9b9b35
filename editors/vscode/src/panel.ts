/** A picture in a panel beside the editor. */

import { randomBytes } from "node:crypto";
import { Uri, ViewColumn, type WebviewPanel, window } from "vscode";
import { jump } from "./navigation";
import type { View } from "./protocol";
import type { FromPage, ToPage } from "./webview/messages";

export class Panel {
  private readonly panel: WebviewPanel;
  private readonly nonce = randomBytes(16).toString("hex");
  private isCurrent = true;

  constructor(
    extension: Uri,
    private view: View,
    onClose: () => void,
  ) {
    const home = window.activeTextEditor?.viewColumn ?? ViewColumn.One;
    this.panel = window.createWebviewPanel(
      "walklens.picture",
      view.title,
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, enableForms: false, localResourceRoots: [extension] },
    );
    this.panel.onDidDispose(onClose);
    this.panel.webview.onDidReceiveMessage(async (message: FromPage) => {
      // The page is loaded afresh each time its tab comes back to the front.
      if (message.kind === "ready") this.draw();
      const target = message.kind === "jump" && this.isCurrent && this.view.targets[message.target];
      if (target) await jump(target, home);
    });
    this.panel.webview.html = this.page(extension);
  }

  reveal(): void {
    this.panel.reveal(undefined, true);
  }

  /** With no picture to show, the last one stays, dimmed: a file is often broken in mid-edit. */
  update(view: View | null): void {
    this.isCurrent = Boolean(view?.svg);
    if (view?.svg) this.view = view;
    this.panel.title = this.view.title;
    this.draw();
  }

  private draw(): void {
    const svg = (this.view.svg ?? "").replace("<style", `<style nonce="${this.nonce}"`);
    const message: ToPage = { svg, isCurrent: this.isCurrent };
    void this.panel.webview.postMessage(message);
  }

  private page(extension: Uri): string {
    const address = (file: string) =>
      this.panel.webview.asWebviewUri(Uri.joinPath(extension, file)).toString();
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
    <p id="notice" role="status" hidden>Out of date: the file is closed, or no longer has this view.</p>
    <main></main>
    <script nonce="${this.nonce}" src="${address("dist/picture.js")}"></script>
  </body>
</html>`;
  }
}
