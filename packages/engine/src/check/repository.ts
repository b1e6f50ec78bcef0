// The git repository of a step, and its place on GitHub, as `git` and `gh` tell them.
import {
  BridgeError,
  describeCommand,
  type Env,
  type ExecOptions,
  exec,
  findProgram,
  visible,
  visibleLine,
} from "@hermes-action/base";
import { runLimited } from "@hermes-action/runtime";
import * as v from "valibot";
import type { PreparedRun } from "../run/prepare.js";
import type { Observers } from "../run/run-hermes.js";

const TIMEOUT_MS = 300_000;
const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;
const MAX_QUOTED = 1000;
const MAX_LISTED = 5;
const NO_PROMPTS = { GIT_TERMINAL_PROMPT: "0", GH_PROMPT_DISABLED: "1", GH_NO_UPDATE_NOTIFIER: "1", NO_COLOR: "1" };

/** Hermes can write these programs, and no gate would see what they do. */
const NO_HOOKS = [
  ["core.hooksPath", "/dev/null"],
  ["core.fsmonitor", "false"],
];

/** In the environment, so that it holds for the git that gh starts. A replaced commit is not the one that is pushed. */
function gitEnvironment(env: Env): Env {
  const first = Number(env.GIT_CONFIG_COUNT) || 0;
  const settings = NO_HOOKS.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  const count = String(first + NO_HOOKS.length);
  return {
    ...env,
    ...NO_PROMPTS,
    ...Object.fromEntries(settings),
    GIT_CONFIG_COUNT: count,
    GIT_NO_REPLACE_OBJECTS: "1",
  };
}

const link = v.pipe(v.string(), v.regex(/^https?:\/\/[!-~]+$/));
const Remote = v.object({ defaultBranchRef: v.object({ name: v.pipe(v.string(), v.regex(/^[^-\s]\S*$/)) }) });
const PullRequest = v.object({
  url: link,
  state: v.string(),
  baseRefName: v.string(),
  headRefOid: v.string(),
  isCrossRepository: v.boolean(),
});
export type PullRequest = v.InferOutput<typeof PullRequest>;

export interface CommandResult {
  code: number;
  /** The end of its output. */
  said: string;
  /** It was stopped, so what it did is not known. */
  isCutOff: boolean;
}

export const noPullRequest = (why: string, hint: string): BridgeError =>
  new BridgeError("check_failed", `The step did not end in a pull request: ${why}`, hint);

export const listed = (paths: readonly string[]): string =>
  visibleLine(paths.slice(0, MAX_LISTED).join(", ")) + (paths.length > MAX_LISTED ? ", …" : "");

/** A remote's address may hold one. */
export const withoutTokens = (text: string): string => text.trim().replace(/(?<=:\/\/)[^/\s@]+@/g, "");

export class Repository {
  readonly directory: string;
  readonly #run: PreparedRun;
  readonly #observers: Observers;

  constructor(run: PreparedRun, observers: Observers) {
    this.directory = run.spec.settings.cwd;
    this.#run = run;
    this.#observers = observers;
  }

  /** For a command that changes something. It gets Hermes' environment and guard. */
  async run(words: readonly string[]): Promise<CommandResult> {
    const { code, timedOut, tail } = await runLimited({
      ...this.#launch(words),
      graceMs: this.#run.spec.settings.killGraceSeconds * 1000,
      tailBytes: MAX_QUOTED,
      onStart: this.#observers.onProcess,
    });
    return {
      code,
      said: withoutTokens(tail.toString()),
      isCutOff: timedOut || Boolean(this.#observers.signal?.aborted),
    };
  }

  /** The same for git, and it throws unless the command passes. */
  async change(...args: string[]): Promise<void> {
    this.#assertPassed(["git", ...args], await this.run(["git", ...args]));
  }

  /** The output of a command that only reads. It throws unless that passes. */
  async ask(words: readonly string[], hint?: string): Promise<string> {
    const { program, args, ...options } = this.#launch(words);
    const { code, stdout, stderr, timedOut, truncated } = await exec(program, args, {
      ...options,
      maxBytes: MAX_OUTPUT_BYTES,
    });
    this.#assertPassed(
      words,
      { code, said: withoutTokens(stderr).slice(-MAX_QUOTED), isCutOff: timedOut || truncated },
      hint,
    );
    return stdout.trim();
  }

  git(...args: string[]): Promise<string> {
    return this.ask(["git", ...args]);
  }

  /** The paths that differ from the last commit, without those that git ignores. A submodule has a config of its own. */
  async uncommitted(): Promise<string[]> {
    const listing = ["--porcelain", "--untracked-files=normal", "--ignore-submodules=dirty"];
    const status = await this.git("-c", "core.quotePath=false", "status", ...listing);
    return status ? status.split("\n").map((line) => line.replace(/^\s*\S+\s+/, "")) : [];
  }

  async defaultBranch(): Promise<string> {
    return (await this.#json(Remote, ["repo", "view", "--json", "defaultBranchRef"])).defaultBranchRef.name;
  }

  /** Anybody's fork can have a branch of the same name. */
  async pullRequestOf(branch: string): Promise<PullRequest | undefined> {
    const fields = Object.keys(PullRequest.entries).join();
    const all = await this.#json(v.array(PullRequest), [
      "pr",
      "list",
      "--head",
      branch,
      "--state",
      "all",
      "--json",
      fields,
    ]);
    return all.find(({ state, isCrossRepository }) => state !== "CLOSED" && !isCrossRepository);
  }

  #launch([name = "", ...args]: readonly string[]): ExecOptions & { program: string; args: string[] } {
    const [{ env }, { signal }] = [this.#run, this.#observers];
    const program = findProgram(name, env);
    if (!program) throw noPullRequest(`${name} is not on PATH.`, "Install it. On a host, then run `host apply`.");
    signal?.throwIfAborted();
    return { program, args, signal, cwd: this.directory, env: gitEnvironment(env), timeoutMs: TIMEOUT_MS };
  }

  #assertPassed(
    words: readonly string[],
    { code, said, isCutOff }: CommandResult,
    hint = "Run it there to see why.",
  ): void {
    if (code === 0 && !isCutOff) return;
    const verdict = isCutOff ? "did not finish" : "failed";
    throw noPullRequest(
      `\`${describeCommand(words)}\` ${verdict} in ${this.directory}.\n${visible(said)}`.trim(),
      hint,
    );
  }

  async #json<T>(shape: v.GenericSchema<unknown, T>, args: readonly string[]): Promise<T> {
    const hint = "Check `gh auth status`, and that the remote origin is on GitHub.";
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), shape), await this.ask(["gh", ...args], hint));
    if (parsed.success) return parsed.output;
    throw noPullRequest(`\`gh ${args.slice(0, 2).join(" ")}\` gave an answer that cannot be read.`, hint);
  }
}
