import { dirname } from "node:path";
import { BridgeError, type Env, rememberingLast, resolveUserPath, sha256 } from "@hermes-action/base";
import { check, checkYaml, type KeyPath } from "./check.js";
import { parseYaml } from "./parse-yaml.js";
import { configSchema, type Layer } from "./schema.js";
import { readYamlFile } from "./yaml-file.js";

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
    "Correct it and try again. docs/reference/config.md lists every key.",
  );
}

/** Paths count from the file that names them. From the working directory, any repository could supply them. */
function anchorPaths(layer: Layer, base: string, env: Env): Layer {
  const { runtime, context, secrets, vault, gates = [], pipelines = {} } = layer;
  if (runtime?.command?.includes("/")) runtime.command = resolveUserPath(runtime.command, base, env);
  if (context?.roots) context.roots = context.roots.map((root) => resolveUserPath(root, base, env));
  if (secrets?.env_file) secrets.env_file = resolveUserPath(secrets.env_file, base, env);
  if (vault) vault.path = resolveUserPath(vault.path, base, env);
  for (const gate of gates) {
    if (!gate.within) continue;
    gate.within = gate.within.flatMap((path) =>
      path === "{vault}" ? (vault?.path ?? []) : resolveUserPath(path, base, env),
    );
  }
  for (const step of Object.values(pipelines).flatMap(({ steps }) => steps)) {
    if (step.workdir) step.workdir = resolveUserPath(step.workdir, base, env);
  }
  return layer;
}

export function inlineLayer(input: unknown, cwd: string, env: Env): Layer {
  const checked = check(configSchema, input);
  if (!checked.ok) throw invalid(checked.problems.map(({ text }) => `config: ${text}`));
  return anchorPaths(checked.value, cwd, env);
}

// The gate reads the file for each tool call. The same bytes need not be parsed again.
const parseConfig = rememberingLast(parseYaml);
const checkConfig = rememberingLast((value: unknown) => checkYaml(configSchema, value ?? {}));

/** Undefined when there is no such file. */
export function readConfigFile(path: string, env: Env): ConfigFile | undefined {
  const file = readYamlFile(path, invalid, parseConfig);
  if (!file) return undefined;
  const checked = checkConfig(file.value);
  if (!checked.ok) throw file.refuse(checked.problems);
  return {
    path,
    layer: anchorPaths(structuredClone(checked.value), dirname(path), env),
    fingerprint: sha256(file.bytes),
    lineOf: file.lineOf,
  };
}
