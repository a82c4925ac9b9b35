/**
 * Makes a rename that moves a folder one step, which is saved whole and can be undone.
 *
 * The server edits first and moves last. VS Code would then reopen the moved manifest unsaved and
 * with nothing to undo, so here the move comes first and the edits follow it to the new place.
 */

import { type Disposable, type FileRenameEvent, Uri, workspace } from "vscode";
import {
  type LanguageClient,
  type Middleware,
  RenameFile,
  RenameRequest,
  TextDocumentEdit,
} from "vscode-languageclient/node";
import { afterMoves, type Move } from "./moves";

interface Renaming {
  moves: Move[];
  /** The edited files, where they were before the moves. */
  edited: Uri[];
}

export class Renames implements Disposable {
  private readonly done: Renaming[] = [];
  /** The moves of a rename that VS Code is about to apply. */
  private coming: Move[] = [];
  private readonly listener = workspace.onDidRenameFiles((event) => this.saveIfUndone(event));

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
      this.done.push({ moves, edited: edits.map((step) => Uri.parse(step.textDocument.uri)) });
      const movedEdits = edits.map((step) => {
        const uri = afterMoves(Uri.parse(step.textDocument.uri), moves).toString();
        return { ...step, textDocument: { uri, version: null } };
      });
      edit.documentChanges = [...renames, ...movedEdits];
    }
    return client.protocol2CodeConverter.asWorkspaceEdit(edit, token);
  };

  /** The server would answer our own move as one made in the explorer, with the same edits again. */
  readonly willRenameFiles: NonNullable<Middleware["workspace"]>["willRenameFiles"] = (
    event,
    next,
  ) => {
    const others = this.coming.filter((move) => !event.files.some((file) => isSame(file, move)));
    const isOurs = others.length < this.coming.length;
    this.coming = others;
    return isOurs ? Promise.resolve(null) : next(event);
  };

  dispose(): void {
    this.listener.dispose();
  }

  /** An undo moves the folder back at once, so the names on disk have to go back with it. */
  private async saveIfUndone({ files }: FileRenameEvent): Promise<void> {
    const reversed = files.map(({ oldUri, newUri }) => ({ oldUri: newUri, newUri: oldUri }));
    const undone = this.done.findLast(({ moves: [first] }) =>
      reversed.some((move) => first && isSame(move, first)),
    );
    if (!undone || !workspace.getConfiguration("files").get("refactoring.autoSave")) return;
    for (const uri of undone.edited) await (await workspace.openTextDocument(uri)).save();
  }
}

function isSame(one: Move, other: Move): boolean {
  return one.oldUri.path === other.oldUri.path && one.newUri.path === other.newUri.path;
}
