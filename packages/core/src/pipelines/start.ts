import { BridgeError, own, sha256, suggest } from "@hermes-action/base";
import type { Pipeline } from "@hermes-action/config";
import type { Key, Origin, StepRecord } from "@hermes-action/jobs";
import { assertAuditWritable, auditingRefusal } from "../record/audit.js";
import { atDesk, type Desk } from "../record/desk.js";
import { admit, assertQueueUsable } from "../run/admit.js";
import { withWorker } from "../run/queue.js";
import type { Scope } from "../scope.js";
import { type Brief, briefFor, type Order } from "./brief.js";
import { deliveryFor } from "./delivery/targets.js";
import { parseStartRequest } from "./request.js";
import { resolveStep } from "./step-work.js";
import { type PipelineRun, runView } from "./view.js";

function choosePipeline({ config: { pipelines = {} } }: Scope, name: string): Pipeline {
  const pipeline = own(pipelines, name);
  if (pipeline) return pipeline;
  const names = Object.keys(pipelines);
  const hint = names.length > 0 ? suggest(name, names) : "Define it under `pipelines`; docs/pipelines.md says how.";
  throw new BridgeError("unknown_pipeline", `There is no pipeline "${name}".`, hint);
}

/** Stored keys outlive releases, so what goes into the fingerprint must never change. */
function keyFor(
  { principal }: Scope,
  key: string | undefined,
  { name, mode = "execute", documents }: Order,
): Key | undefined {
  const said = ["pipeline", name, mode, documents.map((document) => [document.name, sha256(document.text)])];
  return key === undefined ? undefined : { principal, key, fingerprint: sha256(JSON.stringify(said)) };
}

/** Refuses now what a later step would be refused for, before the earlier ones have cost anything. */
async function rehearse({ store, closing }: Desk, brief: Brief, origin: Origin): Promise<string[]> {
  const warnings = new Set<string>();
  for (const step of brief.steps) {
    for (const preset of step.route ?? [step.preset ?? ""]) {
      const work = await resolveStep(brief, { step, preset, handOffs: [], rehearsal: true }, { origin }, closing);
      await admit(work, store.directory, closing);
      for (const warning of work.warnings) warnings.add(`${step.name}: ${warning}`);
    }
  }
  return [...warnings];
}

function assertRoom({ store: { runs }, config: { jobs } }: Desk): void {
  if (runs.count("running") + runs.count("awaiting_approval") < jobs.max_queued) return;
  throw new BridgeError(
    "queue_full",
    `The queue is full: ${jobs.max_queued} runs of pipelines have not ended.`,
    "Wait, cancel some, or raise jobs.max_queued.",
  );
}

function repeated({ store }: Desk, id: string): PipelineRun {
  const warnings = ["This idempotency key was used before, so no new run was started."];
  return { ...runView(store.runs.find(id), store), repeated: true, warnings };
}

/** Accepts a run. The worker takes it from there, so it goes on if this process ends. */
export function start(scope: Scope, input: unknown): Promise<PipelineRun> {
  const { idempotencyKey, ...order } = parseStartRequest(input);
  return auditingRefusal(scope, (subject) => {
    const { requestId: runId, transport } = subject.origin;
    const origin = { ...subject.origin, transport: order.from ?? transport, pipeline: { runId, name: order.name } };
    assertQueueUsable(scope);
    return atDesk(scope, async (desk) => {
      const { store } = desk;
      const key = keyFor(scope, idempotencyKey, order);
      const earlier = store.keys.recall(key);
      if (earlier) return repeated(desk, earlier.id);

      const pipeline = choosePipeline(scope, order.name);
      // Only now is the name known to be the config's, and not the caller's own words.
      subject.origin = origin;
      const brief = briefFor(scope, pipeline, order);
      if (brief.steps.some(({ mode }) => mode === "execute")) assertAuditWritable(origin);
      const warnings = await rehearse(desk, brief, origin);
      const steps = brief.steps.map(
        ({ name, needs, mode, preset }): StepRecord => ({ name, needs, mode, presetName: preset, status: "pending" }),
      );
      const deliveries = [...new Set(pipeline.deliver)].map((target) => deliveryFor(target, scope));
      const run = { pipeline: order.name, origin, mode: order.mode, steps, deliveries };
      const accepted = withWorker(scope, () =>
        store.keys.once(key, () => {
          assertRoom(desk);
          return { kind: "run", id: store.runs.create(run, brief).id };
        }),
      );
      if (accepted.repeated) return repeated(desk, accepted.id);
      return { ...runView(store.runs.find(accepted.id)), warnings: [...scope.warnings, ...warnings] };
    });
  });
}
