import { BridgeError, type Decision, type Mode } from "@hermes-action/base";
import { detectRisks } from "./risks.js";
import { ACTING_BY_DEFAULT, acts, isExternal, NO_MCP } from "./toolsets.js";

/** The policy that applies to one preset, its own overrides included. */
export interface Rules {
  preset: string;
  toolsets: readonly string[];
  requireApprovalFor: readonly string[];
  enforceModes: boolean;
  readOnlyToolsets: readonly string[];
  yolo: boolean;
  allowYolo: boolean;
  forwardYolo: boolean;
}

export interface Ask {
  /** Only ever labelled: no word in it changes the decision. */
  request: string;
  mode: Mode;
  /** Unset leaves it to the rules. */
  yolo?: boolean;
  /** The call comes from inside Hermes. */
  inside: boolean;
  /** An operator's own run, as opposed to queued work. Only there can enforcement be off. */
  direct: boolean;
}

type Tools = Pick<Decision, "toolsets" | "withheldToolsets" | "enforcement">;

function presetTools(rules: Rules, enforcement: Decision["enforcement"]): Tools {
  return { ...(rules.toolsets.length > 0 && { toolsets: [...rules.toolsets] }), withheldToolsets: [], enforcement };
}

function readOnlyTools({ toolsets, readOnlyToolsets }: Rules): Tools {
  const isReadOnly = (name: string): boolean => readOnlyToolsets.includes(name);
  const granted = toolsets.length > 0 ? toolsets.filter(isReadOnly) : readOnlyToolsets;
  const wanted = toolsets.length > 0 ? toolsets : ACTING_BY_DEFAULT;
  return {
    toolsets: [...new Set(granted.some(isExternal) ? granted : [...granted, NO_MCP])],
    withheldToolsets: [...new Set(wanted)].filter((name) => !isReadOnly(name) && name !== NO_MCP),
    enforcement: granted.some(acts) ? "prompt-only" : "tools-withheld",
  };
}

function toolsFor(mode: Mode, ask: Ask, rules: Rules): Tools {
  if (mode === "execute") return presetTools(rules, "none");
  const unenforced = !rules.enforceModes && mode !== "request-approval" && ask.direct && !ask.inside;
  return unenforced ? presetTools(rules, "prompt-only") : readOnlyTools(rules);
}

function resolveYolo(ask: Ask, rules: Rules): boolean {
  if (ask.yolo && !rules.allowYolo) {
    throw new BridgeError(
      "yolo_not_allowed",
      "Yolo was asked for, but policy.allow_yolo is false.",
      "Run without yolo, and have a person approve the action.",
    );
  }
  return (ask.yolo ?? rules.yolo) && rules.allowYolo && !ask.inside;
}

function decisionFor(mode: Mode, ask: Ask, rules: Rules): Decision {
  const yolo = resolveYolo(ask, rules);
  return {
    mode,
    requestedMode: ask.mode,
    preset: rules.preset,
    yolo,
    detectedRisks: detectRisks(ask.request),
    ...toolsFor(mode, ask, rules),
    forwardYolo: mode === "execute" && yolo && rules.forwardYolo,
  };
}

/** What may run now, with nobody asked. */
export function decide(ask: Ask, rules: Rules): Decision {
  const trusted = rules.requireApprovalFor.length === 0 && !ask.inside;
  const downgraded = ask.mode === "execute" && !trusted && !resolveYolo(ask, rules);
  return decisionFor(downgraded ? "request-approval" : ask.mode, ask, rules);
}

/** What would run once a person has said yes. */
export function decideApproved(ask: Ask, rules: Rules): Decision {
  return decisionFor("execute", ask, rules);
}
