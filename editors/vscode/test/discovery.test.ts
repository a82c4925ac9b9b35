import assert from "node:assert/strict";
import fs from "node:fs";
import * as path from "node:path";
import { test, type TestContext } from "node:test";
import { findServer, type Surroundings } from "../src/discovery";
import { folderWith } from "./folder";

const python = (version: string) => `#!/bin/sh\necho Python ${version}\n`;

function machine(context: TestContext, files: Record<string, string>): Surroundings {
  const home = folderWith(context, files);
  const env = { PATH: `${home}/first:${home}/second`, PYTHONPATH: "." };
  return {
    serverPath: "",
    pythonPath: "",
    workspaceFolders: [`${home}/project`],
    trustedFolders: [],
    home,
    env,
    extensionFolder: home,
  };
}

void test("the setting comes first, then PATH, then the bundle", async (context) => {
  const files = { "own/walklens": "", "second/walklens": "", "first/python3": python("3.11.0") };
  const around = machine(context, files);
  const set = await findServer({ ...around, serverPath: "~/own/walklens" });
  assert.equal(set.command, `${around.home}/own/walklens`);
  assert.equal((await findServer(around)).command, `${around.home}/second/walklens`);
  const bundled = await findServer({ ...around, env: { PATH: `${around.home}/first` } });
  assert.equal(bundled.command, `${around.home}/first/python3`);
  assert.deepEqual(bundled.args, ["-I", "-S", `${around.home}/launch.py`, "server"]);
});

void test("the server starts outside the workspace, without PYTHONPATH", async (context) => {
  const around = machine(context, { "first/walklens": "" });
  const { options } = await findServer(around);
  assert.deepEqual(options, { cwd: around.extensionFolder, env: { PATH: around.env.PATH } });
});

void test("a relative setting needs a trusted folder", async (context) => {
  const around = machine(context, { "project/.venv/bin/walklens": "" });
  for (const serverPath of [".venv/bin/walklens", "${workspaceFolder}/.venv/bin/walklens"]) {
    for (const trustedFolders of [[], ["."], ["~/proj"]])
      await assert.rejects(findServer({ ...around, serverPath, trustedFolders }), /trustedFolders/);
    const launch = await findServer({ ...around, serverPath, trustedFolders: ["~/project"] });
    assert.equal(launch.command, `${around.home}/project/.venv/bin/walklens`);
  }
});

void test("the workspace's own folders on PATH count only if it is trusted", async (context) => {
  const around = machine(context, {
    "project/.venv/bin/walklens": "",
    "project/.venv/bin/python3": python("3.12.1"),
    "first/python3": python("3.11.0"),
  });
  const own = `${around.home}/project/.venv/bin`;
  around.env.PATH = `${own}:${around.home}/first`;
  const { command, options } = await findServer(around);
  assert.equal(command, `${around.home}/first/python3`);
  assert.equal(options.env.PATH, `${around.home}/first`);
  for (const allowed of [{ trustedFolders: ["~/project"] }, { workspaceFolders: [around.home] }])
    assert.equal((await findServer({ ...around, ...allowed })).command, `${own}/walklens`);
});

void test("a relative entry of PATH is not searched", async (context) => {
  const around = machine(context, { "first/walklens": "" });
  const env = { PATH: path.relative(".", `${around.home}/first`) };
  await assert.rejects(findServer({ ...around, env }), /none is on PATH/);
});

void test("old and broken Pythons are passed over", async (context) => {
  const around = machine(context, {
    "first/python3": python("3.9.18"),
    "first/python": "#!/bin/sh\nexit 127\n",
    "second/python3.12": python("3.12.1"),
  });
  assert.equal((await findServer(around)).command, `${around.home}/second/python3.12`);
});

void test("each failure says what to do", async (context) => {
  const around = machine(context, {
    "first/python": `#!/bin/sh\necho Python 2.7.18 >&2\n`,
    cat: "",
  });
  await assert.rejects(findServer(around), /3\.11 or later, but .* is Python 2\.7\. Install one/);
  await assert.rejects(findServer({ ...around, pythonPath: "~/cat" }), /~\/cat is not a Python/);
  await assert.rejects(findServer({ ...around, serverPath: "~/first" }), {
    message: 'walklens.serverPath is "~/first", which is not a program. Correct it or clear it.',
    setting: "walklens.serverPath",
  });
});

void test("a Store alias is run although it cannot be examined", async (context) => {
  const around = machine(context, {
    "WindowsApps/python3": "#!/bin/sh\nexit 9009\n",
    "WindowsApps/python": python("3.12.1"),
  });
  context.mock.method(fs, "statSync", () => {
    throw Object.assign(new Error("permission denied"), { code: "EACCES" });
  });
  const launch = await findServer({ ...around, env: { PATH: `${around.home}/WindowsApps` } });
  assert.equal(launch.command, `${around.home}/WindowsApps/python`);
});
