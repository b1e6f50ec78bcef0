import { createRequire } from "node:module";
import { DURATION_PATTERN } from "../../packages/base/dist/index.js";
import { DEFAULTS } from "../../packages/config/dist/index.js";
import { configSchema } from "../../packages/config/dist/schema.js";
import { manifestSchema } from "../../packages/host/dist/manifest/schema.js";
import { assertDescribed } from "./described.mjs";
import { CONFIG_KEYS } from "./descriptions/config.mjs";
import { MANIFEST_KEYS } from "./descriptions/manifest.mjs";
import { code, table } from "./markdown.mjs";

// The root manifest is also installed by npm, so the converter is taken from a package that has it.
const { toJsonSchema } = createRequire(new URL("../../packages/config/", import.meta.url))("@valibot/to-json-schema");

const NOUNS = { string: "text", object: "map" };
const UNITS = { d: 86_400, h: 3600, m: 60, s: 1 };

/** Every key below a JSON Schema. In a path, `*` is a name of the user's choice and `[]` an item of a list. */
function keysOf(schema, prefix = "") {
  if (schema.items) return keysOf(schema.items, `${prefix}[]`);
  if (schema.additionalProperties) return keysOf(schema.additionalProperties, `${prefix}.*`);
  return Object.entries(schema.properties ?? {}).flatMap(([name, child]) => {
    const path = prefix ? `${prefix}.${name}` : name;
    return [{ path, schema: child, required: schema.required?.includes(name) }, ...keysOf(child, path)];
  });
}

const keysOfValibot = (schema) => keysOf(toJsonSchema(schema, { typeMode: "input", errorMode: "ignore" }));
const isDuration = ({ anyOf = [] }) => anyOf.some(({ pattern }) => pattern === DURATION_PATTERN.source);

function typeOf(schema) {
  const { type, anyOf, items, minimum, maximum } = schema;
  if (isDuration(schema)) return "duration";
  if (anyOf) return anyOf.map(typeOf).join(" or ");
  if (schema.const !== undefined) return code(schema.const);
  if (schema.enum) return schema.enum.map(code).join(", ");
  if (items) return items.enum ? `list of ${typeOf(items)}` : "list";
  if (maximum < Number.MAX_SAFE_INTEGER) return `${minimum} to ${maximum.toLocaleString("en")}`;
  return NOUNS[type] ?? type;
}

function defaultOf({ schema, required }, value = schema.default) {
  if (required) return "required";
  if (value === undefined || (typeof value === "object" && !Array.isArray(value))) return "";
  if (Array.isArray(value)) return code(`[${value.join(", ")}]`);
  if (!isDuration(schema) || typeof value !== "number") return code(value);
  const [unit, seconds] = Object.entries(UNITS).find(([, size]) => value % size === 0);
  return code(`${value / seconds}${unit}`);
}

/** A section for each top-level key. */
function sections(keys, descriptions, defaults) {
  const valueAt = (path) => path.split(".").reduce((value, name) => value?.[name], defaults);
  const row = (key) => [code(key.path), typeOf(key.schema), defaultOf(key, valueAt(key.path)), descriptions[key.path]];
  const topOf = ({ path }) => /^\w+/.exec(path)[0];
  return [...new Set(keys.map(topOf))]
    .map((top) => {
      const rows = keys.filter((key) => topOf(key) === top).map(row);
      return `### ${top}\n\n${table(["Key", "Type", "Default", "Meaning"], rows)}`;
    })
    .join("\n\n");
}

const pathsOf = (keys) => keys.map(({ path }) => path);

export function configKeys() {
  const keys = keysOfValibot(configSchema);
  const forEditors = keys.flatMap(({ path, schema }) => (schema.description ? [[path, schema.description]] : []));
  const descriptions = { ...Object.fromEntries(forEditors), ...CONFIG_KEYS };
  assertDescribed(pathsOf(keys), descriptions, "config.mjs");
  return sections(keys, descriptions, DEFAULTS);
}

export function manifestKeys() {
  // These repeat the keys of a profile and of its model.
  const keys = keysOfValibot(manifestSchema).filter(({ path }) => !/^defaults\.|\.fallback\[\]/.test(path));
  assertDescribed(pathsOf(keys), MANIFEST_KEYS, "manifest.mjs");
  return sections(keys, MANIFEST_KEYS, {});
}
