/** Commands that open the summary of a folder of vize runs. */

import { commands, Uri, window, workspace } from "vscode";
import type { Register } from "./host";

const FEEDS = "**/{product-stage-feed,stages}.json";
const MOST_FEEDS = 20_000;
const FUSABILITIES = [
  { label: "barrier", description: "needs a walk of its own" },
  { label: "fusable", description: "can share a walk with its neighbours" },
];

export const summaryCommands: Register = ({ views }) => [
  commands.registerCommand("walklens.showSummary", async (clicked?: Uri) => {
    const folder = clicked ?? (await chooseFolder());
    if (folder) await views.show({ uri: folder.toString(), view: "summary" });
  }),
  commands.registerCommand("walklens.showWhatIf", async (clicked?: Uri) => {
    const folder = clicked ?? (await chooseFolder());
    const pass = folder && (await describePass());
    if (pass) await views.show({ uri: folder.toString(), view: `summary:${pass}` });
  }),
];

async function chooseFolder(): Promise<Uri | undefined> {
  const title = "Folder of vize runs";
  const found = (await foldersOfRuns()).map((uri) => ({
    label: workspace.asRelativePath(uri),
    uri,
  }));
  if (found.length > 0) {
    const another = { label: "Another folder…", uri: undefined };
    const choice = await window.showQuickPick([...found, another], { title });
    if (choice !== another) return choice?.uri;
  }
  const options = { title, canSelectFiles: false, canSelectFolders: true, openLabel: "Sum Up" };
  return (await window.showOpenDialog(options))?.[0];
}

/** The workspace's folders that hold runs, those with the most first, then the deepest. */
async function foldersOfRuns(): Promise<Uri[]> {
  const runs = new Map<string, number>();
  for (const feed of await workspace.findFiles(FEEDS, "**/node_modules/**", MOST_FEEDS)) {
    const root = workspace.getWorkspaceFolder(feed)?.uri.path ?? feed.path;
    let folder = Uri.joinPath(feed, "..");
    while (folder.path.length > root.length) {
      folder = Uri.joinPath(folder, "..");
      runs.set(folder.toString(), (runs.get(folder.toString()) ?? 0) + 1);
    }
  }
  return [...runs]
    .sort(([one, its], [other, others]) => others - its || other.length - one.length)
    .map(([folder]) => Uri.parse(folder));
}

/** The pass to add, as `fusability:pass-that-it-follows`. */
async function describePass(): Promise<string | undefined> {
  const fusability = await window.showQuickPick(FUSABILITIES, { title: "The added pass is" });
  if (!fusability) return undefined;
  const follows = await window.showInputBox({ title: "It runs after", value: "hoist-static" });
  return follows?.trim() ? `${fusability.label}:${follows.trim()}` : undefined;
}
