// A run with an output schema ends with data that fits it, or fails, or leaves the data to a later job.
import { BridgeError, EXIT_TIMEOUT, toBridgeError, type Usage } from "@hermes-action/base";
import { isOpenAction, type JobRecord, type Store } from "@hermes-action/jobs";
import { HermesCli } from "@hermes-action/runtime";
import { assertWithinBudget } from "../budget/stop.js";
import { madeCalls } from "../calls/made.js";
import { type PreparedRun, withLaunch } from "../run/prepare.js";
import { cancellation, type Observers, type RunOutcome, runHermes } from "../run/run-hermes.js";
import { MAX_DATA_BYTES, MAX_REPAIRS } from "../schema/limits.js";
import type { Verdict } from "../schema/validate.js";
import { askValidator } from "../schema/validator.js";
import { receiptsOf } from "../views/actions.js";
import { dataRun, isFollowed, noted, textOf } from "./data-run.js";

const CANNOT_WITHHOLD = "This Hermes cannot assure that its tools are withheld, so it was not asked again.";

export interface DataJob {
  store: Store;
  job: JobRecord;
  prepared: PreparedRun;
  /** Whether a later job could be queued for it. */
  canGoOn: boolean;
}

/** Why an answer is nothing to take data from, or to repair: a model would make up what is missing. */
function unusable({ stdout, outputTruncated, incomplete }: RunOutcome): string | undefined {
  if (outputTruncated || Buffer.byteLength(stdout) > MAX_DATA_BYTES) return `it has more than ${MAX_DATA_BYTES} bytes`;
  return incomplete || stdout.trim() === "" ? "Hermes did not finish it" : undefined;
}

function failedForSchema(outcome: RunOutcome, problems: readonly string[], ...notes: string[]): RunOutcome {
  const error = new BridgeError(
    "invalid_output",
    `Hermes' answer does not fit the output schema: ${problems.join("; ")}.`,
    "The answer is kept. Whatever the receipts call done was done, so do not repeat a request that acts.",
  );
  const warnings = [...(outcome.warnings ?? []), ...notes];
  return { ...outcome, status: "failed", exitCode: error.exitCode, error, warnings };
}

function sum(a: Usage | undefined, b: Usage | undefined): Usage | undefined {
  if (!a || !b) return a ?? b;
  const add = (name: keyof Usage): number => a[name] + b[name];
  return { inputTokens: add("inputTokens"), outputTokens: add("outputTokens"), totalTokens: add("totalTokens") };
}

/** It throws if Hermes may not be asked again, or could act if it were. */
async function prepareRepair(
  { store, job, prepared }: DataJob,
  answers: readonly string[],
  problems: readonly string[],
  signal?: AbortSignal,
): Promise<PreparedRun> {
  const { spec, env, runSecret } = prepared;
  const { command, routing } = spec.settings;
  store.pause.assertAbsent();
  const runtime = routing?.endpoint
    ? new HermesCli({ command, env, stateDirectory: store.directory })
    : prepared.runtime;
  if (runtime instanceof HermesCli) assertWithinBudget(env, store, spec.settings);
  const documents = [
    ...spec.context.filter(({ kind }) => kind === "answer"),
    ...madeCalls(store, job.id),
    ...answers.map((answer) => noted("answer", answer)),
    noted("problems", problems.join("\n")),
  ];
  const repair = await withLaunch({ spec: dataRun(spec, documents), env, runtime, runSecret }, signal);
  if (!repair.launch?.withholdsTools) throw new BridgeError("invalid_output", CANNOT_WITHHOLD, "");
  return repair;
}

/** The result keeps the first answer and its session, which are the account of the work. */
async function checkAndRepair(one: DataJob, first: RunOutcome, observers: Observers): Promise<RunOutcome> {
  const { signal, onProcess } = observers;
  const { spec } = one.prepared;
  const startedAt = performance.now() - (first.durationMs ?? 0);
  const elapsedMs = (): number => Math.round(performance.now() - startedAt);
  const check = (answer: string): Promise<Verdict> =>
    askValidator({ schema: textOf(spec, "output-schema") ?? "", answer }, signal);
  const answers = [first.stdout];
  let outcome = first;
  let problems: string[] = [];
  try {
    for (;;) {
      const verdict = await check(answers.at(-1) ?? "");
      if (!("problems" in verdict)) {
        const repaired = problems.length > 0 ? `The data is from a repair of the answer: ${problems.join("; ")}.` : [];
        return { ...outcome, data: verdict.data, warnings: (outcome.warnings ?? []).concat(repaired) };
      }
      problems = verdict.problems;
      if (answers.length > MAX_REPAIRS)
        return failedForSchema(outcome, problems, `${MAX_REPAIRS} repairs did not mend it.`);
      const repair = await prepareRepair(one, answers, problems, signal);
      const timeoutSeconds = spec.settings.timeoutSeconds - elapsedMs() / 1000;
      const inTime = { ...repair, spec: { ...repair.spec, settings: { ...repair.spec.settings, timeoutSeconds } } };
      // Its events are not the job's: they would name another session, and stream a second answer.
      const ran = timeoutSeconds > 0 ? await runHermes(inTime, { signal, onProcess }) : undefined;
      const mayStillBeRunning = outcome.mayStillBeRunning || ran?.mayStillBeRunning;
      outcome = { ...outcome, usage: sum(outcome.usage, ran?.usage), durationMs: elapsedMs(), mayStillBeRunning };
      signal?.throwIfAborted();
      if (!ran || ran.status === "timed_out") {
        const late = `The timeout of ${spec.settings.timeoutSeconds} s ended the repair.`;
        return { ...failedForSchema(outcome, problems, late), status: "timed_out", exitCode: EXIT_TIMEOUT };
      }
      const fault = ran.status === "succeeded" ? unusable(ran) : `Hermes ended with exit code ${ran.exitCode}`;
      if (fault)
        return failedForSchema(outcome, problems, ran.error?.message ?? `The repair gave no answer: ${fault}.`);
      answers.push(ran.stdout);
    }
  } catch (error) {
    if (!signal?.aborted)
      return failedForSchema(outcome, problems, `No repair was made. ${toBridgeError(error).message}`);
    const stopped = cancellation(signal);
    const warnings = [...(outcome.warnings ?? []), "Hermes had answered; the answer had not been accepted as data."];
    return { ...outcome, ...stopped, warnings: warnings.concat(stopped.warnings ?? []) };
  }
}

/** `run` is the job's own run of Hermes. */
export async function runForData(
  one: DataJob,
  run: () => Promise<RunOutcome>,
  observers: Observers,
): Promise<RunOutcome> {
  const { store, job, prepared, canGoOn } = one;
  if (!textOf(prepared.spec, "output-schema")) return run();
  // Only the run that follows a commit starts with an answer. It must not start where it could act.
  const earlier = prepared.launch?.withholdsTools ? undefined : textOf(prepared.spec, "answer");
  const outcome: RunOutcome =
    earlier === undefined ? await run() : { status: "succeeded", exitCode: 0, stdout: earlier };
  if (outcome.status !== "succeeded" || isFollowed(store, store.jobs.find(job.id))) return outcome;
  if (canGoOn && store.actions.ofJob(job.id).some(isOpenAction)) return outcome;
  // The job fails for that action, which is the more important news.
  const fellShort = receiptsOf(store, job.id).some(({ status }) => !["done", "proposed"].includes(status));
  if (fellShort) return outcome;
  const fault = unusable(outcome);
  return fault ? failedForSchema(outcome, [fault]) : checkAndRepair(one, outcome, observers);
}
