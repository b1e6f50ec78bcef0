import { type Env, exec, findProgram } from "@hermes-action/base";

const LIMITS = { maxBytes: 64 * 1024 * 1024, timeoutMs: 10_000 };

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
  const { code, stdout, truncated } = await exec(program, words, { cwd, env: gitEnv, ...LIMITS });
  return code === 0 && !truncated ? stdout : undefined;
}

/** The branch, then one line per changed file. Content filters are off, because comparing files would run them. */
export async function gitStatus(root: string, env: Env): Promise<string | undefined> {
  const keys = (await git(["config", "--list", "--name-only", "-z"], root, env))?.split("\0");
  const filters = keys?.filter((key) => key.startsWith("filter."));
  return filters && git(["status", "--porcelain", "--branch", "--ignore-submodules=all"], root, env, filters);
}
