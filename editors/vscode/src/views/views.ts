/** Opens views, and keeps each one true to its file: pictures in panels, and text in documents. */

import {
  Disposable,
  TabInputWebview,
  Uri,
  ViewColumn,
  type WebviewPanel,
  window,
  workspace,
} from "vscode";
import { FOLIO } from "../claims";
import { afterMoves, type Move } from "../moves";
import { jump } from "../navigation";
import { type Subject, type Target, type View, VIEW_CHANGED } from "../protocol";
import type { Server } from "../server";
import { Documents } from "./documents";
import { onFirstSave } from "./firstSave";
import { Panel } from "./panel";
import { ask, GONE, isSameView, titleOf } from "./subjects";

const PANEL_TYPE = "walklens.picture";
/** Any width will do to learn whether a view is a picture; its panel then asks for its own. */
const TRIAL_WIDTH = 600;

export class Views implements Disposable {
  private readonly panels = new Set<Panel>();
  private readonly documents: Documents;
  private readonly registrations: Disposable;

  constructor(
    private readonly extension: Uri,
    private readonly server: Server,
  ) {
    this.documents = new Documents(server);
    this.registrations = Disposable.from(
      this.documents,
      server.onDidStart((client) => {
        client.onNotification(VIEW_CHANGED, (changed) => {
          this.refresh((subject) => isSameView(subject, changed));
        });
        this.refresh(() => true);
      }),
      window.registerWebviewPanelSerializer(PANEL_TYPE, {
        deserializeWebviewPanel: (panel, subject: Subject | undefined) => {
          if (subject && !this.panelOf(subject)) this.adopt(panel, subject);
          else panel.dispose();
          return Promise.resolve();
        },
      }),
      workspace.onDidRenameFiles(({ files }) => {
        this.followMoves(files);
      }),
      onFirstSave((move) => {
        this.followMoves([move]);
      }),
    );
  }

  /** Opens a view, or brings it to the front. `column` is where a new page to edit goes. */
  async show(subject: Subject, column = ViewColumn.Active): Promise<void> {
    const view = await ask(this.server, subject, TRIAL_WIDTH);
    if (!view) {
      void window.showInformationMessage(GONE);
    } else if (view.syntax === "folio") {
      const page = await workspace.openTextDocument({ language: FOLIO, content: view.text });
      await window.showTextDocument(page, column);
    } else if (view.svg) {
      await this.showPicture(subject, view);
    } else {
      await this.documents.show(subject, view);
    }
  }

  refresh(isAffected: (subject: Subject) => boolean): void {
    for (const panel of this.panels) {
      if (isAffected(panel.subject)) void panel.refresh();
    }
    this.documents.refresh(isAffected);
  }

  dispose(): void {
    this.registrations.dispose();
  }

  private async showPicture(subject: Subject, view: View): Promise<void> {
    const existing = this.panelOf(subject);
    if (existing) {
      existing.moveTo(subject);
      existing.reveal();
      return;
    }
    // After a reload, VS Code hands a panel back only once its tab has been in front.
    const title = titleOf(subject, view);
    const isLive = [...this.panels].some((panel) => panel.title === title);
    const pictureTabs = window.tabGroups.all
      .flatMap((group) => group.tabs)
      .filter(
        ({ input }) => input instanceof TabInputWebview && input.viewType.endsWith(PANEL_TYPE),
      );
    const dormant = isLive ? [] : pictureTabs.filter((tab) => tab.label === title);
    const beside = pictureTabs.find((tab) => !tab.group.isActive)?.group.viewColumn;
    const place = { viewColumn: beside ?? ViewColumn.Beside, preserveFocus: true };
    this.adopt(window.createWebviewPanel(PANEL_TYPE, title, place), subject);
    await window.tabGroups.close(dormant, true);
  }

  private adopt(frame: WebviewPanel, subject: Subject): void {
    const panel: Panel = new Panel(frame, subject, this.extension, this.server, (target) =>
      this.follow(target, panel.subject, frame.viewColumn),
    );
    this.panels.add(panel);
    frame.onDidDispose(() => this.panels.delete(panel));
  }

  /** What a click leads to opens beside the picture, not over it. */
  private async follow(target: Target, from: Subject, taken?: ViewColumn): Promise<void> {
    const other = window.tabGroups.all.find((group) => group.viewColumn !== taken);
    const column = other?.viewColumn ?? ViewColumn.Beside;
    if ("range" in target) return jump(target, column);
    const isSameFile = isSameView({ ...target, view: from.view }, from);
    await this.show(isSameFile ? { ...from, view: target.view } : target, column);
  }

  private followMoves(moves: readonly Move[]): void {
    for (const panel of this.panels) {
      const uri = afterMoves(Uri.parse(panel.subject.uri), moves).toString();
      const moved = { ...panel.subject, uri };
      if (!isSameView(moved, panel.subject)) panel.moveTo(moved);
    }
  }

  private panelOf(subject: Subject): Panel | undefined {
    return [...this.panels].find((panel) => isSameView(panel.subject, subject));
  }
}
