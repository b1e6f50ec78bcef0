import type { Env } from "@hermes-action/base";
import { isInsideHermes, readNesting } from "./nesting.js";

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
