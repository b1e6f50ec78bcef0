import { mkdirSync, renameSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";
import { watchStartUpFiles } from "../dist/hermes-cli/start-up-files.js";

const HOME = "../home/.hermes";

function watch() {
  const box = sandbox();
  const [login, link] = [box.write("login.json", "1"), box.write("link.js", "1")];
  box.write("../bin/mail-server", "1", 0o755);
  box.configureHermes(["mcp_servers", "mail"], { command: "mail-server", args: ["main.js"], env: { LOGIN: login } });
  for (const name of [".env", "plugins/other/__init__.py"]) box.write(`${HOME}/${name}`, "1");
  const installation = { program: join(box.root, "bin", "hermes"), project: join(box.root, "install") };
  const start = { installation, home: box.hermesHome, cwd: box.project, env: box.env, linkCommand: [link] };
  return { box, isUnchanged: watchStartUpFiles(start) };
}

test.each([
  ...["config.yaml", ".env", ".op.env", ".hermes-action/limits.json", "mcp-tokens/mail.json"].map(
    (name) => `${HOME}/${name}`,
  ),
  ...[`${HOME}/plugins/other/__init__.py`, `${HOME}/plugins/new/plugin.yaml`, "link.js"],
  ...["../bin/hermes", "../install/hermes_cli/__init__.py", "../install/.env"],
  ...["../bin/mail-server", "main.js", "login.json"],
])("a Hermes is stale once %s is written", (path) => {
  const { box, isUnchanged } = watch();
  expect(isUnchanged()).toBe(true);
  box.write(path, "22");
  expect(isUnchanged()).toBe(false);
});

test.each([
  ["a plugin is removed", (box) => rmSync(join(box.hermesHome, "plugins", "other"), { recursive: true })],
  [
    "a file is swapped for one of the same size and time",
    (box) => {
      const [path, other] = [join(box.hermesHome, ".env"), box.write("other", "2")];
      utimesSync(other, statSync(path).atime, statSync(path).mtime);
      renameSync(other, path);
    },
  ],
  [
    "its directory is swapped for another",
    (box) => {
      renameSync(box.project, `${box.project}.old`);
      mkdirSync(box.project);
    },
  ],
])("a Hermes is stale once %s", (_, change) => {
  const { box, isUnchanged } = watch();
  change(box);
  expect(isUnchanged()).toBe(false);
});

test("what Hermes writes as it runs, and work in its directory, leave it fresh", () => {
  const { box, isUnchanged } = watch();
  for (const path of [`${HOME}/state.db`, `${HOME}/plugins/other/__pycache__/a.pyc`, "notes.md"]) box.write(path, "2");
  expect(isUnchanged()).toBe(true);
});
