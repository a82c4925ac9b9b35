/**
 * Makes a rename that moves a folder one step, which is saved whole and can be undone.
 *
 * The server edits first and moves last. VS Code would then reopen the moved manifest unsaved and
 * with nothing to undo, so here the move comes first and the edits follow it to the new place.
 */

import { existsSync } from "node:fs";
import {
  Disposable,
  type FileRenameEvent,
  type TextDocumentChangeEvent,
  Uri,
  workspace,
} from "vscode";
import {
  type LanguageClient,
  type Middleware,
  RenameFile,
  RenameRequest,
  TextDocumentEdit,
} from "vscode-languageclient/node";
import { afterMoves, type Move } from "./moves";

interface Renaming {
  moves: readonly Move[];
  /** The edited files, where they were before the moves. */
  edited: Uri[];
  /** Whether the text changes before the moves, as it does for a rename in the explorer. */
  editsFirst: boolean;
  wasUndone?: boolean;
}

export class Renames implements Disposable {
  private readonly done: Renaming[] = [];
  /** The moves of a rename that VS Code is about to apply. */
  private coming: Move[] = [];
  private toSaveOnChange = new Set<string>();
  private readonly listener = Disposable.from(
    workspace.onDidRenameFiles((event) => this.onMoved(event)),
    workspace.onDidChangeTextDocument((event) => this.onEdited(event)),
  );

  constructor(private readonly client: () => LanguageClient | undefined) {}

  readonly provideRenameEdits: Middleware["provideRenameEdits"] = async (
    document,
    position,
    newName,
    token,
  ) => {
    const client = this.client();
    if (!client) return undefined;
    const place = client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    const edit = await client.sendRequest(RenameRequest.type, { ...place, newName }, token);
    if (!edit) return undefined;
    if (!client.validateWorkspaceEdit(edit)) {
      throw new Error("A file changed while the rename was worked out. Try again.");
    }
    const steps = edit.documentChanges ?? [];
    const renames = steps.filter((step) => RenameFile.is(step));
    if (renames.length > 0) {
      const edits = steps.filter((step) => TextDocumentEdit.is(step));
      const moves = renames.map((step) => ({
        oldUri: Uri.parse(step.oldUri),
        newUri: Uri.parse(step.newUri),
      }));
      this.coming = moves;
      const edited = edits.map((step) => Uri.parse(step.textDocument.uri));
      this.done.push({ moves, edited, editsFirst: false });
      const movedEdits = edits.map((step) => {
        const uri = afterMoves(Uri.parse(step.textDocument.uri), moves).toString();
        return { ...step, textDocument: { uri, version: null } };
      });
      edit.documentChanges = [...renames, ...movedEdits];
    }
    return client.protocol2CodeConverter.asWorkspaceEdit(edit, token);
  };

  readonly willRenameFiles: NonNullable<Middleware["workspace"]>["willRenameFiles"] = async (
    event,
    next,
  ) => {
    const others = this.coming.filter((move) => !includes(event.files, move));
    const isOurs = others.length < this.coming.length;
    this.coming = others;
    // The server would answer our own move as one made in the explorer, with the same edits again.
    const edit = isOurs ? null : await next(event);
    const edited = edit?.entries().map(([uri]) => uri);
    if (edited) this.done.push({ moves: event.files, edited, editsFirst: true });
    return edit;
  };

  dispose(): void {
    this.listener.dispose();
  }

  /** A folder moves on disk at once, so the names in the files have to be saved along with it. */
  private async onMoved({ files }: FileRenameEvent): Promise<void> {
    const back = files.map(({ oldUri, newUri }) => ({ oldUri: newUri, newUri: oldUri }));
    const renaming = this.done.findLast(({ moves }) =>
      moves.some((move) => includes([...files, ...back], move)),
    );
    if (!renaming || !workspace.getConfiguration("files").get("refactoring.autoSave")) return;
    const { moves, edited, editsFirst } = renaming;
    const isUndo = moves.some((move) => includes(back, move));
    const uris = isUndo ? edited : edited.map((uri) => afterMoves(uri, moves));
    // An undo takes the steps in the opposite order.
    const editsFollow = editsFirst === isUndo;
    renaming.wasUndone ||= isUndo;
    // VS Code saves the edits of F2 itself, but not those of an undo or a redo.
    const awaited = editsFollow && renaming.wasUndone ? uris : [];
    this.toSaveOnChange = new Set(awaited.map(({ path }) => path));
    if (editsFollow) return;
    for (const uri of uris) {
      // A file with a move of its own may not be there yet; that move will bring us here again.
      if (existsSync(uri.fsPath)) await (await workspace.openTextDocument(uri)).save();
    }
  }

  /** Only an undo or a redo has a `reason`. */
  private async onEdited({ document, reason }: TextDocumentChangeEvent): Promise<void> {
    if (reason !== undefined && this.toSaveOnChange.delete(document.uri.path))
      await document.save();
  }
}

function includes(moves: readonly Move[], { oldUri, newUri }: Move): boolean {
  return moves.some((move) => move.oldUri.path === oldUri.path && move.newUri.path === newUri.path);
}
