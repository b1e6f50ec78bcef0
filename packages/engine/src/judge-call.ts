// The half of step 4 that needs the ledger. The hook and the plugin both come here.

import { type ActionCode, type CallRules, homeDirectory, requestFolder, toBridgeError } from "@hermes-action/base";
import type { ActionRecord, Batch, JobRecord, NewAction, Store } from "@hermes-action/jobs";
import { type Gate, judge, type Setting } from "@hermes-action/policy";
import { type Classification, splitToolName } from "@hermes-action/policy/tools";
import { hermesRoot, homeFor, watchHookCaller } from "@hermes-action/runtime";
import { mcpServerNames } from "@hermes-action/runtime/home";
import { type HermesCall, isManaged } from "@hermes-action/runtime/hook";
import { batchFor, callOrigin } from "./approval/subjects.js";
import { callerOf, endCallsLeftInSession } from "./calls/caller.js";
import { holdSeconds } from "./calls/hold-limit.js";
import { ownSessionRules } from "./calls/kept-rules.js";
import { opensFiles, opensTool } from "./calls/local.js";
import {
  aboutAction,
  deniedBy,
  JOB_ENDED,
  NO_WAY_AROUND,
  needsTask,
  PAUSED,
  RECORDED,
  RECORDED_BEFORE,
  RECORDED_UNDER_GRANT,
  undecidedBy,
} from "./calls/messages.js";
import { isPlainCd, misleadingCall, placeOf } from "./calls/place.js";
import { refusalToRead } from "./calls/reads.js";
import { gateFor, kindOf } from "./calls/rules.js";
import { settingOf, sourceOf } from "./calls/source.js";
import { identityOf } from "./calls/stored.js";
import { assertAudited, assertAuditWritable, audit, newTarget } from "./context/audit.js";
import type { ConfigContext } from "./context/context.js";
import { anyFileChanged, withFiles } from "./files/pin.js";
import { definitionOf, grantFor, useGrant } from "./grants/cover.js";
import { hold } from "./hold.js";
import { followEstop } from "./pause/state.js";
import { watchStore } from "./recover.js";
import { unlessStoreFails } from "./run/progress.js";

export const MAX_ACTIONS = 200;
export const MAX_ARGUMENT_BYTES = 1024 * 1024;
// Without the plugin nobody tells us when a turn ends, so a pause does. With it, this only covers a crash.
const QUIET_MS = { withPlugin: 600_000, without: 15_000 };
const EQUAL_CALL_SECONDS = 30;

type Call = HermesCall & { profile: string };
export type Answer = { pass: true; actionId?: string } | { pass: false; text: string };

const refuse = (text: string): Answer => ({ pass: false, text });

/** Asked in the call's own transaction, since the job may have been stopped or found dead since it was looked up. */
function hasStopped(store: Store, job: JobRecord | undefined): boolean {
  const now = job && store.jobs.find(job.id);
  return now !== undefined && (now.cancelledBy !== undefined || now.status !== "running");
}

/** One call, with all that is known of it. */
interface Case {
  context: ConfigContext;
  store: Store;
  call: Call;
  job?: JobRecord;
  gate?: Gate;
  rules: CallRules;
  setting: Setting;
  kind: Classification;
}

/** What makes it equal to another, and whose it is. */
function identify({
  store,
  call,
  job,
  kind,
}: Case): Pick<NewAction, "profile" | "name" | "args" | "directory" | "timing" | "hash" | "jobId" | "sessionId"> {
  const identity = {
    profile: call.profile,
    name: call.tool,
    args: call.json,
    ...placeOf(call, kind, job !== undefined),
  };
  const hash = store.actions.fingerprint(identityOf(identity));
  return { ...identity, hash, jobId: job?.id, sessionId: call.parentSessionId ?? call.sessionId };
}

function toAction(one: Case, status: NewAction["status"], fields: Partial<NewAction> = {}): NewAction {
  const { context, store, call, job, gate, rules } = one;
  const { profile, tool: name } = call;
  const split = splitToolName(name, call.server ? [call.server] : mcpServerNames(homeFor(context.env, profile)));
  const server = call.server ?? split.server;
  return {
    ...identify(one),
    server,
    definition: definitionOf(store, context.env, { profile, server, schema: call.schemaHash }),
    tool: call.serverTool ?? split.tool,
    caller: job || !call.callId ? undefined : callerOf(context, call),
    origin: job?.origin ?? callOrigin(context, call),
    eraseAt: Math.ceil(store.clock.now() + rules.retentionMs),
    ...{ status, gate: gate?.name, gateAction: gate?.action },
    ...fields,
  };
}

/** What is put to a person comes with the files that it would send. */
function toProposal(one: Case, fields: Partial<NewAction> = {}): NewAction {
  const { context, store, job } = one;
  const action = toAction(one, "proposed", fields);
  const { cwd = homeDirectory(context.env), rehearsal: bounds } = job?.scope?.options.settings ?? {};
  const earlier = (): ActionRecord[] => (action.timing === "session" ? [] : store.batches.before(action));
  return withFiles(store, action, { env: context.env, cwd, bounds, earlier });
}

function auditRefusal(
  { context, call, job, gate }: Pick<Case, "context" | "call" | "job" | "gate">,
  outcome: string,
): void {
  const labels = { jobId: job?.id, tool: call.tool, gate: gate?.name, profile: call.profile };
  audit(context, job ? { origin: job.origin } : newTarget(context), { phase: "denied", outcome, ...labels });
}

/** An action that was stopped is in the ledger, so that its job cannot pass for a success. A read is only audited. */
function block(one: Case, code: ActionCode, text: string): Answer {
  if (one.kind.effect === "read") auditRefusal(one, code);
  else one.store.actions.add(toAction(one, "blocked", { code, ...(code === "over_limit" && { args: undefined }) }));
  return refuse(text);
}

/** The call is on disk, and in the audit log, before Hermes makes it. */
function pass(one: Case): Answer {
  const { store, call, job, gate, kind, setting } = one;
  const hasReceipt = kind.effect === "act" && (gate !== undefined || (job !== undefined && call.callId !== undefined));
  if (!hasReceipt) return { pass: true };
  const allowedBy =
    gate?.action === "allow" ? `gate:${gate.name}` : setting === "task" ? `task:${job?.approvalId}` : "policy";
  const action = toAction(one, "started", { allowedBy, callId: call.callId });
  if (Buffer.byteLength(call.json) > MAX_ARGUMENT_BYTES) action.args = undefined;
  assertAuditWritable(action.origin);
  const added = store.atomically(() => {
    if (store.pause.current()) return store.actions.add({ ...action, status: "blocked", code: "paused" });
    // The model would try a lost payment again, and the rest may depend on it.
    if (store.actions.anyLost(action))
      return store.actions.add({ ...action, status: "skipped", code: "earlier_action" });
    if (hasStopped(store, job)) return store.actions.add({ ...action, status: "skipped", code: "withdrawn" });
    return store.actions.add(action);
  });
  return added.status === "started" ? letThrough(one, added) : refuse(aboutAction(added));
}

function letThrough({ store, call }: Case, action: ActionRecord): Answer {
  assertAudited(store, action.id, action.origin.auditPath);
  if (call.callId === undefined) store.actions.move(action.id, "unknown", { code: "no_plugin" });
  return { pass: true, actionId: action.id };
}

/** What Hermes is told instead, if this very action is open already, was rejected, or follows one that was lost. */
function answerToRepeat({ store, kind }: Case, action: NewAction): string | undefined {
  const open = store.repeats.open(action);
  // A command may be needed again after another one, as a second `git add` is. A mail is not.
  const isNeededAgain = kind.local && open?.batch && store.actions.ofBatch(open.batch).at(-1)?.id !== open.id;
  if (open && !isNeededAgain) return open.status === "proposed" ? RECORDED_BEFORE : aboutAction(open);
  const rejected = store.repeats.rejected(action);
  if (rejected)
    return aboutAction(
      store.actions.add({ ...action, status: "rejected", code: "rejected_before", result: rejected.result }),
    );
  return undefined;
}

function record(one: Case): Answer {
  const { context, store, call, job } = one;
  const action = toProposal(one);
  const batch = batchFor(context, action, job);
  assertAuditWritable(action.origin);
  return store.atomically(() => {
    if (hasStopped(store, job)) return refuse(JOB_ENDED);
    const repeat = answerToRepeat(one, action);
    if (repeat) return refuse(repeat);
    const size = store.batches.sizeFor(action);
    if (size >= MAX_ACTIONS)
      return block(one, "over_limit", `One approval takes at most ${MAX_ACTIONS} actions. ${NO_WAY_AROUND}`);
    const cover = grantFor(store, action, one.gate, batch.policy.channels);
    // A rehearsal has had room kept for it.
    if (size === 0 && !cover && job?.kind !== "rehearsal")
      store.approvals.assertRoom(context.config.approvals.max_pending);
    const closesAt = Date.now() + (call.callId ? QUIET_MS.withPlugin : QUIET_MS.without);
    const { id } = store.batches.record({ ...action, grantId: cover?.grantId }, batch, closesAt);
    if (cover) store.grants.reserve(cover.grantId, id, cover.amounts);
    return refuse(cover ? RECORDED_UNDER_GRANT : RECORDED);
  });
}

/** A command that a grant covers is made by the Hermes that waits for it. */
function startUnderGrant(
  { store, call, job, gate }: Case,
  action: NewAction,
  { policy }: Batch,
): ActionRecord | undefined {
  if (store.grants.activeFor(action.profile).length === 0) return undefined;
  assertAuditWritable(action.origin);
  return store.atomically(() => {
    const isStopped = hasStopped(store, job);
    const cover = isStopped ? undefined : grantFor(store, action, gate, policy.channels);
    if (!cover) return undefined;
    const { grantId, amounts } = cover;
    const added = store.actions.add({ ...action, status: "approved", grantId, allowedBy: `grant:${grantId}` });
    store.grants.reserve(grantId, added.id, amounts);
    return store.actions.move(added.id, useGrant(store, added, gate) ? "started" : "skipped", { callId: call.callId });
  });
}

async function holdCall(one: Case): Promise<Answer> {
  const { context, store, call, job, kind } = one;
  const action = toProposal(one, kind.effect === "read" ? { timing: "session" } : {});
  const batch = batchFor(context, action, job);
  const granted = startUnderGrant(one, action, batch);
  if (granted?.status === "started") return letThrough(one, granted);
  const isHermesGone = watchHookCaller();
  let repeat: string | undefined;
  const approval = await hold(store, action.origin, {
    propose() {
      repeat = hasStopped(store, job) ? JOB_ENDED : answerToRepeat(one, action);
      if (repeat) return undefined;
      store.approvals.assertRoom(context.config.approvals.max_pending);
      return store.batches.propose(batch, [store.actions.add(action)]);
    },
    onHeld: (approvalId) => job && store.content.addProgress(job.id, [{ type: "approval", approvalId }]),
    signal: context.signal,
    limitMs: holdSeconds(context, call, job?.scope?.options.settings.command) * 1000,
    isAbandoned: isHermesGone,
    // A Hermes that is going or gone would not make the call, so a yes must go to a commit.
    async mayProceed(id) {
      if (context.signal.aborted || isHermesGone()) return false;
      const changed = store.actions.ofApproval(id).find(anyFileChanged);
      if (changed) store.actions.move(changed.id, "blocked", { code: "file_changed" });
      return !changed;
    },
    callId: call.callId,
  });
  const [held] = approval ? store.actions.ofApproval(approval.id) : [];
  if (!held) return refuse(repeat ?? JOB_ENDED);
  return approval?.usedAt ? letThrough(one, held) : refuse(aboutAction(held));
}

/** Most calls that overlap end well, so to wait for the first spares a tap. */
async function endsInTime({ context, store, call, job }: Case, { id, timing }: ActionRecord): Promise<boolean> {
  const hasEnded = (): boolean => store.actions.find(id).status !== "started";
  // Any other may yet be held, and needs the time for that.
  if (timing !== "standalone") return false;
  const seconds = Math.min(EQUAL_CALL_SECONDS, holdSeconds(context, call, job?.scope?.options.settings.command));
  for await (const _ of watchStore(store, { signal: context.signal, limitMs: seconds * 1000 })) if (hasEnded()) break;
  return hasEnded();
}

/** Like a grant, a gate does not cover a second try of what may have been made, until a person has checked that. */
async function retriesLostAction(one: Case): Promise<boolean> {
  const { repeats, actions } = one.store;
  const action = identify(one);
  // Two sessions may well run the same command at once. An equal mail that awaits its result may be lost unnoticed.
  const underWay = one.kind.local ? undefined : repeats.latest(action.hash, ["started"]);
  const earlier = underWay && !(await endsInTime(one, underWay)) ? underWay : repeats.lost(action.hash);
  // In the job or session that has lost one, it is skipped like any other.
  return earlier !== undefined && !earlier.note && !actions.anyLost(action);
}

async function decideCase(one: Case): Promise<Answer> {
  const { context, call, job, gate, kind, setting } = one;
  const settings = job?.scope?.options.settings;
  const isOpened = kind.local && opensTool(job?.scope?.options, call.tool);
  const { timing } = placeOf(call, kind, job !== undefined);
  const restsOnGate = gate?.action === "allow" && kind.effect === "act" && !(setting === "task" && isOpened);
  const ruling = restsOnGate && (await retriesLostAction(one)) ? "approve" : gate?.action;
  const verdict = judge({ gate: ruling, effect: kind.effect, timing, isOpened }, setting);
  if (verdict === "block") {
    if (gate?.isUndecided) return block(one, "denied", undecidedBy(gate.name));
    if (gate?.action === "deny") return block(one, "denied", deniedBy(gate.name));
    return block(one, "read_only_mode", `This run may change nothing. ${NO_WAY_AROUND}`);
  }
  if (verdict === "needs-task") return block(one, "needs_task", needsTask(setting === "rehearsal"));
  if (setting === "rehearsal" && isPlainCd(call)) return { pass: true };
  const misleading = setting === "rehearsal" && misleadingCall(call, kind);
  if (misleading) return refuse(misleading);
  if (kind.effect === "read" && kind.files.length > 0 && settings?.opens && !opensFiles(job?.scope?.options))
    return block(one, "denied", `This task was not approved with access to files. ${NO_WAY_AROUND}`);
  const mustBeBounded = settings?.rehearsal && (verdict === "pass" || kind.effect === "read");
  const unreadable =
    mustBeBounded &&
    job &&
    settings.rehearsal &&
    refusalToRead(
      kind.files,
      call,
      settings.rehearsal,
      context.env,
      requestFolder(one.store.directory, job.origin.requestId).root,
    );
  if (unreadable) return block(one, "denied", unreadable);
  // What is only recorded waits for the end of the pause, and then for a yes.
  const wouldStart = verdict === "hold" || (verdict === "pass" && kind.effect === "act");
  if (wouldStart && one.store.pause.current()) return block(one, "paused", PAUSED);
  if (verdict === "pass") return pass(one);
  if (Buffer.byteLength(call.json) > MAX_ARGUMENT_BYTES)
    return block(
      one,
      "over_limit",
      `A person is asked about at most ${MAX_ARGUMENT_BYTES} bytes of arguments. ${NO_WAY_AROUND}`,
    );
  return verdict === "record" ? record(one) : holdCall(one);
}

/** `secret` is that of the run that the call claims to come from. It throws on any fault, and the call is then not made. */
export async function judgeCall(context: ConfigContext, call: Call, secret?: string): Promise<Answer> {
  const { config, env } = context;
  const known: Pick<Case, "context" | "call" | "job" | "gate"> = { context, call, gate: gateFor(call, context) };
  let one: Case | undefined;
  try {
    const store = await context.store();
    followEstop(store, hermesRoot(env));
    const source = sourceOf(store, call, secret);
    if (source === "ended") {
      auditRefusal(known, "job_ended");
      return refuse(JOB_ENDED);
    }
    if (!source) endCallsLeftInSession(store, call);
    const rules = source?.scope?.options.settings.rules ?? ownSessionRules(config, call.profile);
    Object.assign(known, { job: source, gate: gateFor(call, context, rules) });
    const setting = settingOf(source, call.profile, isManaged(env, call.profile));
    one = { ...known, store, rules, setting, kind: kindOf(call, context, rules) };
    return await decideCase(one);
  } catch (error) {
    const lost = one?.job && one.kind.effect === "act" ? one : undefined;
    if (lost) unlessStoreFails(() => block(lost, "not_judged", ""));
    auditRefusal(known, toBridgeError(error).code);
    throw error;
  }
}
