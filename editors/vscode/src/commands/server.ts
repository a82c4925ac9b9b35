/** Commands for when the server does not do what it should. */

import { commands } from "vscode";
import type { Register } from "./host";

export const serverCommands: Register = ({ server, log }) => [
  commands.registerCommand("walklens.restart", () => server.restart()),
  commands.registerCommand("walklens.showLog", () => {
    log.show(true);
  }),
];
