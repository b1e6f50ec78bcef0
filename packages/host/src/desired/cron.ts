import { dirname } from "node:path";
import { compact, faultOf, hasCode, sha256, shellQuote } from "@hermes-action/base";
import { BOT_TOKEN, type JobTerms } from "@hermes-action/runtime/home";
import { isPast, plainSchedule } from "../manifest/schedule.js";
import { type CronEntry, effectiveProfile } from "../manifest/schema.js";
import { keyOf } from "../resources/resource.js";
import { serviceLog } from "../resources/services.js";
import { INSIDE, ownCommand, pinnedEnvironment } from "./bridge-wiring.js";
import type { DesiredState } from "./state.js";
import { pollerOf } from "./tokens.js";

/** The hash keeps names apart that differ only in what a file name cannot hold. */
function fileName(jobName: string): string {
  const plain = jobName.toLowerCase().replace(/[^a-z\d]+/g, "-");
  return plain === jobName ? plain : `${plain}-${sha256(jobName).slice(0, 8)}`;
}

function commandsOf(desired: DesiredState, profile: string, entry: CronEntry): string[] {
  const { name, pipeline, mode, input, input_from: source, command = [], detach } = entry;
  const call = (words: readonly string[]): string => `call ${ownCommand(desired, words).map(shellQuote).join(" ")}`;
  if (pipeline !== undefined) {
    const start = ["pipeline", "run", pipeline, ...(mode ? ["--mode", mode] : [])];
    if (source === undefined && input === undefined) return [call(start)];
    // Through a variable, so that a failure of the first command starts no pipeline.
    const text = source ? `$(${call(source)})` : shellQuote(input ?? "");
    return [`input=${text}`, `printf '%s' "$input" | ${call([...start, "-"])}`];
  }
  if (!detach) return [call(command)];
  const log = serviceLog(desired.machine, `${profile}-${fileName(name)}`);
  return [
    "umask 077",
    `/bin/mkdir -p ${shellQuote(dirname(log))}`,
    "trap '' HUP",
    `${call(command)} </dev/null >>${shellQuote(log)} 2>&1 &`,
  ];
}

function scriptOf(desired: DesiredState, profile: string, entry: CronEntry): string {
  const pinned = Object.entries({ ...pinnedEnvironment(desired), [INSIDE]: "1" });
  return [
    "#!/bin/sh",
    "# `hermes-action host apply` writes this file. Change the cron entry in host.yaml instead.",
    "set -eu",
    `cd ${shellQuote(desired.machine.home)}`,
    // An empty environment, since Hermes passes on the profile's secrets.
    `call() { /usr/bin/env -i ${pinned.map(([name, value]) => shellQuote(`${name}=${value}`)).join(" ")} "$@"; }`,
    ...commandsOf(desired, profile, entry),
    "",
  ].join("\n");
}

/** Hermes polls every token that it has, so none can be lent. `watch` sends the answers of a profile without a bot. */
function deliveryOf(desired: DesiredState, profile: string, { name, deliver = "local" }: CronEntry): string {
  const { host, machine, hostState } = desired;
  const targets = deliver.split(",");
  if (!targets.includes("telegram") || effectiveProfile(host.manifest, profile).telegram) return deliver;
  const isLeaving = hostState.claims[keyOf({ kind: "variable", profile, name: BOT_TOKEN })]?.made;
  if (!isLeaving && pollerOf(machine.root, profile)) return deliver;
  if (!host.manifest.services.watch || !host.config.telegram)
    desired.notices.add(
      `${profile} has no bot, so its job "${name}" reaches you only with services.watch and the approvals bot.`,
    );
  return targets.filter((target) => target !== "telegram").join(",") || "local";
}

export function declareCron(desired: DesiredState, profile: string, entries: readonly CronEntry[]): void {
  for (const entry of entries) {
    const { name, schedule, prompt, skills = [], context_from: upstream = [] } = entry;
    const script = prompt === undefined ? `hermes-action-${fileName(name)}.sh` : undefined;
    // The manifest's rules report an entry with nothing to run.
    if ((prompt ?? entry.pipeline ?? entry.command) === undefined) continue;
    if (isPast(schedule, Date.now())) {
      // Hermes deletes a finished one-off job, which must not be taken for one that is yet to be made.
      desired.notices.add(`The time of the cron job "${name}" in ${profile} has passed, so it is left as it is.`);
      for (const kind of ["cron", "cron-context"] as const) desired.leaveAlone({ kind, profile, name });
      desired.leaveAlone({ kind: "file", profile, name: `scripts/${script}` });
      continue;
    }
    try {
      if (script) desired.add({ kind: "file", profile, name: `scripts/${script}` }, scriptOf(desired, profile, entry));
    } catch (error) {
      if (!hasCode(error, "invalid_request")) throw error;
      desired.refuse(
        ["profiles", profile, "cron", desired.host.manifest.profiles[profile]?.cron?.indexOf(entry) ?? 0],
        `The cron job "${name}" calls hermes-action wrongly. ${faultOf(error)}`,
      );
    }
    const terms: JobTerms = {
      schedule: plainSchedule(schedule) ?? schedule,
      prompt,
      skills: skills.length > 0 ? [...new Set(skills)] : undefined,
      deliver: deliveryOf(desired, profile, entry),
      script,
      no_agent: script ? true : undefined,
    };
    desired.add({ kind: "cron", profile, name }, compact(terms));
    if (upstream.length > 0) desired.add({ kind: "cron-context", profile, name }, upstream);
  }
}
