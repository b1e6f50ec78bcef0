import { readEvents } from "@hermes-action/audit";
import { type AuditEvent, auditPath, type Check, fail, faultOf, type Month, median, warn } from "@hermes-action/base";
import { cronRunsIn, profileHome } from "@hermes-action/runtime/home";
import { type Host, profileNames } from "../host.js";

export interface Rate {
  succeeded: number;
  failed: number;
  /** From 0 to 1. Null without a run. */
  successRate: number | null;
}

export interface Figures {
  cron: (Rate & { profile: string })[];
  /** `stopped` counts the runs that a person rejected or cancelled, which are no faults. */
  pipelines: (Rate & { name: string; stopped: number })[];
  /** Of those asked for in the month. The waits are those for a person's yes or no. */
  approvals: Record<"asked" | "approved" | "rejected" | "expired" | "pending", number> &
    Record<"medianWaitSeconds" | "longestWaitSeconds", number | null>;
}

function rateOf(succeeded: number, failed: number): Rate {
  return { succeeded, failed, successRate: succeeded + failed > 0 ? succeeded / (succeeded + failed) : null };
}

function cronFigures(host: Host, month: Month, findings: Check[]): Figures["cron"] {
  return profileNames(host).flatMap((profile) => {
    const id = `cron:${profile}`;
    try {
      const { runs, failed, partial } = cronRunsIn(profileHome(host.root, profile), month.name);
      if (partial) findings.push(warn(id, `Hermes keeps 50 runs of a job, so earlier ones of ${profile} are missing.`));
      return runs > 0 ? { profile, ...rateOf(runs - failed, failed) } : [];
    } catch (error) {
      findings.push(fail(id, `The cron runs of ${profile} are not counted. ${faultOf(error)}`));
      return [];
    }
  });
}

function pipelineFigures(events: readonly AuditEvent[]): Figures["pipelines"] {
  const ends = events.filter(
    ({ pipeline, step, jobId, phase }) =>
      pipeline && !step && !jobId && (phase === "completed" || phase === "cancelled"),
  );
  return [...new Set(ends.map(({ pipeline }) => String(pipeline)))].sort().map((name) => {
    const outcomes = ends.filter(({ pipeline }) => pipeline === name).map(({ outcome }) => outcome);
    const count = (wanted: string): number => outcomes.filter((outcome) => outcome === wanted).length;
    const [succeeded, failed] = [count("succeeded"), count("failed")];
    return { name, ...rateOf(succeeded, failed), stopped: outcomes.length - succeeded - failed };
  });
}

function approvalFigures(inMonth: readonly AuditEvent[], all: readonly AuditEvent[]): Figures["approvals"] {
  const decisions = all.filter(({ phase }) => phase === "approved" || phase === "rejected" || phase === "expired");
  const decisionOf = new Map(decisions.map((event) => [event.approvalId, event]));
  const asked = inMonth.filter(({ phase, approvalId }) => phase === "prepared" && approvalId);
  const count = (phase?: string): number =>
    asked.filter((one) => decisionOf.get(one.approvalId)?.phase === phase).length;
  const waits = asked
    .flatMap(({ approvalId, timestamp }) => {
      const decision = decisionOf.get(approvalId);
      // The inbox withdraws the approval of a note that has changed, which is no person's answer.
      if (
        !decision ||
        decision.phase === "expired" ||
        (decision.phase === "rejected" && decision.principalId === "host:inbox")
      )
        return [];
      return Math.max(0, Date.parse(decision.timestamp) - Date.parse(timestamp)) / 1000;
    })
    .sort((a, b) => a - b);
  return {
    asked: asked.length,
    approved: count("approved"),
    rejected: count("rejected"),
    expired: count("expired"),
    pending: count(undefined),
    medianWaitSeconds: median(waits) ?? null,
    longestWaitSeconds: waits.at(-1) ?? null,
  };
}

/** Ours come from the audit log, which outlasts the store's records. What cannot be read is added to `findings`. */
export async function figuresIn(host: Host, month: Month, cwd: string, findings: Check[]): Promise<Figures> {
  let events: AuditEvent[] = [];
  try {
    const reading = await readEvents(auditPath(host.env, cwd), { since: new Date(month.from) });
    events = reading.events;
    if (reading.damagedLines > 0)
      findings.push(warn("audit", `Damaged lines of the audit log were left out: ${reading.damagedLines}.`));
  } catch (error) {
    findings.push(fail("audit", `Pipelines and approvals are not counted. ${faultOf(error)}`));
  }
  const inMonth = events.filter(({ timestamp }) => Date.parse(timestamp) < month.until);
  return {
    cron: cronFigures(host, month, findings),
    pipelines: pipelineFigures(inMonth),
    approvals: approvalFigures(inMonth, events),
  };
}
