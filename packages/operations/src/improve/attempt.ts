import { rmSync } from "node:fs";
import { describeCommand, sha256, writeFileAtomic } from "@hermes-action/base";
import { formatSpan } from "../format.js";
import { optimise, prepare } from "./built-in.js";
import { diffOf, judgeText } from "./candidate.js";
import type { Attempt, Found, Verdict } from "./optimiser.js";
import { runOwnCommand } from "./own-command.js";
import { filesOf, saveRun } from "./runs.js";
import { assertNoBannedProvider } from "./settings.js";
import { readSkillFile } from "./skill.js";
import { enoughCases } from "./turn.js";
import { outputTail, Workspace } from "./workspace.js";

async function testAndPropose(attempt: Attempt, workspace: Workspace, found: Found): Promise<Verdict> {
  const { host, client, settings, skill, run, signal } = attempt;
  const candidate = found.text === undefined ? undefined : judgeText(found.text, skill.text);
  if (candidate) writeFileAtomic(filesOf(host.state, run).candidate, candidate.text);
  if ("status" in found) return { status: found.status, reason: found.reason };
  if (!candidate || candidate.fault)
    return { status: "discarded", reason: `The candidate was discarded: ${candidate?.fault}.` };

  for (const test of settings.tests) {
    workspace.place(candidate.text);
    const tested = await workspace.run(test, signal);
    if (tested.code === 0 && !tested.timedOut) continue;
    const how = tested.timedOut
      ? `was stopped after ${formatSpan(settings.timeout)}`
      : `failed with exit code ${tested.code}`;
    const reason = `The candidate was discarded: the test \`${describeCommand(test)}\` ${how}.${outputTail(tested)}`;
    return { status: "discarded", reason };
  }
  if (!readSkillFile(skill.path)?.equals(skill.bytes))
    return { status: "stale", reason: "The skill was changed while the optimiser ran." };

  const change = { path: skill.path, before: sha256(skill.bytes), after: sha256(candidate.text) };
  await saveRun(host.env, Object.assign(run, { change }));
  const facts = [
    ...found.facts,
    settings.tests.length > 0 ? `Tests passed: ${settings.tests.length}.` : "No tests are configured.",
    `Size: from ${skill.bytes.length} to ${Buffer.byteLength(candidate.text)} bytes.`,
  ];
  const shown = { scores: facts.join("\n"), diff: diffOf(skill.text, candidate.text) };
  await client.call("skills.propose", { id: run.id, skill: skill.skill, profile: skill.profile, ...change, ...shown });
  return { status: "awaiting_approval" };
}

async function chooseOptimiser(attempt: Attempt, workspace: Workspace): Promise<() => Promise<Found>> {
  const { command } = attempt.settings;
  if (command) return () => runOwnCommand(attempt, workspace, command);
  const prepared = await prepare(attempt, await enoughCases(attempt.host, attempt.settings, attempt.skill));
  return () => optimise(attempt, prepared);
}

/** Runs the optimiser on a copy, judges what it leaves, and asks a person. The skill itself is only read. */
export async function attemptImprovement(attempt: Attempt): Promise<Verdict> {
  const { host, client, settings, skill, run, log } = attempt;
  const files = filesOf(host.state, run);
  // All that can be known to go wrong is found before the optimiser costs anything.
  assertNoBannedProvider(host, settings);
  const workspace = new Workspace(host, settings, skill, files);
  for (const command of [settings.command, ...settings.tests]) if (command) workspace.commandLine(command);
  await client.call("skills.check", {});
  const optimiser = await chooseOptimiser(attempt, workspace);
  await saveRun(host.env, run);
  try {
    workspace.open(skill);
    log(`Optimising ${skill.skill} of ${skill.profile}, for at most ${formatSpan(settings.timeout)}.`);
    return await testAndPropose(attempt, workspace, await optimiser());
  } finally {
    rmSync(files.work, { recursive: true, force: true });
  }
}
