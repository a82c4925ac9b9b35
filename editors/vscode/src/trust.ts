/** Keeps a workspace from supplying the programs that we start, unless the user trusts it. */

import { realpathSync } from "node:fs";
import * as path from "node:path";

export interface Trust {
  workspaceFolders: string[];
  /** The setting `walklens.trustedFolders`. */
  trustedFolders: string[];
  home: string;
}

export function expandHome(written: string, home: string): string {
  return written.replace(/^~(?=[/\\]|$)/, () => home);
}

export function isTrusted(folder: string, { trustedFolders, home }: Trust): boolean {
  return trustedFolders
    .map((written) => expandHome(written, home))
    .some((trusted) => path.isAbsolute(trusted) && isWithin(folder, trusted));
}

/** The entries of PATH, less those that lead into the workspace, as an activated `.venv` does. */
export function searchPath(env: NodeJS.ProcessEnv, trust: Trust): string[] {
  // A home folder is no repository, and holds the user's own programs.
  const repositories = trust.workspaceFolders.filter((folder) => !isWithin(trust.home, folder));
  return (env.PATH ?? "")
    .split(path.delimiter)
    .filter((entry) => path.isAbsolute(entry))
    .filter(
      (entry) => !repositories.some((folder) => isWithin(entry, folder)) || isTrusted(entry, trust),
    );
}

function isWithin(inner: string, outer: string): boolean {
  const way = path.relative(realPath(outer), realPath(inner));
  return way.split(path.sep)[0] !== ".." && !path.isAbsolute(way);
}

function realPath(folder: string): string {
  try {
    return realpathSync(folder);
  } catch {
    return folder;
  }
}
