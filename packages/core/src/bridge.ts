import { existsSync } from "node:fs";
import { type RunResult, stateDirectory, storePath } from "@hermes-action/base";
import type { Bridge } from "./api.js";
import { capabilities, listPresets, runtimeStatus } from "./inspect.js";
import { type Pipelines, pipelinesOf } from "./pipelines/api.js";
import type { PendingApproval } from "./record/views.js";
import { parseRunRequest, type RunRequest } from "./resolve/request.js";
import type { Route } from "./resolve/resolve.js";
import { dryRun } from "./run/dry-run.js";
import type { BridgeOptions, Scope } from "./scope.js";
import { openSession, operations } from "./session.js";

/** What our own frontends need beyond the public interface. */
export interface FrontendBridge extends Bridge {
  pipelines: Pipelines;
  /** The approval to show a person before asking them. It throws if a yes would be refused. */
  review(id: string, options: { canAsk: boolean }): Promise<PendingApproval>;
  /** Keeps the approval off the phone while `ask` runs. */
  attending(id: string, ask: () => Promise<void>): Promise<void>;
  /** Audits and throws the refusal for a person who did not say yes. */
  notConfirmed(id: string, message: string, hint: string): Promise<never>;
  /** The dry run of a submission, for which enforcement is never off. */
  dryRunQueued(request: RunRequest): Promise<RunResult>;
  /** Recovers from crashes, applies retention and revives the worker, as every use of the store does. */
  tend(): Promise<void>;
}

async function run(scope: Scope, input: RunRequest, dryRoute: Route = "direct"): Promise<RunResult> {
  const given = parseRunRequest(input);
  const request = { ...given, signal: given.signal ? AbortSignal.any([given.signal, scope.closing]) : scope.closing };
  return request.dryRun ? dryRun(scope, request, dryRoute) : (await operations()).runDirectly(scope, request);
}

async function tend(scope: Scope): Promise<void> {
  if (!existsSync(storePath(stateDirectory(scope.env)))) return;
  // A fault of the store is for the commands that need it to report.
  await (await operations()).atDesk(scope, () => {}).catch(() => {});
}

export async function openBridge(
  options: BridgeOptions,
  caller: { transport: "cli" | "library" },
): Promise<FrontendBridge> {
  const { scope, call, stored, close } = openSession(options, caller);
  return {
    run: (request) => call(() => run(scope, request)),
    jobs: {
      submit: stored(({ jobs }) => jobs.submit),
      get: stored(({ jobs }) => jobs.get),
      list: stored(({ jobs }) => jobs.list),
      result: stored(({ jobs }) => jobs.result),
      wait: stored(({ jobs }) => jobs.wait),
      cancel: stored(({ cancel }) => cancel),
    },
    approvals: {
      prepare: stored(({ approvals }) => approvals.prepare),
      get: stored(({ approvals }) => approvals.get),
      list: stored(({ approvals }) => approvals.list),
      approve: stored(({ approvals }) => approvals.approve),
      reject: stored(({ approvals }) => approvals.reject),
      revise: stored(({ revise }) => revise),
    },
    pipelines: pipelinesOf({ scope, stored }),
    presets: () => call(() => listPresets(scope)),
    status: () => call(() => runtimeStatus(scope)),
    capabilities: () => call(() => capabilities(scope)),
    review: stored(({ approvals }) => approvals.review),
    attending: stored(({ approvals }) => approvals.attending<void>),
    notConfirmed: stored(({ approvals }) => approvals.notConfirmed),
    dryRunQueued: (request) => call(() => run(scope, { ...request, dryRun: true }, "queue")),
    tend: () => call(() => tend(scope)),
    close,
  };
}

/** Loads the configuration, and throws a BridgeError if it is invalid or untrusted. */
export async function createBridge(options: BridgeOptions = {}): Promise<Bridge> {
  const { run, jobs, approvals, presets, status, capabilities, close } = await openBridge(options, {
    transport: "library",
  });
  return { run, jobs, approvals, presets, status, capabilities, close };
}
