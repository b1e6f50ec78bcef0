import { BridgeError, type RunResult, toBridgeError } from "@hermes-action/base";
import type { RuntimeStatus } from "@hermes-action/runtime";
import { type Capabilities, capabilities, listPresets, type PresetInfo, runtimeStatus } from "./inspect.js";
import { parseRunRequest, type RunRequest } from "./resolve/request.js";
import { resolveRequest } from "./resolve/resolve.js";
import { dryRun } from "./run/dry-run.js";
import { type BridgeOptions, type Caller, directEnvironment, openScope, runtimeOf, type Scope } from "./scope.js";

export interface Bridge {
  /** Runs a request in this process. A refusal throws a BridgeError; a run that fails resolves with `ok: false`. */
  run(request: RunRequest): Promise<RunResult>;
  presets(): Promise<Record<string, PresetInfo>>;
  status(): Promise<RuntimeStatus>;
  capabilities(): Promise<Capabilities>;
  /** Stops this bridge's own runs and waits for them. */
  close(): Promise<void>;
}

async function run(scope: Scope, input: RunRequest, closing: AbortSignal): Promise<RunResult> {
  const request = parseRunRequest(input);
  const signal = request.signal ? AbortSignal.any([request.signal, closing]) : closing;
  if (!request.dryRun) return (await import("./run/direct.js")).runDirectly(scope, { ...request, signal });
  const { plan, depth, warnings } = await resolveRequest(scope, request);
  const env = directEnvironment(scope, depth);
  return dryRun({ plan, runtime: runtimeOf(scope, env), env }, warnings, signal);
}

export async function openBridge(options: BridgeOptions, caller: Caller): Promise<Bridge> {
  const scope = openScope(options, caller);
  const closer = new AbortController();
  const pending = new Set<Promise<unknown>>();

  async function call<T>(operation: () => T | Promise<T>): Promise<T> {
    if (closer.signal.aborted) throw new BridgeError("invalid_request", "This bridge is closed.", "Create a new one.");
    const result = (async () => operation())();
    pending.add(result);
    try {
      return await result;
    } catch (error) {
      throw toBridgeError(error);
    } finally {
      pending.delete(result);
    }
  }

  return {
    run: (request) => call(() => run(scope, request, closer.signal)),
    presets: () => call(() => listPresets(scope)),
    status: () => call(() => runtimeStatus(scope)),
    capabilities: () => call(() => capabilities(scope)),
    async close() {
      closer.abort();
      await Promise.allSettled(pending);
    },
  };
}

/** Loads the configuration, and throws a BridgeError if it is invalid or untrusted. */
export function createBridge(options: BridgeOptions = {}): Promise<Bridge> {
  return openBridge(options, { transport: "library" });
}
