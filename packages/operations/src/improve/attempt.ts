import { rmSync } from "node:fs";
import { describeCommand, sha256, writeFileAtomic } from "@hermes-action/base";
import type { Client } from "@hermes-action/core/internal";
import type { Host } from "../host.js";
import { quote } from "../quote.js";
import { formatSpan } from "../wording.js";
import { describeScores, diffOf, judgeCandidate } from "./candidate.js";
import { filesOf, type Run, saveRun } from "./runs.js";
import { assertNoBannedProvider, type Settings } from "./settings.js";
import { readSkillFile, type Skill } from "./skill.js";
import { type Ended, Workspace } from "./workspace.js";

export interface Attempt {
  host: Host;
  client: Client;
  settings: Settings;
  skill: Skill;
  /** Updated in place, so that the caller can record what is known if this throws. */
  run: Run;
  signal: AbortSignal;
  log(line: string): void;
}

type Verdict = Pick<Run, "status" | "reason">;

const outputTail = ({ output }: Ended): string =>
  output.trim() ? ` Its output ends: ${quote(output.trim().slice(-280), [])}` : "";

async function optimise(attempt: Attempt, workspace: Workspace): Promise<Verdict> {
  const { host, client, settings, skill, run, signal, log } = attempt;
  const files = filesOf(host.state, run);
  const limit = formatSpan(settings.timeout);
  log(`Optimising ${skill.skill} of ${skill.profile}, for at most ${limit}.`);
  await saveRun(host.env, Object.assign(run, { estimatedUsd: settings.estimated_cost_usd }));
  const ended = await workspace.run(settings.command, signal);
  if (ended.timedOut) return { status: "failed", reason: `The optimiser was stopped after ${limit}.` };

  // Its exit code proves nothing, either way. What it has left is judged.
  const path = settings.candidate === undefined ? workspace.file : workspace.find(settings.candidate);
  const exit = `The optimiser exited with code ${ended.code}`;
  if (!path) return { status: "failed", reason: `${exit} and left no ${settings.candidate}.${outputTail(ended)}` };
  const candidate = judgeCandidate(path, skill.text);
  if (candidate.text !== undefined) writeFileAtomic(files.candidate, candidate.text);
  if ("fault" in candidate) {
    const failure = ended.code === 0 ? "" : ` ${exit}.${outputTail(ended)}`;
    return { status: "discarded", reason: `The candidate was discarded: ${candidate.fault}.${failure}` };
  }
  const scores = describeScores(path, files.work);

  for (const test of settings.tests) {
    workspace.place(candidate.text);
    const tested = await workspace.run(test, signal);
    if (tested.code === 0 && !tested.timedOut) continue;
    const how = tested.timedOut ? `was stopped after ${limit}` : `failed with exit code ${tested.code}`;
    const reason = `The candidate was discarded: the test \`${describeCommand(test)}\` ${how}.${outputTail(tested)}`;
    return { status: "discarded", reason };
  }
  if (!readSkillFile(skill.path)?.equals(skill.bytes))
    return { status: "stale", reason: "The skill was changed while the optimiser ran." };

  const change = { path: skill.path, before: sha256(skill.bytes), after: sha256(candidate.text) };
  await saveRun(host.env, Object.assign(run, { change }));
  const facts = [
    scores,
    ...(ended.code === 0 ? [] : [`${exit}.`]),
    settings.tests.length > 0 ? `Tests passed: ${settings.tests.length}.` : "No tests are configured.",
    `Size: from ${skill.bytes.length} to ${Buffer.byteLength(candidate.text)} bytes.`,
  ];
  const shown = { scores: facts.join("\n"), diff: diffOf(skill.text, candidate.text) };
  await client.call("skills.propose", { id: run.id, skill: skill.skill, profile: skill.profile, ...change, ...shown });
  return { status: "awaiting_approval" };
}

/** Runs the optimiser on a copy, judges what it leaves, and asks a person. The skill itself is only read. */
export async function attemptImprovement(attempt: Attempt): Promise<Verdict> {
  const { host, client, settings, skill, run } = attempt;
  const files = filesOf(host.state, run);
  // All that can be known to go wrong is found before the optimiser costs anything.
  assertNoBannedProvider(host, settings);
  const workspace = new Workspace(host, settings, skill, files);
  for (const command of [settings.command, ...settings.tests]) workspace.commandLine(command);
  await client.call("skills.check", {});
  await saveRun(host.env, run);
  try {
    workspace.open(skill);
    return await optimise(attempt, workspace);
  } finally {
    rmSync(files.work, { recursive: true, force: true });
  }
}
