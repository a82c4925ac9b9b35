import { commands, Location, Position, Range, TabInputText, Uri, ViewColumn, window } from "vscode";
import type * as lsp from "vscode-languageclient/node";
import type { GoToArgument } from "./protocol";

function toPosition({ line, character }: lsp.Position): Position {
  return new Position(line, character);
}

export function toLocation({ uri, range }: lsp.Location): Location {
  return new Location(Uri.parse(uri), new Range(toPosition(range.start), toPosition(range.end)));
}

/** The column that has a tab for this text, preferring one where it is in front. */
export function columnShowing(uri: Uri): ViewColumn | undefined {
  const tabs = window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter(
      ({ input }) => input instanceof TabInputText && input.uri.toString() === uri.toString(),
    );
  return (tabs.find((tab) => tab.isActive) ?? tabs[0])?.group.viewColumn;
}

/** Goes to the editor that already shows the file, or else opens it in `column`. */
export async function jump(target: lsp.Location, column = ViewColumn.Active): Promise<void> {
  const { uri, range } = toLocation(target);
  await window.showTextDocument(uri, {
    // A preview would replace the tab that the user came from.
    preview: false,
    selection: range,
    viewColumn: columnShowing(uri) ?? column,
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
