import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { BridgeError, type Env, messageOf, type RunEvent } from "@hermes-action/base";
import { daemonEnvironment } from "../environment.js";
import type { Launch, Outcome, RunHooks, Runtime, RuntimeStatus, Task } from "../port.js";
import { supervise } from "../process/supervise.js";
import { chatArguments } from "./arguments.js";
import { commitRuntime, linkEnvironment } from "./commit.js";
import { type PromptDelivery, planDelivery } from "./delivery.js";
import { toOutcome } from "./outcome.js";
import { cannotStart, forgetProbe, type Installation, lastProbe, type ProbeOptions, probe } from "./probe.js";
import { StreamJsonReader } from "./stream-json.js";
import { type Assurances, assurancesOf, isNewerThanAnyRun, traitsOf } from "./traits.js";
import { stderrReader, textReader } from "./transcript.js";

/** The command and environment that `status` asks about. Each task brings its own. */
interface HermesCliOptions extends Pick<ProbeOptions, "command" | "env" | "stateDirectory"> {
  /** The names in `runtime.pass_env`. */
  passEnv?: readonly string[];
}

function withheldFromDaemon({ env }: Task, names: readonly string[]): string[] {
  const given = daemonEnvironment(env, names);
  const withheld = names.filter((name) => env[name] !== undefined && given[name] === undefined);
  if (withheld.length === 0) return [];
  return [
    `Hermes was not given ${withheld.join(", ")}: from 0.22 its shared gateway would keep them for other sessions. Put what it needs into its profile's .env.`,
  ];
}

function scratchPath(env: Env, name: string): string {
  return join(env.TMPDIR && isAbsolute(env.TMPDIR) ? env.TMPDIR : "/tmp", `hermes-action-${name}`);
}

function launchOf(task: Task, installation: Installation, delivery: PromptDelivery): Launch {
  const { args, warnings } = chatArguments(task, installation);
  const { known, daemon } = traitsOf(installation);
  return {
    command: [task.settings.command, ...args, ...delivery.args],
    delivery: delivery.method,
    withholdsTools: known && !daemon,
    sharedDaemon: daemon,
    warnings: delivery.warning ? [...warnings, delivery.warning] : warnings,
  };
}

function describeWith(task: Task, installation: Installation): Launch {
  return launchOf(task, installation, planDelivery(task, installation, scratchPath(task.env, "XXXXXX")));
}

/** For a dry run where Hermes is missing: the form that every version accepts. */
export function describeWithoutHermes(task: Task): Launch {
  return describeWith(task, { program: "", banner: "Hermes Agent v0.18.0", queryFile: false, streamJson: false });
}

/** Runs each task in a `hermes chat` process of its own. */
export class HermesCli implements Runtime {
  readonly name = "hermes-cli";
  readonly #options: HermesCliOptions;
  readonly #start: typeof supervise;

  constructor(options: HermesCliOptions, start = supervise) {
    this.#options = options;
    this.#start = start;
  }

  /** The same, but `start` may hand a task to a process that is already there. */
  startedBy(start: typeof supervise): HermesCli {
    return new HermesCli(this.#options, start);
  }

  /** Whether a process of this Hermes can load first and be told its chat later. That rests on its internals. */
  canChatLater(): boolean {
    const installation = lastProbe(this.#options);
    return installation !== undefined && traitsOf(installation).prefill && !isNewerThanAnyRun(installation.banner);
  }

  /** Makes an approval's actions instead of chatting. */
  committing(approvalId: string): Runtime {
    return commitRuntime(approvalId, this.#start);
  }

  async status(): Promise<RuntimeStatus> {
    const { command } = this.#options;
    try {
      const { banner, fault } = await probe({ ...this.#options, fresh: true });
      if (fault) throw cannotStart(command, fault);
      return { command, available: true, version: banner };
    } catch (error) {
      if (!(error instanceof BridgeError)) throw error;
      return { command, available: false, error: `${error.message} ${error.hint}` };
    }
  }

  /** Unless an earlier probe found that it does not. */
  mayLimitHooks(): boolean {
    const installation = lastProbe(this.#options);
    return installation === undefined || traitsOf(installation).limitsHooks;
  }

  async assurances(): Promise<Assurances> {
    return assurancesOf(await probe(this.#options));
  }

  async describe(task: Task, signal?: AbortSignal): Promise<Launch> {
    const installation = await this.#probe(task, signal);
    const launch = describeWith(task, installation);
    if (launch.sharedDaemon) launch.warnings.push(...withheldFromDaemon(task, this.#options.passEnv ?? []));
    if (!traitsOf(installation).known) {
      launch.warnings.push(`Hermes' version could not be read${installation.fault ? `: ${installation.fault}` : ""}.`);
    }
    return launch;
  }

  async run(task: Task, hooks: RunHooks): Promise<Outcome> {
    const installation = await this.#probe(task, hooks.signal);
    const traits = traitsOf(installation);
    const scratch = scratchPath(task.env, randomUUID());
    const delivery = planDelivery(task, installation, scratch);
    const { command } = launchOf(task, installation, delivery);

    let sessionId: string | undefined;
    const onEvent = (event: RunEvent): void => {
      if (event.type === "session" && event.sessionId === sessionId) return;
      if (event.type === "session") sessionId = event.sessionId;
      hooks.onEvent(event);
    };
    const stdout = installation.streamJson ? new StreamJsonReader(onEvent) : textReader(onEvent);
    const stderr = stderrReader(traits.daemon, (id) => onEvent({ type: "session", sessionId: id }));

    const exit = await this.#start({
      program: installation.program,
      args: command.slice(1),
      cwd: task.settings.cwd,
      env: traits.daemon
        ? daemonEnvironment(task.env, this.#options.passEnv ?? [])
        : { ...task.env, ...delivery.env, ...linkEnvironment(task) },
      stdin: delivery.stdin,
      signal: hooks.signal,
      deadline: hooks.deadline,
      withDescendants: !traits.daemon,
      graceMs: task.settings.killGraceSeconds * 1000,
      scratch: delivery.files && scratch,
      beforeStart: () => writePrivateFiles(scratch, delivery.files),
      onStart(handle) {
        hooks.onProcess?.(handle);
        onEvent({ type: "started" });
      },
      onStdout: (chunk) => stdout.push(chunk),
      onStderr: (chunk) => stderr.push(chunk),
    }).catch((error: unknown) => {
      throw error instanceof BridgeError ? error : cannotStart(task.settings.command, messageOf(error));
    });

    const transcript = stdout.end(exit.code !== 0);
    const diagnostics = stderr.end();
    if (exit.code !== 0 && /unrecognized arguments|does not support source/.test(diagnostics)) {
      // Hermes has changed without a trace in the files that we watch.
      forgetProbe(installation.program, this.#options.stateDirectory);
    }
    const promptHasCrlf = task.prompt.includes("\r\n");
    const outcome = toOutcome({ exit, transcript, stderr: diagnostics, sessionId, traits, promptHasCrlf });
    // A provider's key that is only in the caller's shell may be why.
    const keys = traits.daemon && exit.code === 1 ? Object.keys(task.env).filter((name) => /_API_KEY$/.test(name)) : [];
    return { ...outcome, command, warnings: [...(outcome.warnings ?? []), ...withheldFromDaemon(task, keys)] };
  }

  #probe({ settings, env }: Task, signal?: AbortSignal): Promise<Installation> {
    return probe({ command: settings.command, env, stateDirectory: this.#options.stateDirectory, signal });
  }
}

function writePrivateFiles(directory: string, files: PromptDelivery["files"]): void {
  if (!files) return;
  try {
    mkdirSync(directory, { mode: 0o700 });
    for (const [path, content] of Object.entries(files)) writeFileSync(path, content, { mode: 0o600, flag: "wx" });
  } catch (error) {
    const message = `The prompt could not be written to ${directory}: ${messageOf(error)}.`;
    throw new BridgeError("state_unavailable", message, "Free disk space, or point TMPDIR at a writable directory.");
  }
}
