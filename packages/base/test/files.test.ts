import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";
import { writeFileAtomic } from "../src/index.js";

test("a write removes what a killed writer of the same file left, and nothing else", () => {
  const box = sandbox("none");
  const others = ["a.json.tmp", "a.json.1.bak.tmp", "b.json.12.k3j4h5g6f7.tmp"];
  for (const name of ["a.json.12.k3j4h5g6f7.tmp", ...others]) utimesSync(box.write(name, ""), 0, 0);
  box.write("a.json.13.beingwritten.tmp", "");
  writeFileAtomic(join(box.project, "a.json"), "{}");
  expect(readdirSync(box.project).sort()).toEqual(["a.json", "a.json.13.beingwritten.tmp", ...others].sort());
});
