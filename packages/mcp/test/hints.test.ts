import { expect, test } from "vitest";
import { listTools, TOOLS } from "../src/catalogue.js";

test("every tool refuses unknown arguments, and none is both read-only and destructive", () => {
  const tools = listTools({ plansAreReadOnly: true, hasPipelines: true });
  expect(tools).toHaveLength(TOOLS.length);
  for (const { inputSchema, annotations } of tools) {
    expect(inputSchema.additionalProperties).toBe(false);
    expect(annotations.readOnlyHint && annotations.destructiveHint).toBe(false);
  }
});
