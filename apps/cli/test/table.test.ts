import { expect, test } from "vitest";
import { screenRows } from "../src/terminal/table.js";

test("the rows of an action are counted by width, also for a line as long as a draft may be", () => {
  expect(screenRows(`title\n\n${"a語".repeat(64_000)}`, 80)).toBe(2 + (3 * 64_000) / 80);
});
