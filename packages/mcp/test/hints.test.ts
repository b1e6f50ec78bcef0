import { expect, test } from "vitest";
import { listTools } from "../src/catalogue.js";

const bridge = { plansAreReadOnly: true, pipelines: { configured: () => [{}] } };

test("every tool refuses unknown arguments, and none is both read-only and destructive", () => {
  for (const { inputSchema, annotations } of listTools(bridge)) {
    expect(inputSchema.additionalProperties).toBe(false);
    expect(annotations.readOnlyHint && annotations.destructiveHint).toBe(false);
  }
});
