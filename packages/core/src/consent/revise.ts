import { BridgeError, type ContextDocument, type RunResult } from "@hermes-action/base";
import type { ConsentWork, Stage } from "@hermes-action/jobs";
import { detectRisks, readNesting } from "@hermes-action/policy";
import type { WaitOptions } from "../api.js";
import { deciderOf } from "../record/audit.js";
import { parseNote, parseReviseOptions } from "../resolve/options.js";
import { planOf } from "../resolve/plan.js";
import { admit, assertQueueUsable } from "../run/admit.js";
import { runHere } from "../run/direct.js";
import type { Scope } from "../scope.js";
import { onPending } from "./approvals.js";
import { assertStillAllowed } from "./recheck.js";

/** The note joins the request, so that the next approver sees it and the approved run does not contradict it. */
function revised({ plan, consent, surroundings }: ConsentWork, note: string, depth: number): ConsentWork {
  if (!consent.preparation)
    throw new BridgeError(
      "invalid_request",
      `${plan.skill ? "A change to a skill" : "A tool call"} cannot be revised.`,
      "Approve or reject it.",
    );
  const request = `${plan.request}\n\nRevision (it overrides the above): ${note}`;
  const relabel = ({ decision, settings }: Stage): Stage => ({
    decision: { ...decision, detectedRisks: detectRisks(request) },
    settings,
  });
  const terms = { ...consent, preparation: relabel(consent.preparation), execution: relabel(consent.execution) };
  const rejected: ContextDocument[] =
    plan.draft === undefined ? [] : [{ kind: "rejected-draft", name: "draft", text: plan.draft }];
  return {
    plan: planOf(terms.preparation, { request, context: [...plan.context, ...rejected] }),
    consent: terms,
    surroundings: { ...surroundings, depth: Math.max(depth, surroundings.depth) },
    warnings: [],
  };
}

/** Rejects an approval, and prepares a new draft and approval from what it froze. */
export function revise(
  scope: Scope,
  id: string,
  note: string,
  options?: Pick<WaitOptions, "signal" | "onEvent">,
): Promise<RunResult> {
  const text = parseNote(note);
  const { signal: given, onEvent } = parseReviseOptions(options);
  const signal = given ? AbortSignal.any([given, scope.closing]) : scope.closing;
  return onPending(scope, id, async (desk, approval, frozen) => {
    assertQueueUsable(scope);
    assertStillAllowed(scope, frozen);
    const work = revised(frozen, text, readNesting(scope.env).depth);
    const admitted = await admit(work, desk.store.directory, signal);
    const beforeAccepting = (): void => void desk.store.approvals.reject(approval.id, deciderOf(scope));
    const result = await runHere(desk, {
      ...admitted,
      origin: approval.origin,
      work,
      beforeAccepting,
      signal,
      onEvent,
    });
    const lost = `The approval ${approval.id} is rejected, and no new one took its place. Make the request again.`;
    return result.approvalId ? result : { ...result, warnings: [...result.warnings, lost] };
  });
}

/** The same for a person who is not waiting at a terminal: the new draft is a queued job. */
export function reviseInQueue(scope: Scope, id: string, note: string): Promise<void> {
  const text = parseNote(note);
  return onPending(scope, id, ({ store, config }, approval, frozen) => {
    assertStillAllowed(scope, frozen);
    const work = revised(frozen, text, 0);
    store.atomically(() => {
      store.approvals.reject(approval.id, deciderOf(scope));
      const job = store.jobs.enqueue(approval.origin, work, config.jobs.max_queued);
      store.approvals.noteRevision(approval.id, job.id);
    });
  });
}
