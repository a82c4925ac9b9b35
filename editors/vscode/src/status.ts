import { type Disposable, StatusBarAlignment, ThemeColor, window, workspace } from "vscode";
import { LANGUAGES } from "./claims";

const ICONS = { starting: "$(loading~spin)", running: "$(check)", stopped: "$(error)" };

/** The server's state, shown while one of our files is in front. A click opens the log. */
export class Status implements Disposable {
  private readonly item = window.createStatusBarItem("status", StatusBarAlignment.Right);
  private readonly listener = window.onDidChangeActiveTextEditor(() => {
    this.showIfRelevant();
  });

  /** A file is often given our language only after it has come to the front. */
  private readonly languageListener = workspace.onDidOpenTextDocument(() => {
    this.showIfRelevant();
  });

  constructor() {
    this.item.name = "walklens";
    this.item.command = "walklens.showLog";
  }

  set(state: keyof typeof ICONS, detail: string): void {
    this.item.text = `${ICONS[state]} walklens`;
    this.item.tooltip = detail;
    this.item.accessibilityInformation = { label: `walklens is ${state}. ${detail}` };
    this.item.backgroundColor =
      state === "stopped" ? new ThemeColor("statusBarItem.errorBackground") : undefined;
    this.showIfRelevant();
  }

  private showIfRelevant(): void {
    if (LANGUAGES.includes(window.activeTextEditor?.document.languageId ?? "")) this.item.show();
    else this.item.hide();
  }

  dispose(): void {
    this.listener.dispose();
    this.languageListener.dispose();
    this.item.dispose();
  }
}
