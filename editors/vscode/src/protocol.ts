/** What walklens adds to the language server protocol. */

import { type Location, type Position, RequestType } from "vscode-languageclient/node";

export const SHOW = "walklens.show";
export const GO_TO = "walklens.goTo";
export const USE_LF = "walklens.useLf";
export const DROP_BOM = "walklens.dropBom";

export interface FileArgument {
  uri: string;
}

export interface ShowArgument extends FileArgument {
  view: string;
}

export interface GoToArgument extends FileArgument {
  position: Position;
  locations: Location[];
}

export interface View {
  title: string;
  syntax: "text" | "markdown" | "diff";
  text: string;
  /** Where each line of `text` leads. */
  lineTargets: (Location | null)[];
  svg: string | null;
  /** Where each element of `svg` leads, by its `data-target`. */
  targets: Location[];
}

/** The answer is null once the file no longer has that view. */
export const VIEW_REQUEST = new RequestType<ShowArgument & { svg: boolean }, View | null, void>(
  "walklens/view",
);
