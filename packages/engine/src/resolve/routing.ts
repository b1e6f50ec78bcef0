import { compact, own, type Routing, type RunOptions } from "@hermes-action/base";
import { secretsPath } from "@hermes-action/config";
import { readNesting } from "@hermes-action/policy";
import { activeProfile, baseUrl } from "@hermes-action/runtime";
import { mayHandToCodex } from "@hermes-action/runtime/home";
import { hookFault } from "@hermes-action/runtime/hook";
import type { ConfigContext } from "../context/context.js";
import { approvalPolicyOf } from "./approval-policy.js";
import { BAD_ADDRESS, endpointKey, howToAddKey, localHomeOf, missingInsideMarker } from "./endpoints.js";

/** `here`: in the caller's own process. `later`: perhaps in another one. `limited`: a rehearsal or a task. */
export type RunKind = "here" | "later" | "limited";

/** An API server takes these and ignores them without a word. */
function beyondApi({ config, env }: ConfigContext, { decision, settings }: RunOptions): string | undefined {
  const preset = own(config.presets, decision.preset);
  const acts = decision.mode === "execute";
  const named = Object.entries({
    toolsets: preset?.toolsets?.length || (!acts && preset?.read_only_toolsets),
    skills: settings.skills.length,
    "a provider": settings.provider ?? env.HERMES_INFERENCE_PROVIDER,
    "a model": settings.model ?? env.HERMES_INFERENCE_MODEL,
    "a session to resume": settings.resume,
  }).flatMap(([name, value]) => (value ? name : []));
  if (named.length > 0) return `The run names ${named.join(" and ")}, which an API server would ignore.`;
  if (settings.attachments) return "An API server is not given attachments.";
  if (decision.forwardYolo) return "Yolo cannot be passed on to an API server.";
  if (!acts && !decision.toolsets) return "Modes are not enforced for this run, so it needs Hermes' default tools.";
  if (acts && readNesting(env).depth > 0) return "An API server would lose count of how deeply this call is nested.";
  return undefined;
}

/** A form can only be shown during a call of the agent's, and Hermes asks when it likes. */
function commandPolicy(context: ConfigContext): Routing["commands"] {
  const { channels, telegram, slack, configOrigin } = approvalPolicyOf(context, { unattended: true });
  const { gate_wait = 0, approvals } = context.config;
  return compact({
    channels: channels.filter((channel) => channel !== "form" && (channel !== "telegram" || telegram)),
    pendingMs: gate_wait * 1000,
    ttlMs: gate_wait * 1000,
    maxPending: approvals.max_pending,
    telegram,
    slack,
    configOrigin,
  });
}

function choose(context: ConfigContext, options: RunOptions, runKind: RunKind): Routing {
  const { config, env } = context;
  const commandLine = (reason: string, ...warnings: string[]): Routing => ({ reason, warnings });
  if (config.runtime.endpoints.length === 0) return commandLine("runtime.endpoints is empty.");
  if (runKind === "limited") return commandLine("Only the command line can limit the tools of a rehearsal or a task.");
  const obstacle = beyondApi(context, options);
  if (obstacle) return commandLine(obstacle);

  const profile = options.settings.profile ?? activeProfile(env);
  if (profile === undefined) return commandLine("HERMES_HOME is no profile that an endpoint could serve.");
  const acts = options.decision.mode === "execute";
  const ofProfile = config.runtime.endpoints.filter((entry) => (entry.profile ?? "default") === profile);
  const entry = ofProfile.find(({ read_only = false }) => read_only !== acts);
  if (ofProfile.length === 0) return commandLine(`No endpoint serves the profile "${profile}".`);
  if (!entry) {
    return commandLine(
      acts
        ? `The profile "${profile}" has only a read_only endpoint, which cannot execute.`
        : `No endpoint of the profile "${profile}" is marked read_only, as ${options.decision.mode} mode needs.`,
    );
  }

  const url = baseUrl(entry.url);
  if (!url) {
    const reason = `The url of the endpoint for "${profile}" ${BAD_ADDRESS}.`;
    return commandLine(reason, `${reason} The command line is used.`);
  }
  const home = localHomeOf(url, profile, env);
  if (home && config.gates?.some(({ action }) => action !== "allow") && hookFault(profile, home))
    return commandLine(`The profile "${profile}" lacks the gate's hook, so the gates would not hold on ${url}.`);
  if (home && !acts && mayHandToCodex(home))
    return commandLine(`The profile "${profile}" may hand the turn to Codex, whose shell ${url} could not withhold.`);
  const endpoint = { url, keyEnv: entry.key_env, secretsPath: secretsPath(config, env) };
  if (!endpointKey(endpoint, runKind === "here" ? env : {})) {
    const reason = `The key of ${url} is not in the secrets file.`;
    return commandLine(reason, `${reason} The command line is used. ${howToAddKey(endpoint)}`);
  }
  const warnings = [
    `The working directory and the turn limit${config.runtime.pass_env.length > 0 ? ", like runtime.pass_env," : ""} do not apply on an API server: it has its own.`,
    acts && missingInsideMarker(url, profile, env),
  ];
  return compact({
    reason: `${url} is the ${acts ? "" : "read_only "}endpoint of the profile "${profile}".`,
    endpoint,
    commands: acts ? commandPolicy(context) : undefined,
    warnings: warnings.filter((warning) => typeof warning === "string"),
  });
}

/** Fixes the way to Hermes. It is part of the spec, so that no later config can send approved work elsewhere. */
export function routed(context: ConfigContext, options: RunOptions, runKind: RunKind): RunOptions {
  if (context.config.runtime.adapter !== "hermes-api" || context.injectedRuntime) return options;
  return { ...options, settings: { ...options.settings, routing: choose(context, options, runKind) } };
}
