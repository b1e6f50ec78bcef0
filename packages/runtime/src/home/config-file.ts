import { join } from "node:path";
import { isRecord, own, rememberingLast, unlessRefused } from "@hermes-action/base";
import { dataOf, parseBoundedYaml } from "@hermes-action/base/yaml";
import { isNode } from "yaml";
import { lineAt, readText, unusable } from "./files.js";

export type KeyPath = readonly (string | number)[];

export interface HermesConfig {
  text: string;
  value: Record<string, unknown>;
  /** `file:line` of a key. */
  place(keys: KeyPath): string;
}

export const hermesConfigPath = (home: string): string => join(home, "config.yaml");

export function valueAt(value: unknown, keys: KeyPath): unknown {
  return keys.reduce<unknown>(
    (inner, key) => (Array.isArray(inner) ? inner[Number(key)] : isRecord(inner) ? own(inner, String(key)) : undefined),
    value,
  );
}

/** As PyYAML reads it: YAML 1.1, where the last of two equal keys counts. */
export function parseHermesConfig(source: string, path: string): HermesConfig {
  // A lone CR ends a line too. The parser would take the whole file for one line, and perhaps for one comment.
  const text = source.replace(/\r(?!\n)/g, "\n");
  const document = parseBoundedYaml(text, {
    version: "1.1",
    // To PyYAML, `y` and `n` are text.
    customTags: (tags) =>
      tags.map((tag) =>
        typeof tag === "object" && tag.tag.endsWith(":bool") && tag.test
          ? { ...tag, test: new RegExp(`(?!.$)${tag.test.source}`) }
          : tag,
      ),
  });
  const [error] = [...document.errors, ...document.warnings.filter(({ code }) => code === "TAG_RESOLVE_FAILED")];
  if (error?.code === "RESOURCE_EXHAUSTION") throw unusable(`${path}:${lineAt(text, error.pos[0])}`, error.message);
  // Only the code, since the message may quote a secret.
  if (error) throw unusable(`${path}:${lineAt(text, error.pos[0])}`, `It is not valid YAML (${error.code})`);
  let value: unknown;
  try {
    value = dataOf(document) ?? {};
  } catch {
    throw unusable(`${path}:1`, "It is not valid YAML: an alias has no anchor, or merges what is no map");
  }
  if (!isRecord(value)) throw unusable(`${path}:1`, "It is not a map of keys and values");
  const place = (keys: KeyPath): string => {
    const node = document.getIn(keys, true);
    if (isNode(node) && node.range) return `${path}:${lineAt(text, node.range[0])}`;
    return keys.length > 0 ? place(keys.slice(0, -1)) : `${path}:1`;
  };
  return { text, value, place };
}

export function readHermesConfig(home: string): HermesConfig {
  return parseHermesConfig(readText(hermesConfigPath(home)) ?? "", hermesConfigPath(home));
}

const tryText = (home: string): string | undefined =>
  unlessRefused(["invalid_config"], () => readText(hermesConfigPath(home)));
const valueIn = rememberingLast((text: string) => parseHermesConfig(text, "").value);

/** Undefined if the file is missing, empty or unusable. */
export function tryHermesConfig(home: string): Readonly<Record<string, unknown>> | undefined {
  const text = tryText(home);
  return text ? unlessRefused(["invalid_config"], () => valueIn(text)) : undefined;
}

export function mcpServerNames(home: string): string[] {
  const servers = valueAt(tryHermesConfig(home), ["mcp_servers"]);
  return isRecord(servers) ? Object.keys(servers) : [];
}

/** How long a Hermes that limits its hooks waits for one. It then blocks the call, without ending the hook. */
export function hookTimeoutSeconds(home: string): number {
  const seconds = Number(valueAt(tryHermesConfig(home), ["plugins", "hook_callback_timeout"]) ?? Number.NaN);
  return seconds === 0 ? Number.POSITIVE_INFINITY : seconds > 0 ? seconds : 30;
}

/** Several keys can have Hermes hand its turns to Codex. Most runs need not parse the file, so its text is searched first. */
export function mayHandToCodex(home: string): boolean {
  const setting = /codex_app_server/i;
  // A file that we cannot read, Hermes cannot read either.
  if (!setting.test(tryText(home) ?? "")) return false;
  // The word may stand in a comment. If the file cannot be parsed, it is taken not to.
  const config = tryHermesConfig(home);
  return config === undefined || setting.test(JSON.stringify(config));
}
