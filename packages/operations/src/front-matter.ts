import { isRecord } from "@hermes-action/base";
import { dataOf, parseBoundedYaml } from "@hermes-action/base/yaml";
import { isMap } from "yaml";

const MAX_FRONT_MATTER_BYTES = 16 * 1024;

/** `fields` is undefined where the text has no front matter. */
export type FrontMatter = { fields?: Record<string, unknown>; body: string } | { fault: string };

/** Splits a Markdown text whose lines end in LF. With `failsafe`, every value stays the text that was typed. */
export function splitFrontMatter(text: string, schema: "core" | "failsafe"): FrontMatter {
  const opening = /^---[^\S\n]*(\n|$)/.exec(text)?.[0];
  if (opening === undefined) return { body: text };
  const rest = text.slice(opening.length);
  const closing = /(?<=^|\n)---[^\S\n]*(\n|$)/.exec(rest);
  if (!closing) return { fault: "its front matter has no closing line of ---" };
  const yaml = rest.slice(0, closing.index);
  if (Buffer.byteLength(yaml) > MAX_FRONT_MATTER_BYTES)
    return { fault: `its front matter is larger than ${MAX_FRONT_MATTER_BYTES} bytes` };
  try {
    const document = parseBoundedYaml(yaml, { schema });
    const [error] = document.errors;
    const line = error && yaml.slice(0, error.pos[0]).split("\n").length + 1;
    if (error) return { fault: `line ${line} of its front matter is not valid YAML: ${error.message}` };
    // Of two equal keys, a reader may see the first while the second counts.
    const keys = isMap(document.contents) ? document.contents.items.map(({ key }) => String(key).toLowerCase()) : [];
    if (new Set(keys).size < keys.length) return { fault: "its front matter has a key twice" };
    const fields = dataOf(document) ?? {};
    if (isRecord(fields)) return { fields, body: rest.slice(closing.index + closing[0].length) };
    return { fault: "its front matter is not a list of `key: value` lines" };
  } catch {
    return { fault: "its front matter is not valid YAML" };
  }
}
