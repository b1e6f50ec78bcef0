// What the owner made of a profile's proposals, as the ledger tells it.
import { parseJsonObject, unlessRefused } from "@hermes-action/base";
import type { ActionRecord, ApprovalRecord, Store } from "@hermes-action/jobs";
import { coversTool } from "@hermes-action/policy";
import { mask } from "../../quote.js";

/** Two thirds to learn from, and at least three to hold out. */
export const MIN_CORRECTIONS = 9;
const MAX_CORRECTIONS = 24;
const MAX_CASE_BYTES = 8000;
const MAX_APPROVALS = 5000;

export interface Call {
  tool: string;
  args: Record<string, unknown>;
}

export type Decision =
  { kind: "edited"; wanted: Call[] } | { kind: "rejected"; reason?: string } | { kind: "approved" };

/** One approval, so that ten like mails on one card count once, and none is held out while its twin is learnt. */
export type Case = Decision & {
  id: string;
  profile: string;
  at: number;
  request?: string;
  draft: Call[];
  /** Its tools, as Hermes and as their servers name them. */
  names: string[];
};

export interface CaseSet {
  /** How many are edits or rejections, and when the last was made. */
  corrections: number;
  latestAt: number;
  training: Case[];
  heldOut: Case[];
}

/** An agent may also say no. Earlier records do not say who did, but on Telegram only a person can. */
function isPersons({ status, decidedBy }: ApprovalRecord): boolean {
  if (status === "approved") return decidedBy?.transport !== "grant";
  return status === "rejected" && (decidedBy?.byPerson === true || decidedBy?.transport === "telegram");
}

/** Undefined if they are erased or too long, or mean nothing outside their session. */
function callsOf(actions: readonly ActionRecord[]): Call[] | undefined {
  if (Buffer.byteLength(actions.map(({ args }) => args).join("")) > MAX_CASE_BYTES) return undefined;
  const calls = actions.flatMap(({ tool, args: json, timing }) => {
    const args = json !== undefined && timing !== "session" && parseJsonObject(mask(json));
    return args ? { tool, args } : [];
  });
  return calls.length > 0 && calls.length === actions.length ? calls : undefined;
}

function successorOf(store: Store, { id, replacedBy, revisionJobId }: ApprovalRecord): ApprovalRecord | undefined {
  return unlessRefused(["job_not_found", "approval_not_found"], () => {
    const next = replacedBy ?? (revisionJobId && store.jobs.find(revisionJobId).approvalId);
    return next ? store.approvals.find(next) : store.approvals.askedAgainAs(id);
  });
}

function lastAfter(store: Store, approval: ApprovalRecord): ApprovalRecord {
  const next = successorOf(store, approval);
  return next ? lastAfter(store, next) : approval;
}

const wordingOf = (actions: readonly ActionRecord[]): string => actions.map(({ args, tool }) => tool + args).join("\n");

function decisionOn(store: Store, first: ApprovalRecord, last: ApprovalRecord): Decision | undefined {
  const [proposed, ended] = [store.actions.ofApproval(first.id), store.actions.ofApproval(last.id)];
  if (last.status === "approved" && isPersons(last)) {
    const picked = ended.filter(({ code }) => code !== "not_picked");
    if (wordingOf(picked) === wordingOf(proposed)) return { kind: "approved" };
    const wanted = callsOf(picked);
    return wanted && { kind: "edited", wanted };
  }
  // An edit or a revision says what was wanted only once it has its yes.
  if (last.id !== first.id || first.status !== "rejected" || first.replacedBy || first.revisionJobId) return undefined;
  if (proposed.some(({ status }) => status !== "rejected")) return undefined;
  const reason = proposed[0]?.result;
  return { kind: "rejected", reason: reason && mask(reason) };
}

/** Of all profiles, oldest first. Of equal proposals, the latest decision counts. */
export function readCases(store: Store): Case[] {
  const cases = new Map<string, Case>();
  const ends = new Set<string>();
  for (const first of store.approvals.list({ limit: MAX_APPROVALS }).reverse()) {
    if (first.kind !== "calls" || !isPersons(first)) continue;
    const last = lastAfter(store, first);
    if (ends.has(last.id)) continue;
    ends.add(last.id);
    const actions = store.actions.ofApproval(first.id);
    const [draft, decision, profile] = [callsOf(actions), decisionOn(store, first, last), actions[0]?.profile];
    if (!draft || !decision || !profile) continue;
    const names = actions.flatMap(({ name, tool }) => [name, tool]);
    const known = { id: first.id, profile, at: last.decidedAt ?? last.createdAt, request: first.origin.title?.text };
    cases.set(`${profile} ${wordingOf(actions)}`, { ...decision, ...known, draft, names });
  }
  return [...cases.values()].sort((a, b) => a.at - b.at);
}

/**
 * The newest third is held out, so no case that an earlier run learnt from judges a later one. Proposals that were
 * approved as they stood come along: without them, a skill that refuses or rewrites everything would win.
 */
export function casesFor(all: readonly Case[], profile: string, tools = ["*"]): CaseSet {
  const gate = { name: "", tools, action: "approve" } as const;
  const isCovered = (tool: string): boolean => coversTool(gate, { profile, tool });
  const own = all.filter((one) => one.profile === profile && one.names.some(isCovered));
  const corrections = own.filter(({ kind }) => kind !== "approved").slice(-MAX_CORRECTIONS);
  const cut = Math.floor((corrections.length * 2) / 3);
  const heldOutFrom = corrections[cut]?.at ?? 0;
  const withApproved = (some: readonly Case[], isHeldOut: boolean): Case[] => {
    const approved = own.filter(({ kind, at }) => kind === "approved" && at >= heldOutFrom === isHeldOut);
    return [...some, ...approved.slice(-Math.ceil(some.length / 2))];
  };
  return {
    corrections: corrections.length,
    latestAt: corrections.at(-1)?.at ?? 0,
    training: withApproved(corrections.slice(0, cut), false),
    heldOut: withApproved(corrections.slice(cut), true),
  };
}
