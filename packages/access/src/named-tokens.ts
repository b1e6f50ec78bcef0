// What a server needs to check a login, before there is a caller for the table of methods.
import { statSync } from "node:fs";
import { type Env, stateDirectory, storePath, tokensMarkerPath } from "@hermes-action/base";
import { withStore } from "@hermes-action/core/internal";
import type { DeviceRecord, TokenRecord } from "@hermes-action/jobs";

export interface NamedTokens {
  active: TokenRecord[];
  /** The console's. */
  devices: DeviceRecord[];
  /** Also if all have ended since. */
  wereMade: boolean;
}

/** It throws if the store cannot be read, and makes none. */
export async function readNamedTokens(env: Env): Promise<NamedTokens> {
  const exists = (pathIn: (directory: string) => string): boolean =>
    statSync(pathIn(stateDirectory(env)), { throwIfNoEntry: false }) !== undefined;
  const isMarked = exists(tokensMarkerPath);
  if (!exists(storePath)) return { active: [], devices: [], wereMade: isMarked };
  return withStore(env, ({ tokens, devices }) => {
    const all = tokens.all();
    const active = all.filter((token) => tokens.statusOf(token) === "active");
    return { active, devices: devices.active(), wereMade: isMarked || all.length > 0 };
  });
}

/** Yields whenever they may have changed: after each transaction, and once a second for those that expire. */
export async function* whenTokensMayChange(env: Env, signal: AbortSignal): AsyncGenerator<void> {
  const { Changes } = await import("@hermes-action/jobs");
  yield* new Changes(stateDirectory(env)).follow(signal);
}
