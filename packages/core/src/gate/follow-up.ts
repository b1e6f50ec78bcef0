import { existsSync } from "node:fs";
import { compact, type Decision, homeDirectory } from "@hermes-action/base";
import type { ConsentWork } from "@hermes-action/jobs";
import { detectRisks, type Gate, readNesting, toolsetsFor } from "@hermes-action/policy";
import { planOf } from "../resolve/plan.js";
import { freezeSurroundings } from "../resolve/surroundings.js";
import { termsOf } from "../resolve/terms.js";
import type { Scope } from "../scope.js";
import type { HookCall } from "./hook-input.js";

const MAX_TURNS = 5;
const TIMEOUT_SECONDS = 600;

/** What a held call's approval holds: the job that makes the call if the yes comes after the hold has ended. */
export function followUpWork(scope: Scope, gate: Gate, call: HookCall, mayFollowUp: boolean): ConsentWork {
  const { config, env } = scope;
  const toolsets = mayFollowUp ? toolsetsFor(call.tool, gate) : undefined;
  const decision: Decision = {
    mode: "execute",
    requestedMode: "execute",
    preset: "default",
    yolo: false,
    detectedRisks: detectRisks(
      `${call.tool.replaceAll("_", " ")} ${call.values.get("command") ?? ""} ${gate.server ?? ""}`,
    ),
    toolsets: toolsets ?? ["no_mcp"],
    withheldToolsets: [],
    enforcement: "none",
    forwardYolo: false,
  };
  const settings = {
    command: config.runtime.command,
    cwd: call.cwd && existsSync(call.cwd) ? call.cwd : homeDirectory(env),
    skills: [],
    profile: call.profile,
    source: config.defaults.source,
    maxTurns: MAX_TURNS,
    timeoutSeconds: config.runtime.timeout_seconds ?? TIMEOUT_SECONDS,
    killGraceSeconds: config.runtime.kill_grace_seconds,
  };
  const execution = { decision, settings };
  const request = `Call the tool ${call.tool} once, with exactly the arguments in the draft, and no other tool.`;
  const plan = planOf(execution, { request, context: [], draft: call.input });
  const held = compact({
    tool: call.tool,
    gate: gate.name,
    profile: call.profile,
    canFollowUp: toolsets !== undefined,
  });
  return {
    plan: { ...plan, call: held },
    consent: { execution, ...termsOf(scope, { unattended: true }) },
    surroundings: freezeSurroundings(scope, readNesting(env).depth),
    warnings: [],
  };
}
