import { BridgeError, compact, type RunResult } from "@hermes-action/base";
import { describeWithoutHermes, type Launch } from "@hermes-action/runtime";
import { type Assignment, describeLaunch, taskOf } from "./launch.js";
import { toResult } from "./result.js";

async function describeAnyway(assignment: Assignment, signal?: AbortSignal): Promise<Launch> {
  try {
    return await describeLaunch(assignment, signal);
  } catch (error) {
    if (!(error instanceof BridgeError) || error.code !== "hermes_unavailable") throw error;
    const warning = `${error.message} A real run would fail; the command shown is the one for Hermes 0.18.`;
    return { ...describeWithoutHermes(taskOf(assignment)), warnings: [warning] };
  }
}

export async function dryRun(
  assignment: Assignment,
  warnings: readonly string[],
  signal?: AbortSignal,
): Promise<RunResult> {
  const launch = await describeAnyway(assignment, signal);
  const { prompt } = assignment.plan;
  const sizes = compact({
    promptBytes: Buffer.byteLength(prompt),
    promptChars: prompt.length,
    delivery: launch.delivery,
  });
  const stdout = JSON.stringify({ command: launch.command, prompt, ...sizes }, null, 2);
  const result = toResult(assignment, launch, { status: "succeeded", exitCode: 0, stdout }, warnings);
  return { ...result, status: "dry_run", dryRun: true, ...sizes };
}
