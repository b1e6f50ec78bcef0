// A person at a terminal says yes, sees what became of it, and is asked about whatever that leads to.
import { type Approval, invalidRequest, type JobResult, type RunResult, shortId } from "@hermes-action/base";
import { type Client, whileAttending } from "@hermes-action/core/internal";
import type { Arguments } from "../arguments/parse.js";
import { askForYes, hasPerson, readYes } from "../terminal/confirm.js";
import { print, printAnswer, printJson, printNotice, printReport } from "../terminal/output.js";
import { screenRows } from "../terminal/table.js";
import { exitCodeOf, followCommand, pendingApproval, printStanding, report, watch } from "./follow.js";
import { otherChoices, printBeforeQuestion, printHowToApprove } from "./render-approval.js";
import { countActions, fellShort, formatReceipts } from "./render-receipts.js";
import { nextCommand, printRun, printRunNotes } from "./render-run.js";

/** Where a yes has led: its exit code, and the approval that is to be asked about next. */
interface Round {
  exitCode: number;
  next?: Approval;
}

function picked(text: string | undefined, { actions = [] }: Approval): number[] | undefined {
  if (text === undefined) return undefined;
  if (actions.length === 0) throw invalidRequest("This approval has no actions to pick from.", "Leave out --only.");
  const numbers = text.split(",").map((word) => (/^\s*\d+\s*$/.test(word) ? Number(word) : 0));
  if (numbers.every((number) => number >= 1 && number <= actions.length))
    return [...new Set(numbers)].sort((a, b) => a - b);
  const hint = `Give numbers from 1 to ${actions.length}, with commas between them.`;
  throw invalidRequest(`--only ${text} does not name actions of this approval.`, hint);
}

function confirm({ kind, actions }: Approval, only: number[] | undefined, decided: AbortSignal): Promise<boolean> {
  if (!actions)
    return askForYes(kind === "skill" ? "The skill will be changed." : "Hermes will do this, once.", decided);
  const question =
    only && only.length < actions.length
      ? `Make only ${only.join(", ")} of ${countActions(actions.length)}, and reject the rest?`
      : `Make ${countActions(actions.length)}?`;
  return readYes(`Type "yes" to approve. Any other answer leaves it pending.\n${question} `, decided);
}

/** Shows an approval, and approves it if the person says yes to what was shown before `withdrawn` aborts. */
export async function putQuestion(
  client: Client,
  id: string,
  args: Arguments,
  withdrawn: AbortSignal,
  named = false,
): Promise<boolean> {
  const { approval, text = "" } = await client.call("approvals.describe", { id });
  const only = named ? picked(args.text("only"), approval) : undefined;
  printNotice(`${named ? `Approval ${id}\n\n` : ""}${text}\n`);
  // Blank lines could push the part that matters off the screen.
  const lines = screenRows(text, process.stderr.columns || 80);
  if (lines > (process.stderr.rows || 24) - 3)
    printNotice(`The approval has ${lines} lines. Scroll up to read all of it.`);
  if (!(await confirm(approval, only, withdrawn))) return false;
  const { offerGrantFrom } = await client.call("approvals.approve", { id, digest: approval.digest, only });
  const always = offerGrantFrom && nextCommand(`grants add --from ${shortId(offerGrantFrom)}`, args);
  if (always) printNotice(`You have said yes to this at least three times. To stop being asked: ${always}`);
  return true;
}

/** It throws unless the person says yes. The phone is spared the question meanwhile. */
function ask(client: Client, id: string, args: Arguments, named: boolean): Promise<void> {
  return whileAttending(client, { id }, async (decided) => {
    if (await putQuestion(client, id, args, decided, named)) return;
    if (decided.aborted) printNotice("");
    // If it was decided elsewhere meanwhile, this refusal says how.
    const choices = otherChoices(await client.call("approvals.get", { id }), args);
    const hint = `It stays pending. To change or drop it:\n${choices}`;
    await client.call("approvals.decline", { id, message: "Not approved. Nothing of it was run.", hint });
  });
}

/** Whether the person at this terminal could say yes. If not, the approval waits for somebody who can. */
export async function canAsk(client: Client, { id, channels }: Approval, args: Arguments): Promise<boolean> {
  if (!hasPerson() || args.flag("json") || !channels.includes(client.channel)) return false;
  return client.call("approvals.review", { id }).then(
    () => true,
    () => false,
  );
}

/** A task, or the rehearsal of a further round. */
async function followRun(client: Client, id: string, args: Arguments): Promise<Round> {
  const { job, show, interrupted } = await watch(client, id, args);
  const next = interrupted ? undefined : await pendingApproval(client, job);
  if (next && job.output && (await canAsk(client, next, args))) {
    printBeforeQuestion({ ...job, ...job.output }, job.effectiveMode, show);
    return { exitCode: exitCodeOf(job), next };
  }
  const exitCode = await report(client, job, args, show);
  return { exitCode: interrupted ?? exitCode };
}

/** The job that proposed the actions, if it is over. It also answers for those that were blocked or left out. */
async function proposerOf(client: Client, commit: JobResult): Promise<JobResult | undefined> {
  const id = commit.receipts?.[0]?.jobId;
  const job = id && id !== commit.id ? await client.call("jobs.result", { id }) : undefined;
  return job?.output && job;
}

async function followCommit(client: Client, approvalId: string, jobId: string, args: Arguments): Promise<Round> {
  const { job, interrupted } = await watch(client, jobId, args, "Making the actions");
  const { actions = [] } = await client.call("approvals.get", { id: approvalId });
  const proposer = job.output && (await proposerOf(client, job));
  const receipts = proposer?.receipts ?? actions;
  const exitCode = interrupted ?? (exitCodeOf(job) || Number(receipts.some(fellShort)));
  if (args.flag("json")) printJson(proposer ?? { ...job, receipts });
  else {
    print(formatReceipts(actions, { justShown: true }));
    printRunNotes({ warnings: job.warnings, error: job.error }, job.output?.stderr ?? "", job.effectiveMode);
    if (!job.error) printStanding(job, args);
    const missed = receipts.filter((action) => action.approvalId !== approvalId && fellShort(action));
    if (missed.length > 0) printNotice(`Of the same job, and not done:\n${formatReceipts(missed).trimEnd()}`);
  }
  if (interrupted) return { exitCode };

  const next = await pendingApproval(client, { receipts });
  if (next && (await canAsk(client, next, args))) return { exitCode, next };
  if (next) printHowToApprove(next, receipts, args);
  if (!job.nextJobId) return { exitCode };
  if (!args.flag("json")) return followRun(client, job.nextJobId, args);
  printNotice(`The work goes on in another job: ${followCommand(job.nextJobId, args)}`);
  return { exitCode };
}

async function followYes(client: Client, id: string, args: Arguments): Promise<Round> {
  const approval = await client.call("approvals.get", { id });
  const { kind, scope, jobId } = approval;
  if (kind === "skill" && client.channel === "remote") {
    printReport(args, approval, "Approved. The host's `watch` makes the change.\n");
    return { exitCode: 0 };
  }
  if (kind === "skill") return { exitCode: await (await import("./skill-change.js")).applySkillChange(id, args) };
  if (jobId && scope === "calls") return followCommit(client, id, jobId, args);
  printNotice(jobId ? `Approved, as job ${jobId}.` : "Approved. The held call goes through.");
  if (jobId) return followRun(client, jobId, args);
  if (args.flag("json")) printJson(approval);
  return { exitCode: 0 };
}

/** Returns the first exit code of any round that is not 0. `named`: the person gave this id, and maybe `--only`. */
export async function approveAndFollow(
  client: Client,
  id: string,
  args: Arguments,
  { named = false } = {},
): Promise<number> {
  const first = await client.call("approvals.review", { id });
  if (!hasPerson()) {
    const message = "Approving needs a person at a terminal, and there is none.";
    const hint = `Ask a person to run: hermes-action approvals approve ${first.id}`;
    await client.call("approvals.decline", { id: first.id, message, hint });
  }
  await ask(client, first.id, args, named);
  const { exitCode, next } = await followYes(client, first.id, args);
  if (!next) return exitCode;
  printNotice("\nHermes asks for more:\n");
  const later = await approveAndFollow(client, next.id, args);
  return exitCode || later;
}

/** Ends a run that has actions or has left an approval: with the question if it can be put, and else with the result. */
export async function concludeRun(client: Client, result: RunResult, args: Arguments): Promise<number> {
  const { status, effective, exitCode, receipts = [] } = result;
  const pending = status === "awaiting_approval" ? await pendingApproval(client, result) : undefined;
  // Whoever asked for request-approval, or for a downgrade to fail, wants the approval left open.
  const wantsItDone = effective.requestedMode === "execute" && !args.flag("fail-on-downgrade");
  if (pending && wantsItDone && (await canAsk(client, pending, args))) {
    printBeforeQuestion(result, effective.mode, printAnswer);
    return (await approveAndFollow(client, pending.id, args)) || exitCode;
  }
  printRun(result, args, formatReceipts(receipts));
  if (pending) printHowToApprove(pending, receipts, args);
  return exitCode;
}
