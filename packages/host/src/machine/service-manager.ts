import { sleep } from "@hermes-action/base";

const SETTLE_MS = 10_000;
const POLL_MS = 200;

/** One of our long-running commands. It holds no secret, since units are readable by all. */
export interface Unit {
  id: string;
  description: string;
  command: readonly string[];
  env: Readonly<Record<string, string>>;
  directory: string;
  log: string;
}

/** launchd or systemd, for the user's own services. */
export interface ServiceManager {
  program: string;
  ownId(name: string): string;
  /** As Hermes' installer names it. */
  gatewayId(profile: string): string;
  unitPath(id: string): string;
  render(unit: Unit): string;
  /** The PATH that a unit's file gives its process. */
  pathIn(text: string): string | undefined;
  /** It has a process now, and comes back by itself. */
  isRunning(id: string): Promise<boolean>;
  start(id: string): Promise<void>;
  stop(id: string): Promise<void>;
  /** After a unit's file has gone. */
  forget(): Promise<void>;
  /** Where a person finds out why it does not run. */
  logHint(id: string, log: string): string;
}

/** Service managers answer before a process has started or ended. */
export async function eventually(isTrue: () => Promise<boolean>, limitMs = SETTLE_MS): Promise<boolean> {
  const deadline = Date.now() + limitMs;
  while (!(await isTrue())) {
    if (Date.now() > deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}

export const gatewaySuffix = (profile: string): string => (profile === "default" ? "" : `-${profile}`);
