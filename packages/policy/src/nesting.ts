import { BridgeError, type Env, KEPT_PREFIX } from "@hermes-action/base";

const MAX_DEPTH = 3;

export interface Nesting {
  /** The call comes from inside Hermes, and so cannot skip or give consent. */
  inside: boolean;
  /** How many of our runs lie above this call. */
  depth: number;
}

const statedDepth = (env: Env): string | undefined =>
  env.HERMES_ACTION_DEPTH || env[`${KEPT_PREFIX}HERMES_ACTION_DEPTH`];

const OUR_MARKERS = ["HERMES_ACTION_INSIDE", `${KEPT_PREFIX}HERMES_ACTION_INSIDE`];
// Ours reach no gateway that is already running. Hermes gives the first three to its shell, and the rest to execute_code.
const HERMES_MARKERS = [
  "HERMES_AGENT",
  "HERMES_SESSION_ID",
  "HERMES_SESSION_KEY",
  "HERMES_RPC_SOCKET",
  "HERMES_RPC_DIR",
];

export function isInsideHermes(env: Env): boolean {
  return Boolean(statedDepth(env)) || [...OUR_MARKERS, ...HERMES_MARKERS].some((name) => env[name]);
}

export function readNesting(env: Env): Nesting {
  const stated = statedDepth(env) || "0";
  if (!/^\d+$/.test(stated)) {
    throw new BridgeError(
      "nested_call",
      `HERMES_ACTION_DEPTH is "${stated}", which is not a depth.`,
      "hermes-action sets this variable for Hermes. Do not set it yourself.",
    );
  }
  const depth = Number(stated);
  if (depth > MAX_DEPTH) {
    throw new BridgeError(
      "nested_call",
      `This call is at depth ${depth} inside Hermes; the limit is ${MAX_DEPTH}.`,
      "Do the work directly instead of delegating it again.",
    );
  }
  return { inside: isInsideHermes(env), depth };
}

/**
 * Higher for a call than for any job that may be waiting for it. A gateway or an API server passes no depth on, so
 * the marker of its profile counts as one level more.
 */
export function nestingLevel(env: Env): number {
  const withoutDepth = Object.entries(env).filter(([name]) => !name.endsWith("HERMES_ACTION_DEPTH"));
  try {
    return readNesting(env).depth + Number(isInsideHermes(Object.fromEntries(withoutDepth)));
  } catch {
    // Such a call is refused, and never queued.
    return 0;
  }
}
