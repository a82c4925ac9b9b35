import { workspace } from "vscode";

const SERVER_SETTINGS = [
  "validateOn",
  "diagnosticMode",
  "codeLens",
  "exclude",
  "rules",
  "pipeline",
];
const USER_SETTINGS = ["vize", "compileOnSave", "trustedFolders"];

/** For a setting that decides what is run: a value in the workspace's own settings never counts. */
export function userSetting(key: string): unknown {
  return workspace.getConfiguration("walklens").inspect(key)?.globalValue;
}

/** Only what the user has set: a default sent to the server would override walklens.toml. */
export function chosenSettings(): Record<string, unknown> {
  const section = workspace.getConfiguration("walklens");
  const chosen = SERVER_SETTINGS.filter((key) => {
    const values = section.inspect(key);
    return (values?.workspaceValue ?? values?.globalValue) !== undefined;
  });
  return Object.fromEntries<unknown>([
    ...chosen.map((key) => [key, section.get(key)] as const),
    ...USER_SETTINGS.map((key) => [key, userSetting(key)] as const),
  ]);
}
