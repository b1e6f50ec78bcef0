// What a paired device may call, and what it must sign.

import { type DeviceRecord, noteUse } from "@hermes-action/access";
import { type Env, invalidRequest, isRecord } from "@hermes-action/base";
import type { MethodName } from "@hermes-action/core/internal";
import { Challenges } from "./passkeys.js";

/** Each of these lets something happen that could not before, or starts work that a grant or an `allow` gate lets act. */
const SIGNED: readonly string[] = [
  "approvals.approve",
  "grants.add",
  "resume",
  "schedules.resume",
  "budget.raise",
  "jobs.submit",
  "pipelines.start",
  "approvals.reviseInQueue",
] satisfies MethodName[];

const UNSIGNED: readonly string[] = [
  ...(["approvals.reject", "approvals.edit", "approvals.askAgain"] as const),
  ...(["grants.list", "grants.preview", "grants.revoke", "devices.list", "devices.revoke", "pause"] as const),
  ...(["schedules.list", "schedules.pause", "presets", "jobs.cancel"] as const),
  ...(["pipelines.configured", "pipelines.list", "pipelines.get", "pipelines.cancel"] as const),
] satisfies MethodName[];

export const isForDevices = (name: string): boolean =>
  name.startsWith("console.") || SIGNED.includes(name) || UNSIGNED.includes(name);

/** A request that names no mode may get any from its preset. */
const cannotAct = (method: string, input: unknown): boolean =>
  method === "jobs.submit" && isRecord(input) && (input.mode === "plan" || input.mode === "draft");

export class DeviceCalls {
  readonly #env: Env;
  readonly #challenges = new Challenges();

  constructor(env: Env) {
    this.#env = env;
  }

  /** What the browser asks the passkey to sign for `{ method, input }`. Null for a device that has none. */
  async challenge(device: DeviceRecord, call: unknown): Promise<object | null> {
    return device.passkey ? this.#challenges.issue(device, device.passkey, call) : null;
  }

  /** Throws unless the device may make this call as it was sent. */
  async admit(device: DeviceRecord, method: string, input: unknown, signature: string | undefined): Promise<void> {
    if (method === "approvals.approve" && !(isRecord(input) && typeof input.digest === "string"))
      throw invalidRequest("A yes from the console must name the digest of what was shown.", "Load the page again.");
    const { passkey } = device;
    const needsSignature = passkey && SIGNED.includes(method) && !cannotAct(method, input);
    const counter = needsSignature
      ? await this.#challenges.check(device, passkey, { method, input }, signature)
      : undefined;
    await noteUse(this.#env, device, counter);
  }
}
