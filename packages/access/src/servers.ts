// Which `serve` runs for this state directory. A port that answers could be anyone's, so each holds a lock.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Env, ensurePrivateDirectory, stateDirectory } from "@hermes-action/base";

export interface Listener {
  address: string;
  port: number;
}

const folderOf = (env: Env): string => join(stateDirectory(env), "servers");

/** Returns what ends it. */
export async function markServing(env: Env, { address, port }: Listener): Promise<() => void> {
  const { removeStaleLocks, tryLock } = await import("@hermes-action/jobs");
  ensurePrivateDirectory(folderOf(env));
  const others = readdirSync(folderOf(env)).map((name) => join(folderOf(env), name));
  removeStaleLocks(others, Date.now());
  const path = join(folderOf(env), `${address} ${port}`);
  const lock = tryLock(path);
  return () => {
    rmSync(path, { force: true });
    lock?.release();
  };
}

export async function runningServers(env: Env): Promise<Listener[]> {
  const { isLocked } = await import("@hermes-action/jobs");
  return (existsSync(folderOf(env)) ? readdirSync(folderOf(env)) : []).flatMap((name) => {
    const [, address, port] = /^(\S+) (\d+)$/.exec(name) ?? [];
    return address && isLocked(join(folderOf(env), name)) ? { address, port: Number(port) } : [];
  });
}
