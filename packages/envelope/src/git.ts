import { spawnSync } from "node:child_process";
import { type Env, findProgram } from "@hermes-action/base";

/** Output of a read-only git command, or undefined when git is missing or fails. */
export function git(
  args: readonly string[],
  cwd: string,
  env: Env,
  settings: readonly string[] = [],
): string | undefined {
  const program = findProgram("git", env);
  if (!program) return undefined;
  // A repository's own config can name programs for git to run, and one unpacked from an archive brings its config.
  const overrides = ["core.fsmonitor", ...settings].flatMap((key, index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, ""],
  ]);
  const { status, stdout } = spawnSync(program, ["--no-optional-locks", "-c", "core.quotePath=false", ...args], {
    cwd,
    env: {
      PATH: env.PATH,
      HOME: env.HOME,
      XDG_CONFIG_HOME: env.XDG_CONFIG_HOME,
      GIT_ALLOW_PROTOCOL: "",
      GIT_CONFIG_COUNT: String(overrides.length / 2),
      ...Object.fromEntries(overrides),
    },
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
    maxBuffer: 64 * 1024 * 1024,
    timeout: 10_000,
  });
  return status === 0 ? stdout : undefined;
}

/** The branch, then one line per changed file. Content filters are off, because comparing files would run them. */
export function gitStatus(root: string, env: Env): string | undefined {
  const keys = git(["config", "--list", "--name-only", "-z"], root, env)?.split("\0");
  const filters = keys?.filter((key) => key.startsWith("filter."));
  return filters && git(["status", "--porcelain", "--branch", "--ignore-submodules=all"], root, env, filters);
}
