// What `host setup` is told, and what it remembers between runs. Neither holds a secret.
import { join } from "node:path";
import {
  type BridgeError,
  type Env,
  invalidRequest,
  LANGUAGES,
  readStored,
  stateDirectory,
  writeStored,
} from "@hermes-action/base";
import { checkYaml, values as is, readYamlFile, section } from "@hermes-action/config";
import * as v from "valibot";
import { model, userId } from "../manifest/schema.js";
import { port } from "../manifest/shapes.js";

const optional = v.optional;

export const answersSchema = section({
  language: optional(is.oneOf(LANGUAGES)),
  timezone: optional(is.timeZone),
  vault: optional(is.text),
  model: optional(v.union([is.label, model], "must be a model's name, or a map with provider and name")),
  profiles: optional(is.list(is.profile)),
  repository: optional(is.nonEmptyText),
  services: optional(is.list(is.label)),
  google_client: optional(is.nonEmptyText),
  owner: optional(userId),
  // Nobody is asked about the rest.
  mcp_servers: optional(v.record(is.toolset, v.unknown(), "must be a map of servers")),
  telegram_api: optional(is.url),
  port: optional(port),
  test: optional(v.union([v.literal(false), is.nonEmptyText], "must be a request, or false")),
});
export type Answers = v.InferOutput<typeof answersSchema>;

export function readAnswers(path: string): Answers {
  const invalid = (problems: string[]): BridgeError =>
    invalidRequest(
      `The answers cannot be used:\n${problems.map((problem) => `  ${problem}`).join("\n")}`,
      "docs/reference/manifest.md lists the keys. Secrets come from the environment or secrets.env, never from this file.",
    );
  const file = readYamlFile(path, invalid);
  if (!file) throw invalid([`${path} does not exist.`]);
  const checked = checkYaml(answersSchema, file.value ?? {});
  if (!checked.ok) throw file.refuse(checked.problems);
  return checked.value;
}

const texts = v.object({ manifest: v.string(), config: v.string() });
/** host.yaml and config.yaml. */
export type Texts = v.InferOutput<typeof texts>;

const progressSchema = v.object({
  version: v.literal(1),
  answers: answersSchema,
  /** The models that have answered with the stored key. Each try costs a little. */
  tried: v.array(v.string()),
  /** What the last answers made of the template, by which the owner's own changes are told apart. */
  written: optional(texts),
  /** The test approval that is still open. */
  test: optional(v.string()),
  finished: v.boolean(),
});
export type Progress = v.InferOutput<typeof progressSchema>;

const progressPath = (env: Env): string => join(stateDirectory(env), "setup.json");

export function readProgress(env: Env): Progress {
  const ifDamaged = "Delete it, and answer again. Your secrets are not in it.";
  return (
    readStored(progressPath(env), progressSchema, ifDamaged) ?? { version: 1, answers: {}, tried: [], finished: false }
  );
}

export function saveProgress(env: Env, progress: Progress): void {
  writeStored(progressPath(env), progress);
}
