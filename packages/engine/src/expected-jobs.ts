// Which jobs are likely to come, so that the worker can have a Hermes waiting for each.
import { existsSync } from "node:fs";
import { type Env, monotonicMs, type RunSettings, unlessFaulty } from "@hermes-action/base";
import type { ActionRecord, ApprovalRecord, JobEnvironment, JobRecord, Store } from "@hermes-action/jobs";
import { HermesCli, hermesRoot, homeFor, limitsPath } from "@hermes-action/runtime";
import { pluginDirectory } from "@hermes-action/runtime/plugin";
import { type Expected, type StandbyOptions, Standbys } from "@hermes-action/runtime/standbys";
import { submittersConfig } from "./approval/recheck.js";
import { restoreEnvironment } from "./resolve/environment.js";
import { linkEnvOf } from "./run/plugin.js";
import type { PreparedRun } from "./run/prepare.js";
import { FRESH_APPROVAL_MS, linkCommandOf } from "./worker.js";

/** How long a Hermes is kept for an approval away from a managed host, and on one for more of what has just run. */
const KEEP_MS = 10 * 60_000;
/** For one approval away from a managed host, where a server may open a window or ask for a login at each start. */
const MAX_STARTS = 3;
const MAX_CANDIDATES = 20;
const LOOK_EVERY_MS = 500;

interface Candidate {
  /** By `monotonicMs`: when it was last asked for, and from when to when a Hermes should wait for it. */
  at: number;
  from: number;
  until: number;
  environment: JobEnvironment;
  job: Omit<Expected, "env" | "linkEnv" | "mayStart">;
  /** Whether it waits only while no other Hermes of ours runs, since that may need a server which cannot run twice. */
  waitsAlone?: boolean;
  mayStart?(): boolean;
}

const isManaged = (env: Env): boolean => existsSync(limitsPath(hermesRoot(env)));

function jobOf(
  work: Expected["work"],
  { command, profile, cwd }: RunSettings,
  actions: readonly ActionRecord[] = [],
): Candidate["job"] {
  const servers = [...new Set(actions.flatMap(({ server }) => server ?? []))];
  return { work, command, profile, cwd, servers, builtIn: actions.some(({ server }) => !server) };
}

/** An `execute` is left out: Hermes reads some of its switches, such as yolo, as it loads. */
function workOf(
  job: JobRecord,
  { spec: { decision, settings }, env }: PreparedRun,
  hermes: HermesCli,
): Expected["work"] | undefined {
  if (job.kind === "commit") return "commit";
  // Hermes enters a resumed session's directory before it loads its tools.
  const isPlain = decision.mode !== "execute" && !decision.forwardYolo && !settings.resume;
  return isPlain && isManaged(env) && hermes.canChatLater() ? "chat" : undefined;
}

export class ExpectedJobs {
  readonly #store: Store;
  readonly #standbys: Standbys;
  readonly #limit: () => number;
  #ofApprovals = new Map<string, Candidate | undefined>();
  readonly #lately = new Map<string, Candidate>();
  #any = false;
  #lookedAt = Number.NEGATIVE_INFINITY;

  /** `limit` is the most processes that may wait. */
  constructor(store: Store, { limit, onNews }: { limit(): number } & Pick<StandbyOptions, "onNews">) {
    this.#store = store;
    this.#limit = limit;
    this.#standbys = new Standbys({ stateDirectory: store.directory, linkCommand: linkCommandOf(store), onNews });
  }

  /** Whether any was expected at the last look. */
  get any(): boolean {
    return this.#any;
  }

  /** Starts and ends the processes. It never throws: without them a job only takes longer. */
  update(): void {
    // A pause may be over by the next look.
    const isPaused = unlessFaulty(() => this.#store.pause.current());
    if (!isPaused && monotonicMs() - this.#lookedAt < LOOK_EVERY_MS) return;
    this.#lookedAt = monotonicMs();
    this.#any = unlessFaulty(() => this.#look()) ?? false;
  }

  /** Has the run use a Hermes that waits, if there is one for it, and expects another like it on a managed host. */
  serve(job: JobRecord, prepared: PreparedRun, environment: JobEnvironment): PreparedRun {
    const { runtime, spec, env } = prepared;
    if (!(runtime instanceof HermesCli)) return prepared;
    const work = workOf(job, prepared, runtime);
    if (!work) return prepared;
    const { decision, settings } = spec;
    const like = jobOf(work, settings, work === "commit" ? this.#store.actions.ofJob(job.id) : []);
    if (isManaged(env)) this.#expectAgain(like, environment);
    const toolsets = settings.rehearsal ? settings.rehearsal.toolsets : decision.toolsets;
    const use = { work, profile: settings.profile, servers: work === "commit" ? like.servers : serversIn(toolsets) };
    return { ...prepared, runtime: runtime.startedBy((start) => this.#standbys.supervise(use, start)) };
  }

  /** Ends every process that waits. Jobs that have taken one go on. */
  close(): Promise<void> {
    return this.#standbys.close();
  }

  #look(): boolean {
    const current = this.#current();
    const limit = current.length > 0 ? this.#limit() : 0;
    const isAlone = limit > 0 && this.#store.jobs.running().every(({ kind }) => kind === "commit");
    const due = current.flatMap(({ from, waitsAlone, expected }) =>
      from <= monotonicMs() && (isAlone || !waitsAlone) ? expected : [],
    );
    // A yes ends its approval a moment before its job takes the process.
    const isCommitDue = !this.#store.pause.current() && this.#store.jobs.openCommits().length > 0;
    this.#standbys.keep(due, limit, isCommitDue);
    return limit > 0;
  }

  #expectAgain(job: Candidate["job"], environment: JobEnvironment): void {
    const [key, at] = [JSON.stringify([job, environment]), monotonicMs()];
    this.#lately.delete(key);
    // Not at once, so that its start does not slow the job that runs now.
    this.#lately.set(key, { at, from: at + FRESH_APPROVAL_MS, until: at + KEEP_MS, environment, job });
    for (const oldest of [...this.#lately.keys()].slice(0, -MAX_CANDIDATES)) this.#lately.delete(oldest);
  }

  #candidateOf({ id, createdAt }: ApprovalRecord): Candidate | undefined {
    const content = this.#store.content.approval(id);
    if (content?.subject.kind !== "calls" || !content.environment) return undefined;
    const { subject, environment } = content;
    const at = monotonicMs() - Math.max(0, Date.now() - createdAt);
    const managed = isManaged(environment.env);
    const [from, until] = managed ? [at, Number.POSITIVE_INFINITY] : [at + FRESH_APPROVAL_MS, at + KEEP_MS];
    const job = jobOf("commit", subject.options.settings, this.#store.actions.ofApproval(id));
    let starts = 0;
    const mayStart = (): boolean => {
      // A project's config may have named the command, and a yes would be refused once that has lost its trust.
      const isTrusted = unlessFaulty(() => submittersConfig(this.#store.approvals.pendingContent(id))) !== undefined;
      if (isTrusted && (managed || ++starts <= MAX_STARTS)) return true;
      candidate.until = Number.NEGATIVE_INFINITY;
      return false;
    };
    const waitsAlone = !managed && job.servers.length > 0;
    const candidate: Candidate = { at, from, until, environment, job, waitsAlone, mayStart };
    return candidate;
  }

  /** The latest first. A lost secret or a damaged row is for the job itself to report. */
  #current(): { from: number; waitsAlone: boolean; expected: Expected }[] {
    const store = this.#store;
    if (store.pause.current()) return [];
    const pending = store.approvals.awaitingCommit(MAX_CANDIDATES).filter((one) => !store.approvals.isHeldBack(one));
    this.#ofApprovals = new Map(
      pending.map((one) => [one.id, this.#ofApprovals.get(one.id) ?? unlessFaulty(() => this.#candidateOf(one))]),
    );
    return [...this.#ofApprovals.values(), ...this.#lately.values()]
      .flatMap((candidate) => (candidate && candidate.until > monotonicMs() ? candidate : []))
      .sort((a, b) => b.at - a.at)
      .flatMap(({ from, job, environment, waitsAlone = false, mayStart = () => true }) => {
        const env = unlessFaulty(() => restoreEnvironment(environment));
        if (!env || !existsSync(pluginDirectory(homeFor(env, job.profile)))) return [];
        return { from, waitsAlone, expected: { ...job, env, mayStart, linkEnv: linkEnvOf(env, store.directory) } };
      });
  }
}

/** The servers that these toolsets may stand for. Null is any. */
function serversIn(toolsets: readonly string[] | undefined): string[] | null {
  if (!toolsets || toolsets.includes("all") || toolsets.includes("*")) return null;
  return toolsets.flatMap((name) => [name, name.replace(/^mcp-/, "")]);
}
