/** Naming what a view is of, and asking the server for it. */

import { Uri } from "vscode";
import { type Subject, type View, VIEW_REQUEST } from "../protocol";
import type { Server } from "../server";

export const GONE = "There is nothing to show for this file or folder now.";

/** The server and VS Code may spell one URI in two ways. */
export function isSameView(one: Subject, other: Subject): boolean {
  return (
    one.view === other.view && Uri.parse(one.uri).toString() === Uri.parse(other.uri).toString()
  );
}

/** A view's title with its file and that file's folder, since many files share one name. */
export function titleOf({ uri }: Subject, view: View): string {
  const name = Uri.parse(uri).path.split("/").filter(Boolean).slice(-2).join("/");
  return name ? `${view.title} · ${name}` : view.title;
}

/** Asks for a picture if a `width` is given, and for text alone if not. */
export async function ask(server: Server, subject: Subject, width?: number): Promise<View | null> {
  const parameters = { ...subject, svg: width !== undefined, width, follow: true };
  return (await (await server.ready())?.sendRequest(VIEW_REQUEST, parameters)) ?? null;
}
