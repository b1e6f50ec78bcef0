import { BridgeError, type Env, findRepositoryRoot } from "@hermes-action/base";
import { git } from "@hermes-action/envelope";
import { fingerprintFiles, Protection } from "./protected-files.js";

/** Lists the protected paths that have changed since the watch began. */
export type Watch = () => Promise<string[]>;

/** With these, `git log` prints nothing but the paths that its commits change. */
export const PATHS_ONLY = ["--format=", "--name-only", "-z", "--relative", "--no-renames", "-c", "--no-show-signature"];

function differences(before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path));
}

/** A change can be staged, or committed on another branch, while the file itself looks as it did. */
async function watchRepository(cwd: string, env: Env, protection: Protection): Promise<Watch> {
  const ask = async (separator: string, ...args: string[]): Promise<string[]> => {
    const output = await git(args, cwd, env);
    if (output !== undefined) return output.split(separator).filter(Boolean);
    throw new BridgeError(
      "check_failed",
      `The protected files cannot be checked, because \`git ${args[0]}\` fails in ${cwd}.`,
      "See that git is on PATH and can read that repository.",
    );
  };
  const staged = async (): Promise<Map<string, string>> => {
    const entries = (await ask("\0", "ls-files", "--stage", "-z")).map(
      (line) => [line.slice(line.indexOf("\t") + 1), line] as const,
    );
    return new Map(entries.filter(([path]) => protection.covers(path)));
  };
  // A new repository has no HEAD yet.
  const local = ["--ignore-missing", "--branches", "HEAD"];
  const known = await ask("\n", "rev-list", "--no-walk", "--remotes", ...local, "--");
  const before = await staged();
  return async () => {
    const committed = await ask("\0", "log", ...PATHS_ONLY, "--root", ...local, "--not", ...known, "--");
    return [...differences(before, await staged()), ...committed.filter((path) => protection.covers(path))];
  };
}

/** Notes their state now, in memory, where the run that is being watched cannot reach it. */
export async function watchFiles(cwd: string, env: Env, entries: readonly string[]): Promise<Watch> {
  const protection = new Protection(entries);
  const before = await fingerprintFiles(cwd, protection);
  const inRepository = findRepositoryRoot(cwd) ? await watchRepository(cwd, env, protection) : undefined;
  return async () => {
    const onDisk = differences(before, await fingerprintFiles(cwd, protection));
    return [...new Set([...onDisk, ...((await inRepository?.()) ?? [])])].sort();
  };
}
