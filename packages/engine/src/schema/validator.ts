// A schema may come from anyone, so it is compiled and run in a process of its own, with limits on time and memory.
import { fileURLToPath } from "node:url";
import { BridgeError, type ContextDocument, exceededLimit, exec, nodeProgram } from "@hermes-action/base";
import { CHECK_MEMORY_MB, CHECK_SECONDS, MAX_DATA_BYTES, MAX_SCHEMA_BYTES } from "./limits.js";
import type { Question, Verdict } from "./validate.js";

const START_SECONDS = 25;

export async function askValidator(question: Question, signal?: AbortSignal): Promise<Verdict> {
  const script = fileURLToPath(new URL("./validator-main.js", import.meta.url));
  const node = nodeProgram(process.env);
  const { code, stdout, stderr } = await exec(node, [`--max-old-space-size=${CHECK_MEMORY_MB}`, script], {
    ...{ cwd: "/", env: {}, input: JSON.stringify(question), signal, detached: true },
    timeoutMs: (CHECK_SECONDS + START_SECONDS) * 1000,
    // A number such as 1e20 is written out.
    maxBytes: 8 * MAX_DATA_BYTES,
  });
  if (code === 0) return JSON.parse(stdout);
  if (signal?.aborted) throw new BridgeError("cancelled", "The request was cancelled.", "Make it again.");
  if (stderr.includes("out of memory"))
    return { problems: [`the check needed more than ${CHECK_MEMORY_MB} MB; simplify the schema`] };
  return { problems: [`the validator did not finish (${/^\w*Error.*/m.exec(stderr)?.[0] ?? `exit code ${code}`})`] };
}

function refusal(cause: string): BridgeError {
  const hint = "Give a JSON Schema of draft 7 or 2020-12 that holds all that it refers to.";
  return new BridgeError("invalid_schema", `The output schema cannot be used: ${cause}.`, hint);
}

/** As context, a schema reaches every round, revision and task of its request, and an approver sees that it is there. */
export async function schemaDocument(schema: string | object, signal?: AbortSignal): Promise<ContextDocument> {
  const exceeded = exceededLimit(schema);
  if (exceeded) throw refusal(`it ${exceeded}`);
  const text = typeof schema === "string" ? schema : JSON.stringify(schema);
  if (Buffer.byteLength(text) > MAX_SCHEMA_BYTES) throw refusal(`it has more than ${MAX_SCHEMA_BYTES} bytes`);
  const verdict = await askValidator({ schema: text }, signal);
  if ("problems" in verdict) throw refusal(verdict.problems.join("; "));
  return { kind: "output-schema", name: "output schema", text: JSON.stringify(JSON.parse(text)) };
}
