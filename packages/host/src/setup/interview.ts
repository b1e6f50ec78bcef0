// How one answer is got: from the file, an earlier run or a person; then checked, and kept at once.
import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { BridgeError, type Env, faultOf, invalidRequest, resolveUserPath } from "@hermes-action/base";
import { type Config, checkYaml, readSecrets, secretsPath } from "@hermes-action/config";
import { fitsEnvFile, saveFile, withVariable } from "@hermes-action/runtime/home";
import type { Machine } from "../machine/machine.js";
import { readOwnersFile } from "../manifest/edited-file.js";
import { type Answers, answersSchema, type Progress, saveProgress } from "./answers.js";

const MAX_SECRET = 4096;

export interface Option {
  value: string;
  label: string;
  hint?: string;
}

export type Question = { key: string; message: string } & (
  | { kind: "text"; initial?: string }
  | { kind: "secret" }
  | { kind: "one"; options: Option[]; initial?: string }
  | { kind: "many"; options: Option[]; initial: string[] }
  | { kind: "yes" }
);

/** The terminal's side of the conversation. */
export interface Dialogue {
  /** Absent in a script. It throws if the person leaves. */
  ask?(question: Question): Promise<string | string[] | boolean>;
  say(text: string): void;
  warn(text: string): void;
  during<T>(activity: string, work: Promise<T>): Promise<T>;
  signal: AbortSignal;
}

type Asked = Question extends infer Each ? (Each extends Question ? Omit<Each, "key"> : never) : never;
type Answer<Key extends keyof Answers> = NonNullable<Answers[Key]>;

export interface SecretQuestion {
  name: string;
  message: string;
  isOptional?: boolean;
  /** Throws a BridgeError for a value that does not work. An optional one may be empty. `isNew`: it is not the stored one. */
  check?(value: string, isNew: boolean): Promise<void> | void;
}

export const left = (): BridgeError =>
  new BridgeError(
    "cancelled",
    "The set-up is not finished.",
    "Your answers are kept. To go on: hermes-action host setup",
  );

export class Interview {
  readonly machine: Machine;
  /** The user's config, as it was before. */
  readonly config: Config;
  readonly dialogue: Dialogue;
  readonly progress: Progress;
  /** The answers that are not asked for. */
  given: Answers = {};
  /** Also asks for the secrets that are stored. */
  isReviewing = false;
  readonly #secrets = new Map<string, string | undefined>();

  readonly #cwd: string;

  constructor(
    { machine, config, dialogue, progress }: Pick<Interview, "machine" | "config" | "dialogue" | "progress">,
    cwd: string,
  ) {
    [this.machine, this.config, this.dialogue, this.progress, this.#cwd] = [machine, config, dialogue, progress, cwd];
  }

  /** A file that is dragged into a terminal comes in quotes, or with backslashes before its spaces. */
  pathOf(typed: string): string {
    const unquoted = /^(["'])(.*)\1$/.exec(typed)?.[2] ?? typed.replace(/\\(.)/g, "$1");
    const [literal = "", meant = ""] = [typed, unquoted].map((path) =>
      resolveUserPath(path, this.#cwd, this.machine.env),
    );
    return existsSync(literal) ? literal : meant;
  }

  get answers(): Answers {
    return this.progress.answers;
  }

  /** Without the secrets that were settled here, since a shell's value would take the place of the stored one. */
  get env(): Env {
    return Object.fromEntries(Object.entries(this.machine.env).filter(([name]) => !this.#secrets.has(name)));
  }

  save(answers: Answers = {}): void {
    Object.assign(this.progress.answers, answers);
    saveProgress(this.machine.env, this.progress);
  }

  /** Tries until nothing is refused. A script has one try. */
  async #untilValid<T>(attempt: (isFirst: boolean) => Promise<T>): Promise<T> {
    for (let isFirst = true; ; isFirst = false) {
      try {
        if (this.dialogue.signal.aborted) throw left();
        return await attempt(isFirst);
      } catch (error) {
        if (this.dialogue.signal.aborted) throw left();
        if (!this.dialogue.ask || !(error instanceof BridgeError) || error.code === "cancelled") throw error;
        this.dialogue.warn(faultOf(error));
      }
    }
  }

  /** `settle` throws a BridgeError for an answer that does not work, and returns it as it is to be kept. */
  async answer<Key extends keyof Answers, Kept extends Answer<Key>>(
    key: Key,
    question: Asked,
    settle: (given: Answer<Key>) => Kept | Promise<Kept>,
  ): Promise<Kept> {
    const { ask } = this.dialogue;
    const usual = "initial" in question ? question.initial : undefined;
    const value = await this.#untilValid(async (isFirst) => {
      const stated = isFirst ? this.given[key] : undefined;
      const given = stated ?? (ask ? await ask({ ...question, key }) : (this.answers[key] ?? usual));
      if (given === undefined)
        throw invalidRequest(`The answers lack "${key}".`, "Add it, or run `hermes-action host setup` to be asked.");
      const checked = checkYaml(answersSchema, { [key]: typeof given === "string" ? given.trim() : given });
      if (!checked.ok) throw invalidRequest(`"${key}" ${checked.problems[0]?.rule}`, "Give another.");
      return settle(checked.value[key] as Answer<Key>);
    });
    this.save({ [key]: value });
    return value;
  }

  stored(name: string): string | undefined {
    return readSecrets(secretsPath(this.config, this.machine.env))[name]?.trim() || undefined;
  }

  store(name: string, value: string): void {
    this.#secrets.set(name, value);
    if (this.stored(name) === value) return;
    const path = secretsPath(this.config, this.machine.env);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    saveFile(path, withVariable(readOwnersFile(path) ?? "", name, value), 0o600);
  }

  /** It goes into the secrets file as soon as it has passed its check, and nowhere else. */
  async secret({ name, message, isOptional, check }: SecretQuestion): Promise<string | undefined> {
    if (this.#secrets.has(name)) return this.#secrets.get(name);
    const { ask, say } = this.dialogue;
    const [stored, inherited] = [this.stored(name), this.machine.env[name]?.trim() || undefined];
    // What a person has typed here outranks a value that their shell happens to have.
    const known = ask ? (stored ?? inherited) : (inherited ?? stored);
    const value = await this.#untilValid(async (isFirst) => {
      const usable = isFirst ? known : undefined;
      const blank = usable ? " (Enter keeps the one that is there)" : isOptional ? " (Enter if there is none)" : "";
      const asks = ask && (!usable || this.isReviewing);
      const typed = asks ? String(await ask({ kind: "secret", key: name, message: message + blank })).trim() : "";
      const given = typed || usable;
      if (!given && isOptional) return void (await check?.("", false));
      if (!given && ask) throw invalidRequest("It is needed.", "Paste it, or leave with Ctrl-C and come back.");
      if (!given) {
        const hint = `Set it in the environment, or in ${secretsPath(this.config, this.machine.env)}. ${message}`;
        throw new BridgeError("missing_secret", `The secret ${name} is missing.`, hint);
      }
      if (!fitsEnvFile(given) || /[^ -~]/.test(given) || given.length > MAX_SECRET)
        throw invalidRequest(`That cannot be ${name}: it is too long, or has odd characters.`, "Copy it again.");
      await check?.(given, given !== stored);
      if (!typed && given !== stored) say(`${name} is taken from your environment.`);
      return given;
    });
    if (value) this.store(name, value);
    return value;
  }
}
