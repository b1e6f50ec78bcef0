// The Hermes processes that wait for a job. One is used only if a new process would have been started in the same way.
import { backoffMs, type Env, monotonicMs, RUN_SECRET, type RunSettings, sha256 } from "@hermes-action/base";
import { homeFor } from "../home/layout.js";
import { pluginState } from "../plugin/install.js";
import { Standby } from "../process/standby.js";
import { type Exit, type Supervision, supervise } from "../process/supervise.js";
import { LINK_VARIABLE } from "./commit.js";
import { findHermes, lastProbe } from "./probe.js";
import { watchStartUpFiles } from "./start-up-files.js";

const RETRY_MS = 1000;
const MAX_RETRY_MS = 10 * 60_000;
const CANCELLED: Exit = { code: 130, signalled: true, survivors: false };

/** A job that is likely to come. */
export interface Expected extends Pick<RunSettings, "command" | "profile" | "cwd"> {
  work: "commit" | "chat";
  env: Env;
  /** For the program that the plugin talks to. */
  linkEnv: Env;
  /** The MCP servers that a commit calls, and whether it calls Hermes' own tools. A chat connects to all. */
  servers: readonly string[];
  builtIn: boolean;
  /** Asked before each start. */
  mayStart(): boolean;
}

export interface StandbyOptions {
  stateDirectory: string;
  linkCommand: readonly string[];
  /** For a log. `pid` is the process that was started. */
  onNews(news: "started" | "ready" | "used" | "dropped", facts: { pid?: number; work: string; reason?: string }): void;
}

interface Waiting {
  standby: Standby;
  expected: Expected;
  isUnchanged(): boolean;
}

/** All that decides which Hermes starts, and how. */
function keyOf({ work, profile, cwd, env }: Pick<Expected, "work" | "profile" | "cwd" | "env">, program = ""): string {
  const variables = Object.entries(env).sort(([a], [b]) => (a < b ? -1 : 1));
  return sha256(JSON.stringify([work, program, profile, homeFor(env, profile), cwd, variables]));
}

function byKey(all: readonly Expected[]): Map<string, Expected> {
  const merged = new Map<string, Expected>();
  for (const one of all) {
    const key = keyOf(one, findHermes(one.command, one.env));
    const { servers = [], builtIn = false } = merged.get(key) ?? {};
    merged.set(key, { ...one, servers: [...new Set([...servers, ...one.servers])], builtIn: builtIn || one.builtIn });
  }
  return merged;
}

const covers = (has: Expected, needs: Expected): boolean =>
  (has.builtIn || !needs.builtIn) && needs.servers.every((server) => has.servers.includes(server));

/** The servers that a commit has to start itself. */
type Starting = Pick<Expected, "profile" | "servers">;

/** By name, since a profile is often a copy of another. */
const sharesServer = (one: Expected, { profile, servers }: Starting): boolean =>
  one.work === "chat" ? one.profile === profile : servers.some((server) => one.servers.includes(server));

function faultOf({ standby, isUnchanged }: Waiting): string | undefined {
  if (standby.hasEnded) return "ended";
  if (standby.isTooOld()) return "old";
  return isUnchanged() ? undefined : "changed";
}

export class Standbys {
  readonly #options: StandbyOptions;
  readonly #waiting = new Map<string, Waiting>();
  readonly #leaving = new Set<Promise<void>>();
  readonly #starting = new Set<Starting>();
  /** So that a Hermes which cannot wait is not started over and over. */
  readonly #failures = new Map<string, { count: number; retryAt: number }>();

  constructor(options: StandbyOptions) {
    this.#options = options;
  }

  /** Keeps one for each of the first `limit` kinds of job. With `keepsOthers`, a job is on its way to one of the rest. */
  keep(expected: readonly Expected[], limit: number, keepsOthers = false): void {
    const wanted = new Map([...byKey(expected)].slice(0, limit));
    for (const key of this.#failures.keys()) if (!wanted.has(key)) this.#failures.delete(key);
    for (const [key, waiting] of this.#waiting) {
      const needs = wanted.get(key);
      const fault = faultOf(waiting) ?? (waiting.standby.isTooLarge() ? "large" : undefined);
      if (fault && fault !== "old") this.#noteFailure(key);
      const isUseful = keepsOthers || (needs && covers(waiting.expected, needs));
      if (fault || !isUseful) void this.#drop(key, waiting, fault ?? "idle");
    }
    for (const [key, needs] of wanted) {
      const hasRoom = this.#waiting.size + this.#leaving.size < limit;
      const isDue = monotonicMs() >= (this.#failures.get(key)?.retryAt ?? 0);
      const isInTheWay = [...this.#starting].some((starting) => sharesServer(needs, starting));
      if (hasRoom && isDue && !isInTheWay && !this.#waiting.has(key) && !this.#start(key, needs))
        this.#noteFailure(key);
    }
  }

  /** Like `supervise`, for a command line of this profile's. `servers` are those that the job may use; null is any. */
  async supervise(
    { work, profile, servers }: Pick<Expected, "work" | "profile"> & { servers: readonly string[] | null },
    job: Supervision,
  ): Promise<Exit> {
    const { [RUN_SECRET]: secret, [LINK_VARIABLE]: link, ...env } = job.env;
    const key = keyOf({ work, profile, cwd: job.cwd, env }, job.program);
    const waiting = this.#waiting.get(key);
    const lacking = (has: readonly string[]): Starting => ({
      profile,
      servers: work === "commit" ? (servers ?? []).filter((server) => !has.includes(server)) : [],
    });
    const anew = (): Promise<Exit> =>
      this.#withServersFree(lacking([]), async () => (job.signal?.aborted ? CANCELLED : supervise(job)));
    if (!waiting || job.stdin !== undefined || !job.withDescendants) return anew();
    this.#waiting.delete(key);

    const { standby, expected } = waiting;
    // Before the check, so that nothing is waited for between that and the job.
    return this.#withServersFree(lacking(expected.servers), async () => {
      // The files once more after the check, which may have waited for the start.
      const fault = faultOf(waiting) ?? ((await standby.check(servers, job.signal)) ? faultOf(waiting) : "unfit");
      if (fault) {
        // First, since some servers cannot run twice.
        await this.#drop(key, waiting, fault);
        return anew();
      }
      this.#failures.delete(key);
      this.#options.onNews("used", { pid: standby.pid, work });
      // Hermes has taken the profile off its arguments as it started.
      return standby.run({ secret, link, args: job.args.slice(profile ? 2 : 0) }, job);
    });
  }

  async close(): Promise<void> {
    this.keep([], 0);
    await Promise.all(this.#leaving);
  }

  /** A server that cannot run twice would otherwise fail to start, and the yes would be used up for nothing. */
  async #withServersFree(starting: Starting, run: () => Promise<Exit>): Promise<Exit> {
    if (starting.servers.length === 0) return run();
    this.#starting.add(starting);
    try {
      for (const [key, waiting] of this.#waiting)
        if (sharesServer(waiting.expected, starting)) void this.#drop(key, waiting, "in the way");
      await Promise.all(this.#leaving);
      return await run();
    } finally {
      this.#starting.delete(starting);
    }
  }

  /** Only with the plugin as a job would leave it. It is not installed here, since the user may have taken it out. */
  #start(key: string, expected: Expected): boolean {
    const { work, command, profile, cwd, env, linkEnv, servers, builtIn } = expected;
    const { stateDirectory, linkCommand, onNews } = this.#options;
    const [program, home] = [findHermes(command, env), homeFor(env, profile)];
    if (!program) return false;
    const installation = lastProbe({ command, env, stateDirectory }) ?? { program };
    const isUnchanged = watchStartUpFiles({ installation, home, cwd, env, linkCommand });
    if (pluginState(home) !== "current" || !expected.mayStart()) return false;

    const verb = ["hermes-action", `await-${work}`, ...(builtIn ? ["--built-in"] : [])];
    const link = JSON.stringify({ mode: work, toolsets: servers, env: linkEnv });
    const start = { program, cwd, args: profile ? ["-p", profile, ...verb] : verb };
    const standby: Standby = new Standby({ ...start, env: { ...env, [LINK_VARIABLE]: link } }, () =>
      onNews("ready", { pid: standby.pid, work }),
    );
    this.#waiting.set(key, { standby, expected, isUnchanged });
    onNews("started", { pid: standby.pid, work });
    return true;
  }

  #drop(key: string, waiting: Waiting, reason: string): Promise<void> {
    if (this.#waiting.get(key) === waiting) this.#waiting.delete(key);
    this.#options.onNews("dropped", { pid: waiting.standby.pid, work: waiting.expected.work, reason });
    const leaving = waiting.standby.drop().finally(() => this.#leaving.delete(leaving));
    this.#leaving.add(leaving);
    return leaving;
  }

  #noteFailure(key: string): void {
    const count = this.#failures.get(key)?.count ?? 0;
    const retryAt = monotonicMs() + backoffMs(2 * count, RETRY_MS, MAX_RETRY_MS);
    this.#failures.set(key, { count: count + 1, retryAt });
  }
}
