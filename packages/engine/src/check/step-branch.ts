// A step that ends in a pull request works on a branch of its own, which we make and publish. No model takes part in
// either, and only GitHub's word counts for the result.
import { join } from "node:path";
import { clipToBytes, messageOf, type StepCheck, sha256, shortId, sleep } from "@hermes-action/base";
import { type Lock, shortfallOf, tryLock } from "@hermes-action/jobs";
import type { Observers } from "../run/run-hermes.js";
import { GitConfig } from "./git-config.js";
import { Protection } from "./protected-files.js";
import { listed, noPullRequest, type PullRequest, Repository } from "./repository.js";
import { makeCommand, proposeCommand, type StepJob } from "./step-commands.js";
import { PATHS_ONLY } from "./watch-files.js";

const MAX_TITLE = 200;
const MAX_BODY = 20_000;
const MAX_COMMENT_BYTES = 8000;
const LOCK_RETRY_MS = 1000;
/** GitHub takes a moment to show a push in its pull request. */
const LOOK_AGAIN_MS = [1000, 4000];
const KEPT = "Nothing was pushed. The step's work is still in the repository.";

/** Two steps in one working tree would commit each other's files. */
async function waitForTurn({ store }: StepJob, repository: Repository, signal?: AbortSignal): Promise<Lock> {
  const tree = await repository.ask(["git", "rev-parse", "--show-toplevel"], "Set the step's workdir to a repository.");
  for (;;) {
    signal?.throwIfAborted();
    const lock = tryLock(join(store.directory, `repository-${sha256(tree).slice(0, 16)}.lock`));
    if (lock) return lock;
    await sleep(LOCK_RETRY_MS, signal);
  }
}

interface Start {
  name: string;
  /** The default branch, and the commit at which it stood. */
  base: string;
  baseCommit: string;
  config: GitConfig;
  /** The branch that was checked out before. Empty if none was. */
  earlier: string;
}

async function startBranch(repository: Repository, name: string, config: GitConfig): Promise<Start> {
  await config.assertNothingLeft();
  const uncommitted = await repository.uncommitted();
  if (uncommitted.length > 0)
    throw noPullRequest(
      `${repository.directory} has uncommitted changes, which would get into it: ${listed(uncommitted)}.`,
      "Commit them, or put them aside with `git stash --include-untracked`.",
    );
  await repository.ask(["git", "remote", "get-url", "origin"], "Add one with `git remote add origin URL`.");
  const base = await repository.defaultBranch();
  const earlier = await repository.git("branch", "--show-current");
  await repository.change("fetch", "--quiet", "origin", `+refs/heads/${base}:refs/remotes/origin/${base}`);
  const baseCommit = await repository.git("rev-parse", "--verify", `refs/remotes/origin/${base}`);
  await repository.change("switch", "--quiet", "--create", name, baseCommit);
  await config.recordStart();
  return { name, base, baseCommit, config, earlier };
}

export class StepBranch {
  readonly #step: StepJob;
  readonly #repository: Repository;
  readonly #start: Start;
  readonly #lock: Lock;

  private constructor(step: StepJob, repository: Repository, start: Start, lock: Lock) {
    [this.#step, this.#repository, this.#start, this.#lock] = [step, repository, start, lock];
  }

  /** Whatever would keep the pull request from being opened is best found now, before a model is paid. */
  static async open(step: StepJob, observers: Observers): Promise<StepBranch> {
    const repository = new Repository(step.prepared, observers);
    const lock = await waitForTurn(step, repository, observers.signal);
    try {
      const config = new GitConfig(new Repository(step.prepared, {}), step.store.directory);
      const start = await startBranch(repository, `hermes/${shortId(step.jobId)}`, config);
      return new StepBranch(step, repository, start, lock);
    } catch (error) {
      lock.release();
      throw error;
    }
  }

  /** The commit that holds the step's work. It throws unless that is all of the work, and fit to be published. */
  async committed({ protect = [] }: StepCheck): Promise<string> {
    const [repository, { name, baseCommit }] = [this.#repository, this.#start];
    if ((await repository.git("branch", "--show-current")) !== name)
      throw noPullRequest(`the step has left its branch ${name}.`, KEPT);
    await this.#start.config.assertSame();
    const uncommitted = await repository.uncommitted();
    if (uncommitted.length > 0) throw noPullRequest(`the step has not committed ${listed(uncommitted)}.`, KEPT);
    const head = await repository.git("rev-parse", "HEAD");
    const diff = ["diff", "--name-only", `${baseCommit}...${head}`, "--"];
    if (!(await repository.git(...diff)))
      throw noPullRequest("the step has committed no change.", "The job's answer may say why.");
    // A commit that was there before the step, on another branch, is published too if the step has merged it.
    const paths = (await repository.git("log", ...PATHS_ONLY, `${baseCommit}..${head}`, "--")).split("\0");
    const protection = new Protection(protect);
    const touched = [...new Set(paths.filter((path) => path && protection.covers(path)))];
    if (touched.length > 0) throw noPullRequest(`its commits change protected files: ${listed(touched)}.`, KEPT);
    const large = await repository.git(...diff, ":(top,attr:filter=lfs)");
    if (large)
      throw noPullRequest(
        `it changes files in Git LFS, which only a hook uploads: ${listed(large.split("\n"))}.`,
        `Push the branch ${name} yourself.`,
      );
    return head;
  }

  /** Returns the step's answer, headed by what GitHub has confirmed. */
  async publish(
    head: string,
    { pullRequest }: StepCheck,
    answer: string,
  ): Promise<{ stdout: string; warnings: string[] }> {
    const { store, jobId } = this.#step;
    // The job fails for that action, so its work is not known to be whole.
    if (shortfallOf(store.actions.ofJob(jobId)))
      throw noPullRequest(
        "an action of the step was blocked, was rejected or has failed.",
        `See its receipts. ${KEPT}`,
      );
    await this.#push(head);
    const { url, state } = await this.#confirm(head);
    const warnings: string[] = [];
    if (pullRequest?.merge && state === "OPEN") {
      const merge = ["gh", "pr", "merge", url, `--${pullRequest.merge}`, "--match-head-commit", head];
      try {
        proposeCommand(this.#step, merge, clipToBytes(answer.trim(), MAX_COMMENT_BYTES));
      } catch (error) {
        warnings.push(`Nobody was asked to merge ${url}. ${messageOf(error)}`);
      }
    }
    const { earlier } = this.#start;
    if (earlier) await this.#repository.change("switch", "--quiet", earlier).catch(() => {});
    return { stdout: `${url}\n\n${answer}`, warnings };
  }

  async close(): Promise<void> {
    // The step has failed already if this throws, and the next one is told why.
    await this.#start.config.release().catch(() => {});
    this.#lock.release();
  }

  async #push(head: string): Promise<void> {
    const [step, repository, { name, base, baseCommit }] = [this.#step, this.#repository, this.#start];
    // The check's command has run since.
    await this.#start.config.release();
    // Both ends are named, since the repository's settings can send a bare branch to another, such as the default.
    const push = ["git", "push", "--no-follow-tags", "origin", `${head}:refs/heads/${name}`];
    await makeCommand(step, repository, push, ["git", "push", "origin", name]);
    if (await repository.pullRequestOf(name)) return;
    const log = await repository.git(
      "log",
      "--reverse",
      "--no-show-signature",
      "--format=%B",
      `${baseCommit}..${head}`,
      "--",
    );
    const [title = "", ...body] = log.split("\n");
    const create = ["gh", "pr", "create", "--base", base, "--head", name];
    const words = [
      `--title=${title.slice(0, MAX_TITLE) || name}`,
      `--body=${body.join("\n").trim().slice(0, MAX_BODY)}`,
    ];
    await makeCommand(step, repository, [...create, ...words], create);
  }

  async #confirm(head: string): Promise<PullRequest> {
    const { name, base } = this.#start;
    for (const wait of [0, ...LOOK_AGAIN_MS]) {
      await sleep(wait);
      const found = await this.#repository.pullRequestOf(name);
      if (found?.headRefOid === head && found.baseRefName === base) return found;
    }
    throw noPullRequest(
      `GitHub shows none from ${name} into ${base} at the commit ${shortId(head)}.`,
      "The branch has been pushed. Look at it on GitHub.",
    );
  }
}
