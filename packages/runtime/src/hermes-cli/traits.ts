import type { Installation } from "./probe.js";

/** What depends on Hermes' version and cannot be read from its flags. */
export interface Traits {
  /** The version could be read. If not, nothing is assured. */
  known: boolean;
  /** From 0.18, a prefill file reaches the model. Earlier versions ignore it silently. */
  prefill: boolean;
  /** From 0.22, a shared daemon does the work and the process that we start only watches. */
  daemon: boolean;
}

export function traitsOf({ banner, queryFile }: Installation): Traits {
  const [, major, minor] = /Hermes Agent v(\d+)\.(\d+)\.(\d+)/.exec(banner) ?? [];
  // Every version with a daemon has --query-file.
  if (major === undefined) return { known: false, prefill: false, daemon: queryFile };
  const from = (release: number): boolean => Number(major) > 0 || Number(minor) >= release;
  return { known: true, prefill: from(18), daemon: from(22) };
}
