import { existsSync } from "node:fs";
import {
  BridgeError,
  compact,
  type Decision,
  type Mode,
  own,
  PLUGIN_TOOLSET,
  type RunOptions,
  type RunSettings,
  type RunSpec,
  requestFolder,
  stateDirectory,
  suggest,
} from "@hermes-action/base";
import { type Config, type EffectivePreset, effectivePreset, repositoryOf } from "@hermes-action/config";
import type { ApprovalSpec } from "@hermes-action/jobs";
import {
  type Ask,
  assertNotBanned,
  decide,
  decideApproved,
  isToolsetOf,
  NO_MCP,
  type Rules,
  readNesting,
} from "@hermes-action/policy";
import { activeProfile, hermesRoot, limitsPath } from "@hermes-action/runtime";
import { rulesOf as callRulesOf } from "../calls/kept-rules.js";
import { type ConfigContext, isAgentAlone } from "../context/context.js";
import { approvalPolicyOf } from "./approval-policy.js";
import { gatherContext, rehearsalBounds } from "./context.js";
import { hasAttachments, type Request } from "./request.js";
import { routed } from "./routing.js";
import { runSpecOf } from "./run-spec.js";

export const DEFAULT_TIMEOUT_SECONDS: Readonly<Record<Mode, number>> = {
  plan: 180,
  draft: 180,
  "request-approval": 600,
  execute: 600,
};

/** How a request is to run: at once in the caller's process, through the queue (`run`: with a caller who waits for Hermes' answer), or after a person's yes. */
export type Route = "direct" | "queue" | "run" | "approval";

export interface Resolved {
  run: RunSpec;
  /** Present where the run leads to an approval or, if it is an execute, must wait for one. */
  approval?: ApprovalSpec;
  /** How many of our runs lie above the caller. */
  depth: number;
  warnings: string[];
}

function choosePreset(config: Config, name: string): EffectivePreset {
  if (own(config.presets, name)) return effectivePreset(config, name);
  const names = Object.keys(config.presets);
  const hint = names.length > 1 ? suggest(name, names) : "Define it under `presets`; `hermes-action init` writes some.";
  throw new BridgeError("unknown_preset", `There is no preset "${name}".`, hint);
}

function rulesOf({ config, injectedRuntime }: ConfigContext, name: string, preset: EffectivePreset): Rules {
  const { policy, servers = {} } = config;
  // Without our plugin, nothing would keep back such a server's tools that act.
  const isWithheld = (toolset: string): boolean =>
    Boolean(injectedRuntime) && Object.keys(servers).some((server) => isToolsetOf(server, toolset));
  return {
    preset: name,
    toolsets: preset.toolsets,
    requireApprovalFor: preset.require_approval_for,
    enforceModes: preset.enforce_modes,
    readOnlyToolsets: preset.read_only_toolsets.filter((toolset) => !isWithheld(toolset)),
    yolo: policy.yolo,
    allowYolo: policy.allow_yolo,
    forwardYolo: policy.forward_yolo,
  };
}

/** Where a profile's own server happens to run says nothing of the work that it hands on. */
function directoryFor({ config, cwd, env }: ConfigContext, { preset = config.defaults.preset }: Request): string {
  return (readNesting(env).inside && repositoryOf(config.pipelines, preset)) || cwd;
}

function settingsOf(context: ConfigContext, request: Request, preset: EffectivePreset, mode: Mode): RunSettings {
  const { config } = context;
  return compact({
    command: config.runtime.command,
    cwd: directoryFor(context, request),
    skills: preset.skills,
    profile: request.profile ?? preset.profile,
    provider: request.provider ?? preset.provider,
    model: request.model ?? preset.model,
    source: request.source ?? preset.source,
    maxTurns: request.maxTurns ?? preset.max_turns,
    resume: request.sessionId,
    timeoutSeconds: request.timeoutSeconds ?? preset.timeout_seconds ?? DEFAULT_TIMEOUT_SECONDS[mode],
    killGraceSeconds: config.runtime.kill_grace_seconds,
    rules: callRulesOf(config, preset.read_only_toolsets),
  });
}

/** Hermes gets no real tool that acts, only the plugin's proxies for the preset's. So without the plugin it has none. */
async function asRehearsal(
  context: ConfigContext,
  { decision, settings }: RunOptions,
  { toolsets }: Rules,
): Promise<RunOptions> {
  const wanted = toolsets.length > 0 ? [...toolsets] : undefined;
  const given = [PLUGIN_TOOLSET, ...(wanted?.includes("todo") === false ? [] : ["todo"]), NO_MCP];
  return {
    decision: { ...decision, toolsets: given, withheldToolsets: [], enforcement: "tools-withheld" },
    settings: { ...settings, rehearsal: compact({ toolsets: wanted, ...(await rehearsalBounds(context)) }) },
  };
}

function approvalFor(context: ConfigContext, preparation: RunOptions, execution: RunOptions): ApprovalSpec {
  // A new session, since a resumed one carries words that the approver never saw. The profile is named, since
  // Hermes' active one can change before the yes.
  const profile = execution.settings.profile ?? activeProfile(context.env);
  const pin = ({ decision, settings }: RunOptions): RunOptions => ({
    decision,
    settings: compact({ ...settings, profile, resume: undefined }),
  });
  return {
    preparation: routed(context, pin(preparation), preparation.settings.rehearsal ? "limited" : "later"),
    execution: routed(context, pin(execution), "limited"),
    policy: approvalPolicyOf(context, { unattended: context.caller.role === "automation" }),
  };
}

function explain(decision: Decision, { inside }: Ask, rules: Rules, byAgent: boolean): string[] {
  const gate = inside
    ? "a call from inside Hermes always needs approval"
    : `the preset "${rules.preset}" needs approval`;
  const reason = byAgent ? "an agent's execute always needs approval" : gate;
  const notes = [
    decision.mode !== decision.requestedMode &&
      `Downgraded from execute to request-approval, because ${reason}. Its actions need a yes or a grant.`,
    rules.yolo && !rules.allowYolo && "policy.yolo has no effect, because policy.allow_yolo is false.",
    decision.enforcement === "prompt-only" &&
      `Hermes has tools that act; only the prompt holds it to ${decision.mode}.`,
  ];
  return notes.filter((note) => typeof note === "string");
}

/** Hermes takes any id, title or "latest" for a session, and would show an agent another's conversation. */
async function assertOwnSession(context: ConfigContext, { sessionId }: Request): Promise<void> {
  const { id, role } = context.caller;
  if (role !== "agent" || sessionId === undefined || (await context.store()).jobs.hasSession(sessionId, id)) return;
  const message = `The session "${sessionId}" was not found among your jobs.`;
  throw new BridgeError("session_not_found", message, "Use the sessionId of one of your own results.");
}

/** Config and request, through policy, context and envelope, to one frozen spec. It starts nothing, and without `requestId` keeps nothing. */
export async function resolveRequest(
  context: ConfigContext,
  request: Request,
  route: Route,
  requestId?: string,
): Promise<Resolved> {
  const { config, env } = context;
  await assertOwnSession(context, request);
  // MCP's tools take yolo, and ask a person all the same.
  if (request.yolo && isAgentAlone(context))
    throw new BridgeError(
      "yolo_not_allowed",
      "An agent cannot use yolo.",
      "Leave it out: a person approves what it does.",
    );
  const { inside, depth } = readNesting(env);
  const presetName = request.preset ?? config.defaults.preset;
  const preset = choosePreset(config, presetName);
  const isHost = existsSync(limitsPath(hermesRoot(env)));
  const usable = isHost
    ? (await import("./left-out.js")).withoutLeftOut(preset, request.profile ?? preset.profile, env)
    : preset;
  const rules = rulesOf(context, presetName, usable);
  const mode = request.mode ?? config.defaults.mode;
  const ask = { request: request.prompt, mode, yolo: request.yolo, inside, direct: route === "direct" };
  const folderId = requestId ?? "XXXXXX";
  const attached = hasAttachments(request)
    ? await (await import("./attachments.js")).attach(context, request, folderId)
    : undefined;
  const files = compact({ ...attached?.settings, outputFolder: requestFolder(stateDirectory(env), folderId).made });
  const optionsOf = (decision: Decision): RunOptions => ({
    decision,
    settings: { ...settingsOf(context, request, preset, decision.mode), ...files },
  });
  const allowed = optionsOf(decide(ask, rules));
  // Whatever policy allows, an agent's execute goes to a person. So does a device's, or it would need no passkey.
  const byAgent = ["agent", "approver"].includes(context.caller.role) && allowed.decision.mode === "execute";
  const needsYes = route === "approval" || byAgent || allowed.decision.mode === "request-approval";
  // An injected runtime has no plugin to rehearse with.
  const rehearses = preset.approve === "calls" && !context.injectedRuntime;
  const draft = optionsOf({ ...decide({ ...ask, mode: "request-approval" }, rules), requestedMode: mode });
  const preparation = needsYes && rehearses ? await asRehearsal(context, draft, rules) : draft;
  const approval = needsYes ? approvalFor(context, preparation, optionsOf(decideApproved(ask, rules))) : undefined;
  // What a task takes from a session must be written out as a draft first, since the person cannot see the session.
  // The API answers an agent's submission with a job, as it does an operator's.
  const skipsDraft = byAgent && !rehearses && request.sessionId === undefined && !isAgentAlone(context);
  const asksAtOnce = route === "approval" || (skipsDraft && route === "queue");
  const runKind = needsYes && rehearses ? "limited" : route === "direct" ? "here" : "later";
  const chosen =
    approval && asksAtOnce ? approval.execution : routed(context, needsYes ? preparation : allowed, runKind);

  assertNotBanned(chosen.settings, config.policy.banned_providers, env);

  const { documents, warnings } = await gatherContext(context, request, chosen.decision.mode);
  if (request.outputSchema !== undefined)
    documents.push(await (await import("../schema/validator.js")).schemaDocument(request.outputSchema, context.signal));
  if (attached) warnings.push(...attached.warningsFor(chosen));
  if (requestId) await attached?.keepCopies();
  return {
    run: runSpecOf(chosen, { request: request.prompt, context: documents }),
    approval,
    depth,
    warnings: [...explain(chosen.decision, ask, rules, byAgent), ...context.warnings, ...warnings],
  };
}
