// From an empty home to a host that runs: ask, write, apply, log in, verify.
import { randomBytes } from "node:crypto";
import { BridgeError, type Check, type Env, pick } from "@hermes-action/base";
import { loadUserConfig } from "@hermes-action/config";
import { gatewayOf } from "@hermes-action/runtime/home";
import { type Applied, applyHost } from "../apply.js";
import { exclusively } from "../change/perform.js";
import { openMachine } from "../machine/machine.js";
import { eventually } from "../machine/service-manager.js";
import { loadHost } from "../manifest/load.js";
import { type HostOptions, openDesiredState, type PlanView } from "../plan.js";
import { answersOn } from "../verify/liveness.js";
import { verifyHost } from "../verify.js";
import { type Answers, type Progress, readProgress, type Texts } from "./answers.js";
import { compose } from "./compose.js";
import { assertNoOtherHost, writeFiles } from "./files.js";
import { type Dialogue, Interview, left } from "./interview.js";
import { type Login, openLogins } from "./logins.js";
import { askAll } from "./questions.js";
import { assertServers } from "./services.js";
import { readOffer } from "./template.js";

export interface SetUpOptions extends Pick<HostOptions, "cwd" | "env" | "self" | "platform" | "force"> {
  /** A script's. What they leave out is as it was last time, or else as usual. */
  answers?: Answers;
}

export interface Guide extends Dialogue {
  showPlan(plan: PlanView): void;
  /** Lends the terminal to a login. Absent in a script. */
  logIn?(login: Login): Promise<void>;
}

export interface SetUpHost {
  /** The profile with a bot, and that bot's name. */
  lead: string;
  chatBot: string;
  servers: string[];
  applied: Applied;
  /** Empty if the apply has failed. */
  checks: Check[];
  /** For the commands that follow. */
  env: Env;
  /** The test approval of an earlier run, if it has not ended. */
  openTest?: string;
  /** Remembers the test approval that is open, and whether the set-up has come to its end. */
  note(fields: Partial<Pick<Progress, "test" | "finished">>): void;
}

async function openInterview(options: SetUpOptions, guide: Guide): Promise<Interview> {
  const { env, force, answers, cwd } = options;
  const progress = await exclusively(env, async () => readProgress(env));
  if (!progress.written && !force) assertNoOtherHost(env);
  const { config } = loadUserConfig(env);
  const machine = await openMachine(env, config.runtime.command, options);
  const { program } = machine.services;
  if (!machine.has(program))
    throw new BridgeError(
      "host_failed",
      `A host needs ${program}, which is not on PATH.`,
      "Run this on the host itself.",
    );
  const interview = new Interview({ machine, config, dialogue: guide, progress }, cwd);
  if (answers) {
    assertServers(answers);
    interview.given = answers;
    interview.save(pick({ ...progress.answers, ...answers }, "mcp_servers", "telegram_api", "port"));
  } else if (Object.keys(progress.answers).length > 0) {
    const resumes =
      !progress.finished &&
      (await guide.ask?.({
        kind: "yes",
        key: "resume",
        message: "Go on where you left off? No goes through your answers again",
      }));
    if (resumes) interview.given = { ...progress.answers };
    else interview.isReviewing = true;
  }
  progress.finished = false;
  return interview;
}

/** Nobody needs to know these, so nobody is asked. */
function makeOwnTokens(interview: Interview, options: HostOptions): void {
  const { serve, warm } = loadHost(options).manifest.services;
  for (const name of [serve?.token_env ?? [], warm?.key_env ?? []].flat())
    interview.store(name, interview.stored(name) ?? randomBytes(32).toString("hex"));
}

/** Unless the plan is agreed to, the two files are put back as they were. */
async function writeAndApply(
  interview: Interview,
  guide: Guide,
  options: SetUpOptions,
  texts: Texts,
): Promise<Applied> {
  const { progress } = interview;
  const earlier = progress.written;
  const record = (written: Texts | undefined): void => {
    progress.written = written;
    interview.save();
  };
  const files = writeFiles(options.env, texts, earlier, options.force ?? false);
  record(texts);
  let isAgreed = false;
  let reviewed = (): void => {};
  const agreement = new Promise<void>((resolve) => {
    reviewed = resolve;
  });
  try {
    makeOwnTokens(interview, options);
    const applying = applyHost(
      { ...options, env: interview.env, force: false },
      {
        signal: guide.signal,
        async review(plan) {
          guide.showPlan({ ...plan, notices: [...files.notes, ...plan.notices] });
          const mustAsk = guide.ask && plan.changes.some(({ action }) => action !== "conflict");
          if (mustAsk && !(await guide.ask?.({ kind: "yes", key: "apply", message: "Make these changes?" })))
            throw left();
          isAgreed = true;
          reviewed();
        },
      },
    );
    await Promise.race([agreement, applying]);
    return await guide.during("Applying", applying);
  } finally {
    if (!isAgreed) {
      files.undo();
      record(earlier);
    }
  }
}

async function logIn(options: HostOptions, guide: Guide): Promise<void> {
  const desired = await openDesiredState(options);
  const before = await guide.during("Looking for logins", openLogins(desired));
  for (const login of before) if (!guide.signal.aborted) await guide.logIn?.(login);
  const after = before.length > 0 ? await openLogins(desired) : before;
  const made = before.filter(({ command }) => !after.some((login) => login.command === command));
  const { root, hermes } = desired.machine;
  for (const owner of new Set(
    made.flatMap(({ restarts }) => restarts.map((profile) => gatewayOf(root, profile).owner)),
  ))
    await guide.during(`Restarting ${owner}`, hermes(owner, ["gateway", "restart"]));
}

async function verify(options: HostOptions): Promise<Check[]> {
  const { serve } = loadHost(options).manifest.services;
  // The service manager reports it as running before it listens.
  if (serve) await eventually(() => answersOn(serve.port));
  return verifyHost(options, { probe: false });
}

/** It can be left at any point. Run again, it goes on from there. */
export async function setUpHost(options: SetUpOptions, guide: Guide): Promise<SetUpHost> {
  const interview = await openInterview(options, guide);
  const offer = readOffer();
  const choices = await askAll(interview, offer);
  const applied = await writeAndApply(interview, guide, options, await compose(choices, options.env));
  const settled = { ...options, env: interview.env };
  if (applied.ok && guide.logIn) await logIn(settled, guide);
  if (guide.signal.aborted) throw left();
  return {
    lead: offer.lead.profile,
    chatBot: choices.chatBot,
    servers: choices.servers.map(({ name }) => name),
    applied,
    checks: applied.ok ? await guide.during("Verifying", verify(settled)) : [],
    env: settled.env,
    openTest: interview.progress.test,
    note(fields) {
      Object.assign(interview.progress, fields);
      interview.save();
    },
  };
}
