import { commands, Location, Position, Range, Uri, ViewColumn, window } from "vscode";
import type * as lsp from "vscode-languageclient/node";
import type { GoToArgument } from "./protocol";

function toPosition({ line, character }: lsp.Position): Position {
  return new Position(line, character);
}

export function toLocation({ uri, range }: lsp.Location): Location {
  return new Location(Uri.parse(uri), new Range(toPosition(range.start), toPosition(range.end)));
}

/** Goes to the editor that already shows the file, or else opens it in `column`. */
export async function jump(target: lsp.Location, column = ViewColumn.Active): Promise<void> {
  const { uri, range } = toLocation(target);
  const showing = window.visibleTextEditors.find(
    (editor) => editor.document.uri.toString() === uri.toString(),
  );
  await window.showTextDocument(uri, {
    // A preview would replace the file that a view is drawn from.
    preview: false,
    selection: range,
    viewColumn: showing?.viewColumn ?? column,
  });
}

export async function goTo({ uri, position, locations }: GoToArgument): Promise<void> {
  const [first] = locations;
  if (first && locations.length === 1) return jump(first);
  const from = [Uri.parse(uri), toPosition(position)];
  await commands.executeCommand(
    "editor.action.peekLocations",
    ...from,
    locations.map(toLocation),
    "peek",
  );
}
