import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { appendEvents } from "@hermes-action/audit";
import {
  auditPath,
  type Check,
  type Env,
  fail,
  pass,
  shellQuote,
  stateDirectory,
  storePath,
  toBridgeError,
  warn,
} from "@hermes-action/base";
import { readSecrets, secretsPath } from "@hermes-action/config";
import { DEFAULT_TIMEOUT_SECONDS } from "@hermes-action/engine";
import type { ConfigContext, Context } from "@hermes-action/engine/context";
import { directEnvironment, hermesCli } from "@hermes-action/engine/hermes";
import { Clock, isInDoubt, Store } from "@hermes-action/jobs";
import { isNewerThanAnyRun, NEWEST_RUN } from "@hermes-action/runtime";
import { diagnoseChannels } from "./channels.js";
import { diagnoseEndpoints } from "./endpoints.js";
import { diagnosePlugin } from "./plugin.js";
import { diagnoseWorker } from "./worker.js";

function failure(id: string, thrown: unknown): Check {
  const { message, hint } = toBridgeError(thrown);
  return fail(id, `${message} ${hint}`);
}

function attempt(id: string, check: () => Check): Check {
  try {
    return check();
  } catch (error) {
    return failure(id, error);
  }
}

function permissions(directory: string): Check {
  if (!existsSync(directory)) return pass("state", `${directory} is made at the first run.`);
  const paths = [`${directory}/`, ...readdirSync(directory).map((name) => join(directory, name))];
  const open = paths.find((path) => (lstatSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o077);
  return open
    ? fail("state", `Other users have access to ${open}. Run: chmod -R go= ${shellQuote(directory)}`)
    : pass("state", `${directory} is private.`);
}

function storeHealth(directory: string): Check {
  if (!existsSync(storePath(directory))) return pass("store", "There are no jobs yet.");
  const store = new Store(directory);
  try {
    store.assertIntact();
    const [running, queued] = [store.jobs.count("running"), store.jobs.count("queued")];
    return pass(
      "store",
      `Intact: ${running} running, ${queued} queued, ${store.approvals.count("awaiting_approval")} awaiting approval.`,
    );
  } finally {
    store.close();
  }
}

function clockDoubt(directory: string): Check[] {
  const clock = new Clock(directory);
  if (!isInDoubt(clock)) return [];
  const [shown, believed] = [Date.now(), clock.believed()].map((time) => new Date(time).toISOString());
  const detail = `The clock says ${shown}, but by the uptime it is ${believed}. Meanwhile erasing goes by the earlier time, and approvals, grants and tokens expire by the later. If the clock is wrong, set it. If it is right, as after the machine was off, it is believed within a day of uptime.`;
  return [warn("clock", detail)];
}

function auditHealth(env: Env, cwd: string): Check {
  const path = auditPath(env, cwd);
  if (!existsSync(path)) return pass("audit", `${path} is made at the first run.`);
  appendEvents(path, []);
  return pass("audit", `${path} can be written.`);
}

function limits({ config: { runtime, jobs, approvals, mcp } }: ConfigContext): Check {
  const { plan, execute } = DEFAULT_TIMEOUT_SECONDS;
  const timeout = runtime.timeout_seconds ? `${runtime.timeout_seconds} s` : `${plan} s (plan, draft) or ${execute} s`;
  return pass(
    "limits",
    `Context ${runtime.max_context_bytes} bytes, timeout ${timeout}, ${jobs.max_concurrent} jobs at once, approvals for ${approvals.ttl} s, MCP wait ${mcp.wait} s.`,
  );
}

async function hermes(context: ConfigContext): Promise<Check[]> {
  const cli = hermesCli(context, directEnvironment(context, 0));
  const { available, version = "", error } = await cli.status();
  if (!available) return [fail("hermes", error ?? "")];
  const { complete, text } = await cli.assurances();
  const isUntried = isNewerThanAnyRun(version);
  const plugin = await diagnosePlugin(context, isUntried).catch((thrown: unknown) => [failure("plugin", thrown)]);
  const untried = `${version} is newer than any Hermes that hermes-action has been run with; the newest is ${NEWEST_RUN}. Support for it follows Hermes' source. The check "walls" tries it here, without a model.`;
  return [
    isUntried ? warn("hermes", untried) : pass("hermes", version),
    (complete ? pass : warn)("guarantees", text),
    ...plugin,
  ];
}

/** Config, Hermes and our own state. It spends no tokens, and runs nothing that an untrusted project names. */
export async function diagnose({ cwd, env }: Context, withConfig: () => ConfigContext): Promise<Check[]> {
  const directory = stateDirectory(env);
  // Permissions first, since opening the store corrects some of them.
  const state = [
    attempt("state", () => permissions(directory)),
    attempt("store", () => storeHealth(directory)),
    attempt("audit", () => auditHealth(env, cwd)),
    ...clockDoubt(directory),
  ];
  const hasStore =
    existsSync(storePath(directory)) && state.some(({ id, status }) => id === "store" && status === "pass");
  if (hasStore) state.push(await diagnoseWorker(directory).catch((error: unknown) => failure("worker", error)));
  let context: ConfigContext;
  try {
    context = withConfig();
    readSecrets(secretsPath(context.config, env));
  } catch (error) {
    return [
      failure("config", error),
      ...["hermes", "limits"].map((id) => warn(id, "Not checked. Fix the config first.")),
      ...state,
    ];
  }
  const source =
    context.files.length > 0 ? `Read ${context.files.join(" and ")}.` : "There is no file, so the defaults apply.";
  const config = (context.warnings.length > 0 ? warn : pass)("config", [source, ...context.warnings].join(" "));
  return [
    config,
    ...(await hermes(context)),
    ...(await diagnoseEndpoints(context)),
    limits(context),
    ...state,
    ...(await diagnoseChannels(env).catch((error: unknown) => [failure("channels", error)])),
  ];
}
