import { randomUUID } from "node:crypto";
import { BridgeError, toBridgeError } from "@hermes-action/base";
import { type RunRecord, readySteps, type StepRecord, type Store } from "@hermes-action/jobs";
import type { Subject } from "../record/audit.js";
import type { Brief, Document, Step } from "./brief.js";
import { choicesOf, chooseRoute, routerOf } from "./route.js";
import { resolveStep } from "./step-work.js";

function answerOf({ runs }: Store, runId: string, step: string): string {
  const { answer, truncated } = runs.content.result(runId, step) ?? {};
  if (answer === undefined)
    throw new BridgeError("store_corrupt", `The run has lost the answer of "${step}".`, "Run the pipeline again.");
  if (!truncated) return answer;
  const message = `The answer of "${step}" was too long to be kept whole, so it is not handed on.`;
  throw new BridgeError("context_too_large", message, "Have that step answer more briefly.");
}

/** Undefined if routing chose none of this step's presets. */
function presetFor(store: Store, runId: string, { steps }: Brief, step: Step): string | undefined {
  const router = routerOf(steps, step);
  if (!step.route || !router) return step.preset;
  const chosen = chooseRoute(answerOf(store, runId, router.name), choicesOf(steps, router), router.name);
  return step.route.find((preset) => preset === chosen);
}

function assertRoomFor({ jobs, approvals }: Store, { config }: Brief, needsApproval: boolean): void {
  jobs.assertRoom(config.jobs.max_queued);
  if (needsApproval) approvals.assertRoom(config.approvals.max_pending);
}

async function startStep(
  store: Store,
  { id }: RunRecord,
  record: StepRecord,
  subject: Subject,
  signal: AbortSignal,
): Promise<void> {
  const { runs } = store;
  const brief = runs.content.brief<Brief>(id);
  const step = brief?.steps.find(({ name }) => name === record.name);
  if (!brief || !step) throw new BridgeError("store_corrupt", "The run has lost its steps.", "Run the pipeline again.");
  // Looking for room is cheap, and resolving is not.
  if (record.heldBack) assertRoomFor(store, brief, record.heldBack === "approvals_full");

  const preset = presetFor(store, id, brief, step);
  if (preset === undefined) {
    return runs.changePending(id, step.name, { status: "skipped", unneeded: true }, () =>
      runs.content.keepResult(id, step.name, { warnings: ["The step before it chose none of its presets."] }),
    );
  }
  const handOffs = step.needs.map(
    (name): Document => ({ name: `answer of step ${name}`, text: answerOf(store, id, name) }),
  );
  const work = await resolveStep(brief, { step, preset, handOffs }, subject, signal);
  runs.changePending(id, step.name, { status: "queued", presetName: preset }, () => {
    assertRoomFor(store, brief, work.consent !== undefined);
    store.jobs.enqueue(subject.origin, work, brief.config.jobs.max_queued);
    runs.content.keepResult(id, step.name, { warnings: work.warnings });
  });
}

/** Queues a job for each step that has all it needs. A step that is refused fails; one without room waits. */
export async function startReadySteps(store: Store, run: RunRecord, signal: AbortSignal): Promise<void> {
  const { runs, outbox } = store;
  for (const step of readySteps(run)) {
    const pipeline = { runId: run.id, name: run.pipeline, step: step.name };
    const subject = { origin: { ...run.origin, requestId: randomUUID(), pipeline } };
    try {
      await startStep(store, run, step, subject, signal);
    } catch (thrown) {
      const error = toBridgeError(thrown);
      const { code } = error;
      if (signal.aborted || code === "state_unavailable") throw error;
      if (code === step.heldBack) continue;
      if (code === "queue_full" || code === "approvals_full") runs.changePending(run.id, step.name, { heldBack: code });
      else {
        runs.changePending(run.id, step.name, { status: "failed", finishedAt: Date.now() }, () => {
          runs.content.keepResult(run.id, step.name, { error: error.toJSON(), warnings: [] });
          outbox.add(subject, { phase: "denied", outcome: code });
        });
      }
    }
  }
}
