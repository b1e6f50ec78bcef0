import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, onTestFinished, test } from "vitest";
import { nodeProgram } from "../src/index.js";

test.each([
  ["homebrew/Cellar/node/24.9.0_1", "homebrew/opt/node"],
  ["homebrew/Cellar/node@22/22.20.0", "homebrew/opt/node@22"],
  ["snap/node/10653", "snap/node/current"],
])("a Node in %s is started through %s, which outlasts an upgrade", (versioned, lasting) => {
  const [box, { execPath }] = [sandbox("none"), process];
  onTestFinished(() => void Object.assign(process, { execPath }));
  process.execPath = box.write(join(versioned, "bin/node"), "", 0o755);
  const link = join(box.project, lasting);
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(join(box.project, versioned), link);
  expect(nodeProgram({})).toBe(join(link, "bin/node"));
  rmSync(link);
  expect(nodeProgram({})).toBe(process.execPath);
});
