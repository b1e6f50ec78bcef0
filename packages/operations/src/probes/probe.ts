import { existsSync } from "node:fs";
import { faultOf, storePath } from "@hermes-action/base";
import type { Client } from "@hermes-action/core/internal";
import type { Outage } from "@hermes-action/jobs";
import { readEnvFile } from "@hermes-action/runtime/home";
import type { Host } from "../host.js";
import { quote } from "../quote.js";
import type { FileCache } from "../stamp.js";
import { problem, type WordedCheck } from "../worded.js";

/** The manifest's `alerts`, where it is silent. Times are in seconds. */
const LIMITS = { interval: 60, overdue_after: 900, stuck_after: 7200, min_free_gb: 5 };

export const limitsOf = ({ manifest }: Host): typeof LIMITS => ({ ...LIMITS, ...manifest.alerts });

/** What one check of the host has to go on. */
export interface View {
  host: Host;
  client: Client;
  now: number;
  cache: FileCache;
  /** By profile. */
  outages: Readonly<Record<string, Outage>>;
  isPaused: boolean;
  /** Since when no pause has held work up. During one, it is now. */
  freeSince: number;
  /** Whether a problem has been found before and has not ended. */
  isOpen(id: string): boolean;
}

export const hasStore = ({ host }: View): boolean => existsSync(storePath(host.state));

/** How many seconds something has waited, without what lies before the end of a pause. A known problem lasts through one. */
export function waited({ now, freeSince, isOpen }: View, id: string, since: number): number {
  return (now - (isOpen(id) ? since : Math.max(since, freeSince))) / 1000;
}

export interface ProfileView extends View {
  profile: string;
  home: string;
}

/** Undefined where it cannot tell. */
export type Finding = WordedCheck[] | undefined;

export interface Outcome {
  probe: string;
  checks: WordedCheck[];
  /** False if the probe could not tell, so that the problems which it found earlier have not ended. */
  conclusive: boolean;
}

/** A probe that breaks is a finding of its own, and keeps no other from running. */
export async function runProbe(probe: string, check: () => Finding | Promise<Finding>): Promise<Outcome> {
  try {
    const checks = await check();
    return { probe, checks: checks ?? [], conclusive: checks !== undefined };
  } catch (error) {
    return { probe, checks: [problem(`${probe}:unreadable`, (t) => t.fault(faultOf(error)))], conclusive: false };
  }
}

export function quoteHermes(home: string, words: unknown): string {
  try {
    const secrets = [...readEnvFile(home)].filter(([name]) => /KEY|TOKEN|SECRET|PASSW|WEBHOOK|AUTH/i.test(name));
    return quote(
      words,
      secrets.map(([, { value }]) => value),
    );
  } catch {
    return "(its words are withheld, since the profile's .env cannot be read to mask secrets)";
  }
}
