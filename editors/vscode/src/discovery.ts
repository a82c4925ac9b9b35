/** Choosing the command that starts the server. */

import { execFile } from "node:child_process";
import { accessSync, constants, readdirSync, statSync } from "node:fs";
import * as path from "node:path";
import { promisify } from "node:util";
import { expandHome, isTrusted, searchPath, type Trust } from "./trust";

export interface Surroundings extends Trust {
  serverPath: string;
  pythonPath: string;
  env: NodeJS.ProcessEnv;
  extensionFolder: string;
}

export interface Launch {
  /** Where the server came from, in words for the log and the status item. */
  origin: string;
  command: string;
  args: string[];
  options: { cwd: string; env: NodeJS.ProcessEnv };
}

/** No server can be started. The message says what to do, and `setting` where. */
export class LaunchError extends Error {
  constructor(
    message: string,
    readonly setting: string,
  ) {
    super(message);
  }
}

const OLDEST_MINOR = 11;
const NEEDED = "walklens needs Python 3.11 or later";
const PYTHON_NAMES = [
  "python3",
  "python",
  "py",
  ...["15", "14", "13", "12", "11"].map((minor) => `python3.${minor}`),
];

export async function findServer(around: Surroundings): Promise<Launch> {
  const options = isolated(around);
  if (around.serverPath) {
    const command = fromSetting("walklens.serverPath", around.serverPath, around);
    return { origin: "the setting walklens.serverPath", command, args: ["server"], options };
  }
  const [installed] = onPath("walklens", around);
  if (installed) {
    return { origin: "PATH", command: installed, args: ["server"], options };
  }
  const launcher = path.join(around.extensionFolder, "launch.py");
  const command = await findPython(around);
  return { origin: "the bundle", command, args: ["-I", "-S", launcher, "server"], options };
}

/** Outside the workspace and deaf to PYTHONPATH, so that no other module can stand in for ours. */
function isolated(around: Surroundings): Launch["options"] {
  const replaced = /^(PATH|PYTHONPATH|PYTHONHOME)$/i;
  const kept = Object.entries(around.env).filter(([name]) => !replaced.test(name));
  const PATH = searchPath(around.env, around).join(path.delimiter);
  return { cwd: around.extensionFolder, env: { ...Object.fromEntries(kept), PATH } };
}

async function findPython(around: Surroundings): Promise<string> {
  const setting = "walklens.pythonPath";
  const candidates = around.pythonPath
    ? [fromSetting(setting, around.pythonPath, around)]
    : PYTHON_NAMES.flatMap((name) => onPath(name, around));
  let tooOld: string | undefined;
  for (const python of candidates) {
    const version = await pythonVersion(python, around);
    if (version) {
      const [major, minor] = version;
      if (major > 3 || (major === 3 && minor >= OLDEST_MINOR)) return python;
      tooOld ??= `${python} is Python ${version.join(".")}`;
    }
  }
  const absent = around.pythonPath ? `${around.pythonPath} is not a Python` : "none is on PATH";
  const advice = `Install one and restart the server, or set ${setting} to one.`;
  throw new LaunchError(`${NEEDED}, but ${tooOld ?? absent}. ${advice}`, setting);
}

/** Undefined for a program that fails, as version managers' shims and Windows's stub do. */
async function pythonVersion(
  python: string,
  around: Surroundings,
): Promise<[number, number] | undefined> {
  const options = { ...isolated(around), timeout: 20_000 };
  try {
    const { stdout, stderr } = await promisify(execFile)(python, ["--version"], options);
    const match = /^Python (\d+)\.(\d+)/.exec(stdout + stderr);
    return match ? [Number(match[1]), Number(match[2])] : undefined;
  } catch {
    return undefined;
  }
}

function fromSetting(setting: string, value: string, around: Surroundings): string {
  const written = expandHome(value, around.home).replace(/^\$\{workspaceFolder\}/, ".");
  const [folder] = around.workspaceFolders;
  let found: string | undefined;
  if (path.isAbsolute(written)) {
    found = written;
  } else if (path.basename(written) === written) {
    [found] = onPath(written, around);
  } else if (folder && isTrusted(folder, around)) {
    found = path.resolve(folder, written);
  } else {
    const problem = `${setting} is relative, so it would be a program of whichever workspace is open.`;
    const advice = "Give its full path, or list this folder in walklens.trustedFolders.";
    throw new LaunchError(`${problem} ${advice}`, setting);
  }
  if (found && isProgram(found)) return found;
  const problem = `${setting} is "${value}", which is not a program.`;
  throw new LaunchError(`${problem} Correct it or clear it.`, setting);
}

function onPath(name: string, around: Surroundings): string[] {
  const file = process.platform === "win32" && !name.endsWith(".exe") ? `${name}.exe` : name;
  return searchPath(around.env, around)
    .map((folder) => path.join(folder, file))
    .filter(isProgram);
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return isStoreAlias(file);
  }
}

/** The Microsoft Store puts aliases on PATH that can be run, although `stat` fails on them. */
function isStoreAlias(file: string): boolean {
  if (!/[/\\]WindowsApps[/\\]/i.test(file)) return false;
  try {
    return readdirSync(path.dirname(file)).includes(path.basename(file));
  } catch {
    return false;
  }
}
