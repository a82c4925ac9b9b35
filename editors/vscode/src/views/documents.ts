/** Views that are text, such as a diff or a rule's explanation, as read-only documents. */

import {
  type DefinitionProvider,
  Disposable,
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
import { columnShowing, toLocation } from "../navigation";
import { RULE_SCHEME, type Subject, type View } from "../protocol";
import type { Server } from "../server";
import { ask, GONE, isSameView, titleOf } from "./subjects";

const SCHEME = "walklens-view";
const SUFFIXES = { text: "txt", markdown: "md", diff: "diff", folio: "folio" };

/** A document's URI says what it shows, so that it can be filled again after a reload. */
function subjectOf({ scheme, path, query }: Uri): Subject {
  if (scheme === SCHEME) return JSON.parse(query) as Subject;
  return { uri: "", view: `rule:${path.replace(/^\/|\.md$/g, "")}` };
}

export class Documents implements TextDocumentContentProvider, DefinitionProvider, Disposable {
  private readonly changed = new EventEmitter<Uri>();
  readonly onDidChange = this.changed.event;
  private readonly registrations = Disposable.from(
    this.changed,
    workspace.registerTextDocumentContentProvider(SCHEME, this),
    workspace.registerTextDocumentContentProvider(RULE_SCHEME, this),
    languages.registerDefinitionProvider({ scheme: SCHEME }, this),
  );

  constructor(private readonly server: Server) {}

  async show(subject: Subject, view: View): Promise<void> {
    const name = titleOf(subject, view).replace(/[/\\]/g, " ");
    const path = `/${name}.${SUFFIXES[view.syntax]}`;
    const uri =
      this.open().find((each) => isSameView(subjectOf(each), subject)) ??
      Uri.from({ scheme: SCHEME, path, query: JSON.stringify(subject) });
    const viewColumn = columnShowing(uri) ?? ViewColumn.Beside;
    await window.showTextDocument(uri, { viewColumn, preserveFocus: true, preview: false });
  }

  refresh(isAffected: (subject: Subject) => boolean): void {
    for (const uri of this.open()) {
      if (isAffected(subjectOf(uri))) this.changed.fire(uri);
    }
  }

  async provideTextDocumentContent(uri: Uri): Promise<string> {
    return (await ask(this.server, subjectOf(uri)))?.text ?? GONE;
  }

  async provideDefinition({ uri }: TextDocument, at: Position): Promise<Location | undefined> {
    const target = (await ask(this.server, subjectOf(uri)))?.lineTargets[at.line];
    return target && "range" in target ? toLocation(target) : undefined;
  }

  dispose(): void {
    this.registrations.dispose();
  }

  private open(): Uri[] {
    return workspace.textDocuments.map(({ uri }) => uri).filter(({ scheme }) => scheme === SCHEME);
  }
}
