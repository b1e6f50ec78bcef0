import { toJsonSchema } from "@valibot/to-json-schema";
import { expect, test } from "vitest";
import { configSchema } from "../src/schema.js";

test("the JSON Schema for editors matches the config schema (refresh it with `npm test -- -u`)", async () => {
  const schema = toJsonSchema(configSchema, { typeMode: "input", ignoreActions: ["check"] });
  await expect(`${JSON.stringify({ title: "hermes-action configuration", ...schema }, null, 2)}\n`).toMatchFileSnapshot(
    "../config.schema.json",
  );
});
