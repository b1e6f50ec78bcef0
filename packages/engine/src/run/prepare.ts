import { statSync } from "node:fs";
import { BridgeError, type Env, invalidRequest, type RunSpec } from "@hermes-action/base";
import type { JobSpec } from "@hermes-action/jobs";
import { HermesCli, type Launch, type PluginLink, type Runtime, type Task } from "@hermes-action/runtime";
import type { HermesApi } from "@hermes-action/runtime/hermes-api";
import type { ConfigContext } from "../context/context.js";
import { directEnvironment, hermesCli } from "../context/hermes.js";
import { endpointKey, howToAddKey } from "../resolve/endpoints.js";
import { restoreEnvironment } from "../resolve/environment.js";

/** A run together with the runtime that is to do it. */
export interface PreparedRun {
  spec: RunSpec;
  runtime: Runtime;
  env: Env;
  /** How the runtime would start it. Absent until it has been asked. */
  launch?: Launch;
  runSecret?: string;
  link?: PluginLink;
  /** In place of the spec's, where the plugin stands in for those. */
  toolsets?: string[];
}

export function taskOf({ spec, env, runSecret, link, toolsets = spec.decision.toolsets }: PreparedRun): Task {
  return {
    prompt: spec.prompt,
    toolsets,
    forwardYolo: spec.decision.forwardYolo,
    settings: spec.settings,
    env,
    runSecret,
    link,
  };
}

/** Asks the runtime, which throws if it could not do the run. One that cannot say is not trusted to withhold tools. */
export async function withLaunch(run: PreparedRun, signal?: AbortSignal): Promise<PreparedRun> {
  const launch = await run.runtime.describe?.(taskOf(run), signal);
  if (launch?.sharedDaemon && run.spec.settings.rehearsal) {
    const message = "From 0.22 Hermes works in a shared gateway, where our plugin cannot rehearse a request.";
    throw new BridgeError(
      "plugin_unavailable",
      message,
      "Use Hermes 0.21 or earlier, or set `approve: task` in the preset.",
    );
  }
  return { ...run, launch: launch ?? { command: [], withholdsTools: false, warnings: [] } };
}

async function serverOf({ settings }: RunSpec, callersEnv?: Env): Promise<HermesApi | undefined> {
  const endpoint = settings.routing?.endpoint;
  if (!endpoint) return undefined;
  const key = endpointKey(endpoint, callersEnv);
  if (!key) throw new BridgeError("missing_secret", `The key of ${endpoint.url} is gone.`, howToAddKey(endpoint));
  const { HermesApi } = await import("@hermes-action/runtime/hermes-api");
  return new HermesApi(endpoint, key);
}

/** This is the only point at which the command line takes over: before the endpoint has been sent anything. */
async function chooseRuntime(onCommandLine: PreparedRun, callersEnv?: Env): Promise<PreparedRun> {
  const { spec } = onCommandLine;
  const server = await serverOf(spec, callersEnv);
  if (!server) return onCommandLine;
  const unreachable = await server.unreachable();
  if (!unreachable) return { ...onCommandLine, runtime: server };
  const reason = unreachable.message;
  const routing = { reason, warnings: [`${reason} The command line is used. ${unreachable.hint}`] };
  return { ...onCommandLine, spec: { ...spec, settings: { ...spec.settings, routing } } };
}

/** For a run in its caller's own process. The runtime has not been asked yet. */
export function prepareDirect(context: ConfigContext, spec: RunSpec, depth: number): Promise<PreparedRun> {
  const env = directEnvironment(context, depth);
  return chooseRuntime({ spec, env, runtime: context.injectedRuntime ?? hermesCli(context, env) }, context.env);
}

/** Sets a stored run up as its submitter meant it, or throws why it cannot run. */
export async function prepareStored(
  { run: spec, environment }: Pick<JobSpec, "run" | "environment">,
  stateDirectory: string,
  signal?: AbortSignal,
  injected?: Runtime,
): Promise<PreparedRun> {
  const { command, cwd } = spec.settings;
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    const message = `The directory ${cwd}, where Hermes was to run, is gone.`;
    throw invalidRequest(message, "Restore it, or make the request again.");
  }
  const env = restoreEnvironment(environment);
  const runtime = injected ?? new HermesCli({ command, env, stateDirectory, passEnv: environment.secretNames });
  return withLaunch(await chooseRuntime({ spec, env, runtime }), signal);
}

/** For a task that is yet to be approved. */
export async function assertCanRunLater(spec: RunSpec, env: Env, stateDirectory: string): Promise<void> {
  await withLaunch({ spec, env, runtime: new HermesCli({ command: spec.settings.command, env, stateDirectory }) });
}

export function assertQueueUsable({ injectedRuntime }: ConfigContext): void {
  if (!injectedRuntime) return;
  throw new BridgeError(
    "queue_unavailable",
    "Queued jobs, and approvals from elsewhere, run in the worker, which cannot reach this bridge's injected runtime.",
    "Use run(), or create a bridge without the runtime option.",
  );
}
