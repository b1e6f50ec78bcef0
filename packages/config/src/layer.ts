import { dirname } from "node:path";
import { BridgeError, decodeText, type Env, readRegularFile, resolveUserPath, sha256 } from "@hermes-action/base";
import { check, type KeyPath } from "./check.js";
import { parseYaml } from "./parse-yaml.js";
import { configSchema, type Layer } from "./schema.js";

const MAX_FILE_BYTES = 256 * 1024;

export interface ConfigFile {
  path: string;
  layer: Layer;
  /** Of the very bytes that were parsed, so that trust cannot be given to one content and used for another. */
  fingerprint: string;
  lineOf(path: KeyPath): number;
}

export function invalid(problems: readonly string[]): BridgeError {
  return new BridgeError(
    "invalid_config",
    `The configuration is not valid:\n${problems.map((problem) => `  ${problem}`).join("\n")}`,
    "Correct it and try again. docs/configuration.md lists every key.",
  );
}

/** Paths count from the file that names them. From the working directory, any repository could supply them. */
function anchorPaths(layer: Layer, base: string, env: Env): Layer {
  const { runtime, context, secrets, vault, pipelines = {} } = layer;
  if (runtime?.command?.includes("/")) runtime.command = resolveUserPath(runtime.command, base, env);
  if (context?.roots) context.roots = context.roots.map((root) => resolveUserPath(root, base, env));
  if (secrets?.env_file) secrets.env_file = resolveUserPath(secrets.env_file, base, env);
  if (vault) vault.path = resolveUserPath(vault.path, base, env);
  for (const step of Object.values(pipelines).flatMap(({ steps }) => steps)) {
    if (step.workdir) step.workdir = resolveUserPath(step.workdir, base, env);
  }
  return layer;
}

/** Web pages and Japanese keyboards produce spaces that look like YAML's, and are not. */
function oddSpace(path: string, text: string): string[] {
  const line = text.split(/\r\n?|\n/).findIndex((content) => /^ *([^\s#]+:|-)?[\u00a0\u3000]/.test(content));
  return line < 0 ? [] : [`${path}:${line + 1}: This line has a no-break or full-width space. Type a plain one.`];
}

export function inlineLayer(input: unknown, cwd: string, env: Env): Layer {
  const checked = check(configSchema, input);
  if (!checked.ok) throw invalid(checked.problems.map(({ text }) => `config: ${text}`));
  return anchorPaths(checked.value, cwd, env);
}

/** Undefined when there is no such file. */
export function readConfigFile(path: string, env: Env): ConfigFile | undefined {
  const file = readRegularFile(path, MAX_FILE_BYTES);
  if (!file.ok && file.missing) return undefined;
  if (!file.ok) throw invalid([`${path} cannot be read: ${file.reason}.`]);
  if (file.size > MAX_FILE_BYTES) throw invalid([`${path} is larger than ${MAX_FILE_BYTES} bytes.`]);
  const decoded = decodeText(file.bytes);
  if (!decoded.ok) throw invalid([`${path} cannot be read: ${decoded.reason}. Save it as UTF-8.`]);

  const yaml = parseYaml(decoded.text);
  const checked = check(configSchema, yaml.value ?? {});
  const problems = checked.ok
    ? yaml.errors
    : checked.problems.map(({ path, text }) => ({ line: yaml.lineOf(path), text }));
  if (!checked.ok || problems.length > 0) {
    const lines = problems.sort((a, b) => a.line - b.line).map(({ line, text }) => `${path}:${line}: ${text}`);
    throw invalid([...lines, ...oddSpace(path, decoded.text)]);
  }
  return {
    path,
    layer: anchorPaths(checked.value, dirname(path), env),
    fingerprint: sha256(file.bytes),
    lineOf: yaml.lineOf,
  };
}
