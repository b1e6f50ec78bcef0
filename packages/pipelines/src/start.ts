import { join } from "node:path";
import { BridgeError, dateAt, type Mode, own, type PipelineRun, sha256, suggest } from "@hermes-action/base";
import { DEFAULT_RESULTS_FOLDER, type Pipeline } from "@hermes-action/config";
import {
  assertAuditWritable,
  assertQueueUsable,
  auditingRefusal,
  budget,
  type ConfigContext,
  originOf,
  prepareStored,
  startWorker,
  usersConfig,
} from "@hermes-action/engine";
import type { Key, NewNotification, Notification, Origin, StepRecord, Store } from "@hermes-action/jobs";
import { resolveStep } from "./resolve-step.js";
import { routersAbove } from "./route.js";
import { type Document, type PipelineSnapshot, type StartOptions, takeSnapshot } from "./snapshot.js";
import { runView } from "./view.js";

const REPEATED = "This idempotency key was used before, so no new run was started.";

export interface StartRequest {
  name: string;
  input?: string;
  /** Further documents for every step. */
  context?: Document[];
  mode?: Mode;
  idempotencyKey?: string;
}

function choosePipeline({ config: { pipelines = {} } }: ConfigContext, name: string): Pipeline {
  const pipeline = own(pipelines, name);
  if (pipeline) return pipeline;
  const names = Object.keys(pipelines);
  const hint = names.length > 0 ? suggest(name, names) : "Define it under `pipelines`; docs/pipelines.md says how.";
  throw new BridgeError("unknown_pipeline", `There is no pipeline "${name}".`, hint);
}

/** Stored keys outlive releases, so what goes into the fingerprint must never change. */
function keyFor(
  { caller }: ConfigContext,
  key: string | undefined,
  { name, mode = "execute", documents }: StartOptions,
): Key | undefined {
  const said = ["pipeline", name, mode, documents.map((document) => [document.name, sha256(document.text)])];
  return key === undefined ? undefined : { principal: caller.id, key, fingerprint: sha256(JSON.stringify(said)) };
}

/** Refuses now what a later step would be refused for, before the earlier ones have cost anything. */
async function validateSteps(
  context: ConfigContext,
  store: Store,
  snapshot: PipelineSnapshot,
  origin: Origin,
): Promise<string[]> {
  const warnings = new Set<string>();
  for (const step of snapshot.steps) {
    for (const preset of step.route ?? [step.preset ?? ""]) {
      const spec = await resolveStep(snapshot, { step, preset, handOffs: [], validating: true }, { origin }, context);
      await prepareStored(spec, store.directory, context.signal);
      for (const warning of [...spec.warnings, ...budget.budgetWarnings(context.env, store, spec.run.settings)])
        warnings.add(`${step.name}: ${warning}`);
    }
  }
  return [...warnings];
}

function assertRoom({ config: { jobs } }: ConfigContext, { runs }: Store): void {
  if (runs.count("running") + runs.count("awaiting_approval") < jobs.max_queued) return;
  throw new BridgeError(
    "queue_full",
    `The queue is full: ${jobs.max_queued} runs of pipelines have not ended.`,
    "Wait, cancel some, or raise jobs.max_queued.",
  );
}

/** The vault is the submitter's. The channels are the worker's, and so the user's own under any config. */
function deliveryFor(context: ConfigContext, runId: string, channel: Notification["channel"]): NewNotification {
  const { vault } = context.config;
  const result = { topic: "result", runId, channel } as const;
  if (channel === "vault" && vault) {
    const folder = join(vault.path, vault.results ?? DEFAULT_RESULTS_FOLDER);
    // The day is fixed here, because the worker does not know the submitter's time zone.
    return { ...result, vault: { path: vault.path, folder, day: dateAt(Date.now(), context.config.timezone) } };
  }
  if (channel !== "vault" && usersConfig(context)?.[channel]) return result;
  return { ...result, status: "not_delivered", code: "not_configured" };
}

/** Accepts a run. The worker takes it from there, so it goes on if this process ends. */
export function start(context: ConfigContext, request: StartRequest): Promise<PipelineRun> {
  const { name, mode, input = "", context: given = [] } = request;
  const options = { name, mode, documents: input.trim() === "" ? given : [{ name: "input", text: input }, ...given] };
  return auditingRefusal(context, async (target) => {
    assertQueueUsable(context);
    const store = await context.store();
    const repeated = (id: string): PipelineRun => ({
      ...runView(store, store.runs.find(id), "content"),
      repeated: true,
      warnings: [REPEATED],
    });
    const key = keyFor(context, request.idempotencyKey, options);
    const earlier = store.keys.recall(key);
    if (earlier) return repeated(earlier.id);

    const pipeline = choosePipeline(context, name);
    // Only now is the name known to be the config's, and not the caller's own words.
    const origin = { ...originOf(context, target), pipeline: { runId: target.origin.requestId, name } };
    target.origin = origin;
    const snapshot = takeSnapshot(context, pipeline, options);
    if (snapshot.steps.some((step) => step.mode === "execute")) assertAuditWritable(origin);
    const warnings = await validateSteps(context, store, snapshot, origin);
    const steps = snapshot.steps.map(
      (step): StepRecord => ({
        name: step.name,
        needs: step.needs,
        routers: routersAbove(snapshot.steps, step),
        mode: step.mode,
        presetName: step.preset,
        status: "pending",
      }),
    );
    startWorker(store);
    const accepted = store.keys.once(key, () => {
      assertRoom(context, store);
      const { id } = store.runs.create({ pipeline: name, origin, mode, steps }, snapshot);
      for (const channel of new Set(pipeline.deliver)) store.notifications.add(deliveryFor(context, id, channel));
      // It is sent only if the run stops after it has acted.
      if (!pipeline.deliver?.includes("telegram") && usersConfig(context)?.telegram)
        store.notifications.add({ topic: "receipts", channel: "telegram", runId: id });
      return { kind: "run", id };
    });
    if (accepted.repeated) return repeated(accepted.id);
    return { ...runView(store, store.runs.find(accepted.id)), warnings: [...context.warnings, ...warnings] };
  });
}
