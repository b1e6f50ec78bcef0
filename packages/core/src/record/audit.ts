import { randomUUID } from "node:crypto";
import { appendEvents } from "@hermes-action/audit";
import { auditPath, type BridgeError, toBridgeError } from "@hermes-action/base";
import { type Actor, auditEvent, type Origin, type Store, type Summary } from "@hermes-action/jobs";
import { nestingLevel } from "@hermes-action/policy";
import type { Scope } from "../scope.js";

export function actorOf({ principal, caller }: Scope): Actor {
  return { principal, transport: caller.transport };
}

export function deciderOf(scope: Scope): Actor {
  return { ...actorOf(scope), channel: scope.channel };
}

export function originOf(scope: Scope): Origin {
  const { env, cwd, config } = scope;
  return {
    ...actorOf(scope),
    requestId: randomUUID(),
    auditPath: auditPath(env, cwd),
    retentionMs: config.jobs.retention * 1000,
    level: nestingLevel(env) || undefined,
  };
}

/** Moves waiting events to their logs. Returns why, for each log that could not take them; those events keep waiting. */
export function flushAudit(store: Store): Map<string, BridgeError> {
  const failures = new Map<string, BridgeError>();
  for (const path of store.outbox.paths()) {
    try {
      store.outbox.deliver(path, (events) => appendEvents(path, events));
    } catch (error) {
      failures.set(path, toBridgeError(error));
    }
  }
  return failures;
}

/** Lets an execute be refused while that still costs nothing: before its key or its approval is used up. */
export function assertAuditWritable({ auditPath }: Origin): void {
  appendEvents(auditPath, []);
}

/** What a refusal is about. An operation fills it in as it learns more. */
export interface Subject {
  origin: Origin;
  summary?: Summary;
  approvalId?: string;
}

/** Runs an operation, and records it as denied if it throws. The log is written directly: the store may be the cause. */
export async function auditingRefusal<T>(scope: Scope, operation: (subject: Subject) => Promise<T>): Promise<T> {
  const subject: Subject = { origin: originOf(scope) };
  try {
    return await operation(subject);
  } catch (thrown) {
    const error = toBridgeError(thrown);
    const details = { phase: "denied", outcome: error.code, approvalId: subject.approvalId } as const;
    try {
      appendEvents(subject.origin.auditPath, [auditEvent(Date.now(), subject, details, actorOf(scope))]);
    } catch {
      // The refusal stands, and matters more to the caller than this.
    }
    throw error;
  }
}
