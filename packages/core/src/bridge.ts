import { setMaxListeners } from "node:events";
import { existsSync } from "node:fs";
import { BridgeError, type RunResult, stateDirectory, storePath, toBridgeError } from "@hermes-action/base";
import type { Bridge } from "./api.js";
import { capabilities, listPresets, runtimeStatus } from "./inspect.js";
import type { PendingApproval } from "./record/views.js";
import { parseRunRequest, type RunRequest } from "./resolve/request.js";
import { type Route, resolveRequest } from "./resolve/resolve.js";
import { dryRun } from "./run/dry-run.js";
import { type BridgeOptions, type Caller, directEnvironment, openScope, runtimeOf, type Scope } from "./scope.js";

/** What our own frontends need beyond the public interface. */
export interface FrontendBridge extends Bridge {
  /** The approval to show a person before asking them. It throws if a yes would be refused. */
  review(id: string, options: { canAsk: boolean }): Promise<PendingApproval>;
  /** The dry run of a submission, for which enforcement is never off. */
  dryRunQueued(request: RunRequest): Promise<RunResult>;
  /** Recovers from crashes, applies retention and revives the worker, as every use of the store does. */
  tend(): Promise<void>;
}

type Operations = typeof import("./operations.js");
const operations = (): Promise<Operations> => import("./operations.js");

async function run(scope: Scope, input: RunRequest, dryRoute: Route = "direct"): Promise<RunResult> {
  const request = parseRunRequest(input);
  const signal = request.signal ? AbortSignal.any([request.signal, scope.closing]) : scope.closing;
  if (!request.dryRun) return (await operations()).runDirectly(scope, { ...request, signal });
  const { plan, depth, warnings } = await resolveRequest(scope, request, dryRoute);
  const env = directEnvironment(scope, depth);
  return dryRun({ plan, runtime: runtimeOf(scope, env), env }, warnings, signal);
}

async function tend(scope: Scope): Promise<void> {
  if (!existsSync(storePath(stateDirectory(scope.env)))) return;
  // A fault of the store is for the commands that need it to report.
  await (await operations()).atDesk(scope, () => {}).catch(() => {});
}

export async function openBridge(options: BridgeOptions, caller: Caller): Promise<FrontendBridge> {
  const closer = new AbortController();
  setMaxListeners(0, closer.signal);
  const scope = openScope(options, caller, closer.signal);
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

  function stored<Args extends unknown[], T>(
    pick: (all: Operations) => (scope: Scope, ...args: Args) => Promise<T>,
  ): (...args: Args) => Promise<T> {
    return (...args) => call(async () => pick(await operations())(scope, ...args));
  }

  return {
    run: (request) => call(() => run(scope, request)),
    jobs: {
      submit: stored(({ jobs }) => jobs.submit),
      get: stored(({ jobs }) => jobs.get),
      list: stored(({ jobs }) => jobs.list),
      result: stored(({ jobs }) => jobs.result),
      wait: stored(({ jobs }) => jobs.wait),
      cancel: stored(({ jobs }) => jobs.cancel),
    },
    approvals: {
      prepare: stored(({ approvals }) => approvals.prepare),
      get: stored(({ approvals }) => approvals.get),
      list: stored(({ approvals }) => approvals.list),
      approve: stored(({ approvals }) => approvals.approve),
      reject: stored(({ approvals }) => approvals.reject),
      revise: stored(({ revise }) => revise),
    },
    presets: () => call(() => listPresets(scope)),
    status: () => call(() => runtimeStatus(scope)),
    capabilities: () => call(() => capabilities(scope)),
    review: stored(({ approvals }) => approvals.review),
    dryRunQueued: (request) => call(() => run(scope, { ...request, dryRun: true }, "queue")),
    tend: () => call(() => tend(scope)),
    async close() {
      closer.abort();
      await Promise.allSettled(pending);
    },
  };
}

/** Loads the configuration, and throws a BridgeError if it is invalid or untrusted. */
export async function createBridge(options: BridgeOptions = {}): Promise<Bridge> {
  const { run, jobs, approvals, presets, status, capabilities, close } = await openBridge(options, {
    transport: "library",
  });
  return { run, jobs, approvals, presets, status, capabilities, close };
}
