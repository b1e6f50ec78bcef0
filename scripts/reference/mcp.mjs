import { listTools, TOOLS } from "../../packages/mcp/dist/catalogue.js";
import { code, table } from "./markdown.mjs";

// With these, the catalogue offers every tool, with its usual hints.
const SETTINGS = { plansAreReadOnly: true, hasPipelines: true };

function typeOf({ type, enum: options, items, properties }) {
  if (options) return options.map(code).join(", ");
  if (type === "array") return `list of ${typeOf(items)}`;
  return properties ? code(`{${Object.keys(properties).join(", ")}}`) : type;
}

function section({ name, description, inputSchema, outputSchema, annotations }) {
  const rows = Object.entries(inputSchema.properties).map(([argument, schema]) => [
    inputSchema.required?.includes(argument) ? `${code(argument)} (required)` : code(argument),
    typeOf(schema),
    schema.description ?? "",
  ]);
  const fields = Object.keys(outputSchema.properties ?? {}).map(code);
  const hints = Object.keys(annotations).filter((hint) => annotations[hint]);
  return [
    `### ${name}`,
    description,
    rows.length > 0 && table(["Argument", "Type", "Meaning"], rows),
    fields.length > 0 && `Main result fields: ${fields.join(", ")}.`,
    `Hints: ${hints.map(code).join(", ") || "none"}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function mcpTools() {
  const tools = listTools(SETTINGS);
  if (tools.length < TOOLS.length) throw new Error("SETTINGS in scripts/reference/mcp.mjs leaves an MCP tool out.");
  return tools.map(section).join("\n\n");
}
