// git's config can name programs to run and other places to push to, so a step must leave it as it was. What it was
// stays on disk until that has been seen, or the step after a failed or killed one would take the change for the start.
import { readdirSync, realpathSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  type BridgeError,
  findRepositoryRoot,
  parseJson,
  readRegularFile,
  sha256,
  shellQuote,
  writeFileAtomic,
} from "@hermes-action/base";
import * as v from "valibot";
import { listed, noPullRequest, type Repository, withoutTokens } from "./repository.js";

/** Settings that usual work changes, and that decide nothing here. */
const HARMLESS = /^(branch|user)\.|^core\.hookspath$/;
const FILE_NAME = /^git-config-\w+\.json$/;
const MAX_BYTES = 16 * 1024 * 1024;
const LOOK = "Look at those keys with `git config --list --show-origin` before you use git there.";

/** Each entry's key, and a fingerprint for its value, since that may hold a token. */
const Settings = v.array(v.tuple([v.string(), v.string()]));
type Settings = v.InferOutput<typeof Settings>;
/** `added` is for the other working trees and repositories that read the same files. */
const Kept = v.object({ version: v.literal(1), before: Settings, added: Settings });
type Kept = v.InferOutput<typeof Kept>;

async function settingsOf(repository: Repository): Promise<Settings> {
  const shared = await repository.git("rev-parse", "--path-format=absolute", "--git-common-dir");
  const listing = await repository.git("config", "--list", "--show-scope", "-z");
  return [...listing.matchAll(/(\w+)\0([^\n\0]*)([^\0]*)\0/g)].flatMap(([, scope, key = "", value]): Settings => {
    // The last come from the environment, which is not the step's to change.
    if (HARMLESS.test(key) || scope === "command") return [];
    const place = scope === "local" || scope === "worktree" ? shared : scope;
    return [[withoutTokens(key), sha256(JSON.stringify([place, key, value]))]];
  });
}

const keysOf = (settings: Settings): string[] => [...new Set(settings.map(([key]) => key))];

function changedKeys(before: Settings, now: Settings): string[] {
  const valuesOf = (settings: Settings, key: string): string => settings.filter(([name]) => name === key).join();
  return keysOf([...before, ...now]).filter((key) => valuesOf(before, key) !== valuesOf(now, key));
}

const isAmong = (settings: Settings, [, fingerprint]: Settings[number]): boolean =>
  settings.some(([, other]) => other === fingerprint);

function read(path: string): Kept | undefined {
  const file = readRegularFile(path, MAX_BYTES);
  if (!file.ok && file.missing) return undefined;
  const kept = file.ok && parseJson(file.bytes.toString());
  if (v.is(Kept, kept)) return kept;
  throw noPullRequest(
    `${path} cannot be read, so it is not known whether an earlier step has changed git's config.`,
    "Look at `git config --list --show-origin` in your repositories, then delete that file.",
  );
}

const stillChanged = (keys: readonly string[], path: string): BridgeError =>
  noPullRequest(
    `git's config has changed since an earlier step began: ${listed(keys)}.`,
    `${LOOK} Put them back, or accept them with: rm ${shellQuote(path)}`,
  );

export class GitConfig {
  readonly #repository: Repository;
  readonly #path: string;
  #before?: Settings;

  /** `repository` must outlast a cancel. The tree is found without git, whose config can name another. */
  constructor(repository: Repository, stateDirectory: string) {
    const tree = findRepositoryRoot(realpathSync(repository.directory)) ?? repository.directory;
    this.#repository = repository;
    this.#path = join(stateDirectory, `git-config-${sha256(tree).slice(0, 16)}.json`);
  }

  /** It comes before any command that would run a program which the config names. */
  async assertNothingLeft(): Promise<void> {
    const directory = dirname(this.#path);
    const names = readdirSync(directory).filter((name) => FILE_NAME.test(name));
    const now = names.length > 0 ? await settingsOf(this.#repository) : [];
    for (const path of names.map((name) => join(directory, name))) {
      const kept = read(path);
      if (!kept) continue;
      const keys =
        path === this.#path ? changedKeys(kept.before, now) : keysOf(now.filter((one) => isAmong(kept.added, one)));
      if (keys.length > 0) throw stillChanged(keys, path);
    }
  }

  async recordStart(): Promise<void> {
    this.#before = await settingsOf(this.#repository);
    this.#keep(this.#before, []);
  }

  async assertSame(): Promise<void> {
    const before = this.#before ?? [];
    const now = await settingsOf(this.#repository);
    const keys = changedKeys(before, now);
    if (keys.length === 0) return;
    const added = now.filter((one) => !isAmong(before, one));
    this.#keep(before, added);
    throw noPullRequest(`the step has changed git's config: ${listed(keys)}.`, `Nothing was pushed. ${LOOK}`);
  }

  /** For when the step can change nothing more. It throws unless the config is as it was. */
  async release(): Promise<void> {
    if (!this.#before) return;
    await this.assertSame();
    this.#before = undefined;
    rmSync(this.#path, { force: true });
  }

  #keep(before: Settings, added: Settings): void {
    writeFileAtomic(this.#path, JSON.stringify({ version: 1, before, added } satisfies Kept));
  }
}
