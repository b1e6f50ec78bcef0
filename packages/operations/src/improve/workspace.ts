import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { BridgeError, type Env, findProgram, homeDirectory, own, resolveUserPath } from "@hermes-action/base";
import { basicEnvironment, runLimited } from "@hermes-action/runtime";
import { isDirectory } from "@hermes-action/runtime/home";
import type { Host } from "../host.js";
import { mask, quote } from "../quote.js";
import { type Settings, secretsFor } from "./settings.js";
import { copySkill, type Skill } from "./skill.js";

const KEPT_OUTPUT_BYTES = 256 * 1024;

export interface Ended {
  code: number;
  timedOut: boolean;
  /** The end of what it printed, without the secrets that it was given. */
  output: string;
}

export const outputTail = ({ output }: Ended): string =>
  output.trim() ? ` Its output ends: ${quote(output.trim().slice(-280))}` : "";

/** A scratch directory with a copy of one skill, in which the optimiser and the tests run. */
export class Workspace {
  /** The copy's SKILL.md. */
  readonly file: string;
  readonly #host: Host;
  readonly #settings: Settings;
  readonly #paths: { work: string; log: string };
  readonly #values: Record<string, string>;
  readonly #secrets: Env;
  readonly #env: Env;

  constructor(host: Host, settings: Settings, { skill, profile }: Skill, paths: { work: string; log: string }) {
    this.file = join(paths.work, "skills", skill, "SKILL.md");
    this.#host = host;
    this.#settings = settings;
    this.#paths = paths;
    this.#values = { skill, profile, dir: paths.work, file: this.file };
    this.#secrets = secretsFor(host, settings);
    const stated = Object.entries(settings.env).map(([name, value]) => [name, this.#fill(value)]);
    const given = Object.entries(this.#values).map(([name, value]) => [`IMPROVE_${name.toUpperCase()}`, value]);
    // Without HERMES_HOME, since it is to work on the copy. The marker keeps it from approving its own candidate.
    const { HERMES_HOME: _, ...basic } = basicEnvironment(host.env);
    this.#env = { ...basic, HERMES_ACTION_INSIDE: "1", ...Object.fromEntries([...stated, ...given]), ...this.#secrets };
  }

  open({ directory }: Skill): void {
    copySkill(directory, dirname(this.file));
  }

  /** Puts a text in place of the copy, whatever the optimiser has made of that. */
  place(text: string): void {
    mkdirSync(dirname(this.file), { recursive: true });
    rmSync(this.file, { recursive: true, force: true });
    writeFileSync(this.file, text);
  }

  /** The newest file that a pattern names. A `*` stands for any part of one name. */
  find(pattern: string): string | undefined {
    const within = (directory: string, part: string): string[] => {
      const form = new RegExp(`^${part.replace(/[^*\w]/g, "\\$&").replaceAll("*", ".*")}$`);
      return (isDirectory(directory) ? readdirSync(directory) : []).flatMap((name) =>
        form.test(name) ? join(directory, name) : [],
      );
    };
    const age = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return this.#fill(pattern)
      .split("/")
      .filter((part) => part !== "" && part !== ".")
      .reduce((found, part) => found.flatMap((directory) => within(directory, part)), [this.#paths.work])
      .sort((a, b) => age(a) - age(b))
      .at(-1);
  }

  /** A line for the shell gets no placeholders, since a name could then become code. It has the variables instead. */
  commandLine(command: string | readonly string[]): [string, ...string[]] {
    const [name = "", ...args] =
      typeof command === "string" ? ["/bin/sh", "-c", command] : command.map((word) => this.#fill(word));
    for (const word of typeof command === "string" ? command.split(/[\s"';&|]+/) : args) this.#assertReachable(word);
    const path = name.includes("/") ? resolveUserPath(name, dirname(this.#host.path), this.#env) : name;
    const program = findProgram(path, this.#env);
    if (program) return [program, ...args];
    throw new BridgeError(
      "invalid_config",
      `The program ${path} was not found.`,
      `Fix "improvement" in ${this.#host.path}.`,
    );
  }

  async run(command: string | readonly string[], signal: AbortSignal): Promise<Ended> {
    const [program, ...args] = this.commandLine(command);
    const { code, timedOut, tail } = await runLimited({
      ...{ program, args, cwd: this.#paths.work, env: this.#env, signal },
      timeoutMs: this.#settings.timeout * 1000,
      graceMs: this.#host.config.runtime.kill_grace_seconds * 1000,
      tailBytes: KEPT_OUTPUT_BYTES,
    });
    const output = mask(tail.toString(), Object.values(this.#secrets));
    appendFileSync(this.#paths.log, `== ${program}, exit code ${code}\n${output}\n`, { mode: 0o600 });
    if (signal.aborted) throw new BridgeError("cancelled", "The run was stopped.", "");
    return { code, timedOut, output };
  }

  /** A script beside the manifest would be looked for in the scratch directory, after the optimiser has been paid. */
  #assertReachable(word: string): void {
    const path = join(dirname(this.#host.path), word);
    if (!/^\.\/(?!skills\/)/.test(word) || !existsSync(path) || !statSync(path).isFile()) return;
    throw new BridgeError(
      "invalid_config",
      `${word} would not be found, since the optimiser and the tests run in a scratch directory.`,
      `Write ${path} in its place, in ${this.#host.path}.`,
    );
  }

  #fill(text: string): string {
    return text
      .replace(/\{(\w+)\}/g, (whole, name: string) => own(this.#values, name) ?? whole)
      .replace(/^~(?=\/)/, () => homeDirectory(this.#host.env));
  }
}
