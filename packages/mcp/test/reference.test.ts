import { expect, test } from "vitest";
import { listTools } from "../src/catalogue.js";

const bridge = { plansAreReadOnly: true, pipelines: { configured: () => [{}] } };

function typeOf({ type, enum: options, items, properties }) {
  if (options) return options.map((option) => `\`${option}\``).join(", ");
  if (type === "array") return `list of ${typeOf(items)}`;
  return properties ? `\`{${Object.keys(properties).join(", ")}}\`` : type;
}

function section({ name, description, inputSchema, outputSchema, annotations }) {
  const rows = Object.entries(inputSchema.properties).map(([argument, schema]) => {
    const required = inputSchema.required?.includes(argument) ? " (required)" : "";
    return `| \`${argument}\`${required} | ${typeOf(schema)} | ${schema.description ?? ""} |`;
  });
  const fields = Object.keys(outputSchema.properties ?? {}).map((field) => `\`${field}\``);
  const hints = Object.keys(annotations).filter((hint) => annotations[hint]);
  return [
    `## ${name}`,
    description,
    rows.length > 0 && ["| Argument | Type | Meaning |", "|---|---|---|", ...rows].join("\n"),
    `${fields.length > 0 ? `Main result fields: ${fields.join(", ")}. ` : ""}Hints: ${hints.map((hint) => `\`${hint}\``).join(", ") || "none"}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

test("the tool reference matches the declarations (refresh it with `npm test -- -u`)", async () => {
  const intro =
    "Generated from the declarations in `packages/mcp/src/tools`. [MCP](mcp.md) explains the flows; jobs and approvals have the [command line's fields](cli.md#json).";
  const page = ["# MCP tools", intro, ...listTools(bridge).map(section)].join("\n\n");
  await expect(`${page}\n`).toMatchFileSnapshot("../../../docs/mcp-tools.md");
});

test("every tool refuses unknown arguments, and none is both read-only and destructive", () => {
  for (const { inputSchema, annotations } of listTools(bridge)) {
    expect(inputSchema.additionalProperties).toBe(false);
    expect(annotations.readOnlyHint && annotations.destructiveHint).toBe(false);
  }
});
