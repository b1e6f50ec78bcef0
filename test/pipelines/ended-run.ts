import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { actor, job, report } from "../../packages/jobs/test/specs.js";
import { TRUNCATED } from "../../packages/runtime/dist/index.js";

/** Stores a run of one step, "a", with the report that Hermes leaves of a cut or a whole answer. */
export function addEndedRun(store, truncated) {
  const runId = randomUUID();
  const pipeline = { runId, name: "p" };
  const auditPath = join(store.directory, "audit.jsonl");
  const origin = { ...actor, requestId: runId, auditPath, retentionMs: 600_000, pipeline };
  const ended = report({ stdout: "start", truncated, warnings: truncated ? [TRUNCATED] : [] });
  return store.atomically(() => {
    const steps = [{ name: "a", needs: [], mode: "plan", status: "pending" }];
    store.runs.create({ pipeline: "p", origin, steps }, {});
    const { id } = store.jobs.start({ ...origin, pipeline: { ...pipeline, step: "a" } }, job(), "owner");
    store.jobs.end(id, { status: "succeeded", report: ended });
    return { runId, jobId: id };
  });
}
