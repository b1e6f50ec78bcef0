import { randomUUID } from "node:crypto";
import { type AuditEvent, appendEvents, auditPath, type Phase } from "@hermes-action/audit";
import { compact, messageOf, type Plan, sha256 } from "@hermes-action/base";
import type { Scope } from "../scope.js";

type Details = Pick<AuditEvent, "exitCode" | "outcome">;

/** The audit events of one request. */
export class Trail {
  readonly #scope: Scope;
  readonly #requestId = randomUUID();

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  write(phase: Phase, plan: Plan | undefined, details: Details = {}): void {
    const { env, cwd, principal, caller } = this.#scope;
    const event: AuditEvent = {
      eventId: randomUUID(),
      timestamp: new Date().toISOString(),
      phase,
      requestId: this.#requestId,
      principalId: principal,
      transport: caller.transport,
      requestedMode: plan?.decision.requestedMode,
      effectiveMode: plan?.decision.mode,
      presetName: plan?.decision.preset,
      detectedRisks: plan?.decision.detectedRisks,
      promptFingerprint: plan && sha256(plan.prompt),
      ...details,
    };
    appendEvents(auditPath(env, cwd), [compact(event)]);
  }

  /** Returns a warning in place of throwing. */
  tryWrite(phase: Phase, plan: Plan | undefined, details?: Details): string[] {
    try {
      this.write(phase, plan, details);
      return [];
    } catch (error) {
      return [messageOf(error)];
    }
  }
}
