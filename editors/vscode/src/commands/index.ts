/** Every file of commands. To add one, list it here and name its commands in package.json. */

import { componentCommands } from "./component";
import { editingCommands } from "./editing";
import type { Register } from "./host";
import { kernelLogCommands } from "./kernelLog";
import { serverCommands } from "./server";
import { summaryCommands } from "./summary";

export const COMMANDS: Register[] = [
  componentCommands,
  editingCommands,
  kernelLogCommands,
  serverCommands,
  summaryCommands,
];
