import { type Installation, lastProbe, type ProbeOptions } from "./probe.js";

/** What depends on Hermes' version and cannot be read from its flags. */
export interface Traits {
  /** The version could be read. If not, nothing is assured. */
  known: boolean;
  /** From 0.18, a prefill file reaches the model. Earlier versions ignore it silently. */
  prefill: boolean;
  /** From 0.22, a shared daemon does the work and the process that we start only watches. */
  daemon: boolean;
  /** After 0.20, Hermes stops waiting for a hook whatever the hook's own timeout. */
  limitsHooks: boolean;
}

export function traitsOf({ banner, queryFile }: Installation): Traits {
  const [, major, minor] = /Hermes Agent v(\d+)\.(\d+)\.(\d+)/.exec(banner) ?? [];
  // Every version with a daemon has --query-file.
  if (major === undefined) return { known: false, prefill: false, daemon: queryFile, limitsHooks: true };
  const from = (release: number): boolean => Number(major) > 0 || Number(minor) >= release;
  return { known: true, prefill: from(18), daemon: from(22), limitsHooks: from(21) };
}

/** The newest release on which the contract suite has passed. */
export const NEWEST_RUN = "0.20.3";

export function isNewerThanAnyRun(banner: string): boolean {
  const version = /Hermes Agent v(\d+\.\d+\.\d+)/.exec(banner)?.[1];
  return version !== undefined && version.localeCompare(NEWEST_RUN, "en", { numeric: true }) > 0;
}

export interface Assurances {
  /** Modes and stops are both certain. */
  complete: boolean;
  text: string;
}

/** What this Hermes lets us guarantee, in words for its operator. */
export function assurancesOf(installation: Installation): Assurances {
  const { known, prefill, daemon } = traitsOf(installation);
  if (!known)
    return {
      complete: false,
      text: "Hermes' version cannot be read, so nothing is assured. Point runtime.command at Hermes itself.",
    };
  if (daemon) {
    const text =
      "From 0.22 a shared gateway does the work: plugins or MCP servers may get past a read-only mode, and a stopped run may go on, though the plugin or the hook refuses its calls. " +
      "Give read-only presets a Hermes profile that has neither.";
    return { complete: false, text };
  }
  const remarks = [
    "Read-only modes withhold tools, and a stop ends Hermes and its commands.",
    !installation.streamJson && "This version reports no tool calls or usage, and streams nothing.",
    !installation.queryFile && !prefill && "It cannot take a large prompt; 0.18 can.",
  ];
  return { complete: true, text: remarks.filter(Boolean).join(" ") };
}

/** Whether an earlier probe found that tools may get past a read-only mode. */
export function isKnownToLeak(options: ProbeOptions): boolean {
  const installation = lastProbe(options);
  return installation !== undefined && !assurancesOf(installation).complete;
}
