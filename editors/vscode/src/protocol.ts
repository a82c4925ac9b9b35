/** What walklens adds to the language server protocol. */

import {
  type Location,
  NotificationType,
  type Position,
  RequestType,
} from "vscode-languageclient/node";

export const SHOW = "walklens.show";
export const GO_TO = "walklens.goTo";
export const REMIND = "walklens.remind";
export const USE_LF = "walklens.useLf";
export const DROP_BOM = "walklens.dropBom";
export const RULE_SCHEME = "walklens-rule";

/** Declared under `capabilities.experimental`, so that the server may count on it. */
export const CAPABILITIES = {
  walklensCommands: [USE_LF, DROP_BOM, "editor.action.triggerSuggest"],
  walklensRuleUri: `${RULE_SCHEME}:/{rule}.md`,
};

export interface FileArgument {
  uri: string;
}

export interface UseLfArgument extends FileArgument {
  dropBom?: boolean;
}

/** Names a view of a file or folder. Any further members reach the server as they are. */
export interface Subject extends FileArgument {
  view: string;
}

export interface GoToArgument extends FileArgument {
  position: Position;
  locations: Location[];
}

/** A place to jump to, or another view to open. */
export type Target = Location | Subject;

export interface View {
  title: string;
  /** A `folio` is opened as a new page to edit. */
  syntax: "text" | "markdown" | "diff" | "folio";
  text: string;
  /** Where each line of `text` leads. */
  lineTargets: (Target | null)[];
  svg: string | null;
  /** Where each element of `svg` leads, by its `data-target`. */
  targets: Target[];
}

export interface ViewParameters extends Subject {
  svg: boolean;
  /** The pixels that the picture must fit into. */
  width?: number;
  /** Asks for one `VIEW_CHANGED`, when anything that the view was made from changes. */
  follow: boolean;
}

/** The answer is null while the file does not have that view. */
export const VIEW_REQUEST = new RequestType<ViewParameters, View | null, void>("walklens/view");
export const VIEW_CHANGED = new NotificationType<Subject>("walklens/viewChanged");

/** Makes the server look at the disk again, for changes that no watcher reported. */
export const CATCH_UP = new NotificationType<object>("walklens/catchUp");
