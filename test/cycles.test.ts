import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../fixtures/dist/vitest.js";

const SCRIPT = join(import.meta.dirname, "../scripts/check-cycles.mjs");

function check(files) {
  const box = sandbox("none");
  box.write("apps/empty/package.json", "{}");
  for (const [path, code] of Object.entries(files)) box.write(`packages/p/src/${path}`, code);
  return box.spawn("node", [SCRIPT, box.project]).finished;
}

test.each([
  'import { two } from "../a/two.js";',
  'import type { Two } from "../a/two.js";',
  'export { two } from "../a/two.js";',
  'export * from "../a/two.js";',
  'const load = () => import("../a/two.js");',
  'type Two = typeof import("../a/two.js");',
])("a cycle of folders that is closed by `%s` fails, and names its imports", async (code) => {
  const { code: exitCode, stderr } = await check({
    "index.ts": 'import "./a/one.js";',
    "a/one.ts": 'import "../b/one.js";',
    "a/two.ts": "",
    "b/one.ts": code,
  });
  expect(exitCode).toBe(1);
  expect(stderr.trim().split("\n").slice(1)).toEqual([
    "  packages/p/src/a/one.ts imports packages/p/src/b/one.ts",
    "  packages/p/src/b/one.ts imports packages/p/src/a/two.ts",
  ]);
});

test("a folder and its parent's files are two folders, and a cycle may be long", async () => {
  const { code, stderr } = await check({
    "index.ts": 'import "./top.js";',
    "top.ts": 'import "./a/one.js";',
    "a/one.ts": 'import "../b/one.js";',
    "b/one.ts": 'import "../common.js";',
    "common.ts": "",
  });
  expect(code).toBe(1);
  expect(stderr.match(/ imports packages/g)).toHaveLength(3);
});

test("entry files, imports within a folder and comments make no cycle", async () => {
  const finished = await check({
    "index.ts": 'import "./a/one.js";',
    "a/one.ts": 'import "../common.js"; import "./two.js";',
    "a/two.ts": 'import "./one.js";',
    "common.ts": '// import "./a/one.js";',
  });
  expect(finished).toMatchObject({ code: 0, stderr: "" });
});
