import { spawn } from "node:child_process";
import { type Env, findProgram } from "@hermes-action/base";

const MAX_BYTES = 64 * 1024 * 1024;
const TIMEOUT_MS = 10_000;

/** Unlike execFile, it opens no pipes for stdin and stderr, which every request would pay for three times. */
function outputOf(program: string, args: readonly string[], cwd: string, env: Env): Promise<string | undefined> {
  return new Promise((resolve) => {
    const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "ignore"] });
    const chunks: Buffer[] = [];
    let size = 0;
    const finish = (output?: string): void => {
      clearTimeout(timer);
      child.stdout?.destroy();
      child.kill();
      resolve(output);
    };
    const timer = setTimeout(finish, TIMEOUT_MS);
    child.on("error", () => finish());
    child.on("close", (code) => finish(code === 0 ? Buffer.concat(chunks).toString() : undefined));
    child.stdout?.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_BYTES) finish();
      else chunks.push(chunk);
    });
  });
}

/** Output of a read-only git command, or undefined when git is missing or fails. */
export async function git(
  args: readonly string[],
  cwd: string,
  env: Env,
  settings: readonly string[] = [],
): Promise<string | undefined> {
  const program = findProgram("git", env);
  if (!program) return undefined;
  // A repository's own config can name programs for git to run, and one unpacked from an archive brings its config.
  const overrides = ["core.fsmonitor", ...settings].flatMap((key, index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, ""],
  ]);
  const gitEnv = {
    PATH: env.PATH,
    HOME: env.HOME,
    XDG_CONFIG_HOME: env.XDG_CONFIG_HOME,
    GIT_ALLOW_PROTOCOL: "",
    GIT_CONFIG_COUNT: String(overrides.length / 2),
    ...Object.fromEntries(overrides),
  };
  const words = ["--no-optional-locks", "-c", "core.quotePath=false", ...args];
  return outputOf(program, words, cwd, gitEnv).catch(() => undefined);
}

/** The branch, then one line per changed file. Content filters are off, because comparing files would run them. */
export async function gitStatus(root: string, env: Env): Promise<string | undefined> {
  const keys = (await git(["config", "--list", "--name-only", "-z"], root, env))?.split("\0");
  const filters = keys?.filter((key) => key.startsWith("filter."));
  return filters && git(["status", "--porcelain", "--branch", "--ignore-submodules=all"], root, env, filters);
}
