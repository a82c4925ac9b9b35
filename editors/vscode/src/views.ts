/** The views that lenses open, kept up to date: pictures in panels, and text in documents. */

import {
  type DefinitionProvider,
  type Disposable,
  EventEmitter,
  languages,
  type Location,
  type Position,
  type TextDocument,
  type TextDocumentContentProvider,
  Uri,
  ViewColumn,
  window,
  workspace,
} from "vscode";
import { toLocation } from "./navigation";
import { Panel } from "./panel";
import type { ShowArgument, View } from "./protocol";

const SCHEME = "walklens-view";
const SUFFIXES = { text: "txt", markdown: "md", diff: "diff" };
const GONE = "The file no longer has this view.";
const SETTLE_MS = 100;

/** A view's subject travels as one string, which is a map key and the query of a document's URI. */
type Key = string;

export class Views implements TextDocumentContentProvider, DefinitionProvider, Disposable {
  private readonly panels = new Map<Key, Panel>();
  private readonly changed = new EventEmitter<Uri>();
  readonly onDidChange = this.changed.event;
  private readonly registrations = [
    workspace.registerTextDocumentContentProvider(SCHEME, this),
    languages.registerDefinitionProvider({ scheme: SCHEME }, this),
  ];
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly extension: Uri,
    private readonly request: (subject: ShowArgument) => Promise<View | null>,
  ) {}

  async show({ uri, view: name }: ShowArgument): Promise<void> {
    const key = JSON.stringify({ uri, view: name });
    const view = await this.ask(key);
    const panel = this.panels.get(key);
    if (!view) {
      void window.showInformationMessage(GONE);
    } else if (!view.svg) {
      const path = `/${view.title.replace(/[/\\]/g, " ")}.${SUFFIXES[view.syntax]}`;
      const options = { viewColumn: ViewColumn.Beside, preserveFocus: true };
      await window.showTextDocument(Uri.from({ scheme: SCHEME, path, query: key }), options);
    } else if (panel) {
      panel.update(view);
      panel.reveal();
    } else {
      this.panels.set(key, new Panel(this.extension, view, () => this.panels.delete(key)));
    }
  }

  /** Any view may draw on any file, as the catalog does, so a change refreshes them all. */
  refreshSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      for (const key of this.panels.keys()) {
        void this.ask(key).then((view) => this.panels.get(key)?.update(view));
      }
      for (const { uri } of workspace.textDocuments) {
        if (uri.scheme === SCHEME) this.changed.fire(uri);
      }
    }, SETTLE_MS);
  }

  async provideTextDocumentContent(uri: Uri): Promise<string> {
    return (await this.ask(uri.query))?.text ?? GONE;
  }

  async provideDefinition({ uri }: TextDocument, at: Position): Promise<Location | undefined> {
    const target = (await this.ask(uri.query))?.lineTargets[at.line];
    return target ? toLocation(target) : undefined;
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const each of [this.changed, ...this.registrations]) each.dispose();
  }

  private ask(key: Key): Promise<View | null> {
    return this.request(JSON.parse(key) as ShowArgument);
  }
}
