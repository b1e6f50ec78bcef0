import { join } from "node:path";
import {
  BridgeError,
  type Env,
  type ErrorInfo,
  ensurePrivateDirectory,
  messageOf,
  stateDirectory,
} from "@hermes-action/base";
import { tryLock } from "@hermes-action/jobs";
import { isInsideHermes } from "@hermes-action/policy";
import type { Machine } from "../machine/machine.js";
import { outputTail, TRY_AGAIN } from "../machine/run.js";
import { MASK, same } from "../resources/resource.js";
import { type Change, type ChangeView, viewOf } from "./change.js";
import { type HostState, saveHostState } from "./host-state.js";
import type { Gateways } from "./restarts.js";

export interface Observer {
  /** Stops after the step that is under way. */
  signal?: AbortSignal;
  onStep?(outcome: Outcome): void;
}

export interface Outcome extends ChangeView {
  /** `skipped` is for a conflict, and for what comes after a failure or a stop. */
  status: "done" | "failed" | "skipped";
  error?: ErrorInfo;
}

/** Only a person changes the host, and one command at a time. */
export async function exclusively<T>(env: Env, work: () => Promise<T>): Promise<T> {
  if (isInsideHermes(env))
    throw new BridgeError(
      "nested_call",
      "The host cannot be changed or exported from inside Hermes.",
      "Ask a person to run this command.",
    );
  ensurePrivateDirectory(stateDirectory(env));
  const lock = tryLock(join(stateDirectory(env), "host.lock"));
  if (!lock) throw new BridgeError("host_failed", "Another command is changing this host.", "Wait for it to end.");
  return work().finally(lock.release);
}

async function applyChange({ action, resource, before, after }: Change, isNew: boolean): Promise<void> {
  const current = await resource.read();
  if (action !== "restart" && same(current, after)) return;
  if (!isNew && !same(current, before) && resource.isUserWork?.(current, before !== undefined))
    throw new BridgeError("host_failed", "It has changed since the plan was shown.", "Look at a new plan.");
  const ran = await resource.write(after);
  // Hermes exits 0 after many failures.
  if (same(await resource.read(), after)) return;
  const said = ran ? ` The program said: ${outputTail(ran)}` : "";
  throw new BridgeError("host_failed", `Reading it back does not show the change.${said}`, TRY_AGAIN);
}

function errorInfo(error: unknown, secrets: readonly string[]): ErrorInfo {
  const { code, hint } = error instanceof BridgeError ? error : ({ code: "host_failed", hint: TRY_AGAIN } as const);
  return { code, message: secrets.reduce((text, secret) => text.replaceAll(secret, MASK), messageOf(error)), hint };
}

interface Batch {
  machine: Machine;
  /** Changed and saved as the work goes on. */
  hostState: HostState;
  changes: readonly Change[];
  gateways: Gateways;
  /** Values that no error may quote. */
  secrets: readonly string[];
}

/** Makes the changes in order, and reads each back. A failure stops its own profile, and no other. */
export async function perform(
  { machine, hostState, changes, gateways, secrets }: Batch,
  observer: Observer,
): Promise<Outcome[]> {
  const failed = new Set<string>();
  const created = new Set(changes.flatMap(({ address }) => (address.kind === "profile" ? address.profile : [])));
  const outcomes: Outcome[] = [];
  for (const change of changes) {
    const { kind, profile, name } = change.address;
    const served = kind === "gateway" ? (gateways.get(profile) ?? []) : [];
    // Tailscale must not be pointed at a port that our server has not got.
    const group = profile || (kind === "tailscale" ? " serve" : ` ${name}`);
    const outcome: Outcome = { ...viewOf(change), status: "skipped" };
    const isBlocked = [group, ...served].some((other) => failed.has(other));
    if (change.action !== "conflict" && !isBlocked && !observer.signal?.aborted) {
      try {
        if (change.resource.sharedFile) {
          hostState.changedAt[profile] = Date.now();
          saveHostState(machine.root, hostState);
        }
        await applyChange(change, created.has(profile));
        for (const other of served) delete hostState.changedAt[other];
        outcome.status = "done";
      } catch (error) {
        failed.add(group);
        Object.assign(outcome, { status: "failed", error: errorInfo(error, secrets) });
      }
    }
    outcomes.push(outcome);
    observer.onStep?.(outcome);
  }
  return outcomes;
}
