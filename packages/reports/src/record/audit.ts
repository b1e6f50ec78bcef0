// The audit log for a caller on another machine.
import { type Verification, verifyLog, withEvents } from "@hermes-action/audit";
import { type AuditEvent, auditPath } from "@hermes-action/base";
import type { Context } from "@hermes-action/engine/context";

/** `before` is the id of the last event of the page before. */
export function listEvents(
  { env, cwd }: Context,
  { since, id, before, limit }: { since?: string; id?: string; before?: string; limit: number },
): Promise<{ events: AuditEvent[]; damagedLines: number }> {
  return withEvents(auditPath(env, cwd), { since: since === undefined ? undefined : new Date(since), id }, (log) => {
    const events: AuditEvent[] = [];
    let isReached = before === undefined;
    for (const event of log.events) {
      if (isReached && events.push(event) === limit) break;
      isReached ||= event.eventId === before;
    }
    return { events, damagedLines: log.damagedLines };
  });
}

export async function verify({ env, cwd }: Context, { head }: { head?: string }): Promise<Verification> {
  return verifyLog(auditPath(env, cwd), head);
}
