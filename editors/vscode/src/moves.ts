/** Following a file when it, or a folder above it, gets a new name. */

import type { Uri } from "vscode";

export interface Move {
  oldUri: Uri;
  newUri: Uri;
}

export function afterMoves(uri: Uri, moves: readonly Move[]): Uri {
  for (const { oldUri, newUri } of moves) {
    if (uri.scheme === oldUri.scheme && `${uri.path}/`.startsWith(`${oldUri.path}/`)) {
      uri = newUri.with({ path: newUri.path + uri.path.slice(oldUri.path.length) });
    }
  }
  return uri;
}
