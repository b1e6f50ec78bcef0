import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";

test("the demo says that it uses a stand-in, and has one side effect, after the approval", { tags: "slow" }, () => {
  const output = execFileSync(process.execPath, [join(import.meta.dirname, "../scripts/demo.mjs")], {
    encoding: "utf8",
  });
  expect(output).toMatch(/^This demo uses a STAND-IN/);
  expect(output).not.toContain("SCRIPT<<");
  expect(output.match(/(?<=ledger: )\d+/g)).toEqual(["0", "0", "1", "1"]);
  expect(output).toMatch(/is rehearsed.*\| to: "team@example\.com".*1\. done.*Every action has a receipt/s);
});
