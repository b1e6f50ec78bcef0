import { realpathSync } from "node:fs";
import {
  BridgeError,
  configDirectory,
  exitCodeOfAbort,
  invalidRequest,
  nodeProgram,
  resolveUserPath,
  shellQuote,
  suggest,
  VERSION,
} from "@hermes-action/base";
import * as host from "@hermes-action/host";
import type { Arguments, Handler, Program } from "../arguments/parse.js";
import { reportChecks } from "../terminal/checks.js";
import { askForYes, hasPerson } from "../terminal/confirm.js";
import { print, printJson, printNotice, printReport, printWarning } from "../terminal/output.js";
import { startProgress } from "../terminal/progress.js";
import { untilSignalled } from "../terminal/signals.js";
import { hostSource } from "./host-source.js";
import { renderOutcome, renderPlan, renderSummary } from "./render-host.js";

export function hostOptions(args: Arguments, { optionsOf }: Program): host.HostOptions {
  const typed = args.text("platform");
  const platform = host.PLATFORMS.find((name) => name === typed);
  if (typed !== undefined && !platform)
    throw invalidRequest(`"${typed}" is no platform.`, suggest(typed, host.PLATFORMS));
  return {
    ...hostSource(args),
    profile: args.text("profile"),
    force: args.flag("force"),
    platform,
    self: { node: nodeProgram(process.env), script: realpathSync(process.argv[1] ?? ""), version: VERSION, optionsOf },
  };
}

async function review(args: Arguments, plan: host.PlanView, signal: AbortSignal): Promise<void> {
  const mustAsk = !args.flag("yes") && plan.changes.some(({ action }) => action !== "conflict");
  // The person who is asked must see the plan, wherever stdout goes.
  if (mustAsk && hasPerson()) printNotice(renderPlan(plan, args.flag("verbose")));
  else if (!args.flag("json")) print(renderPlan(plan, args.flag("verbose")));
  if (!mustAsk) return;
  if (!hasPerson())
    throw new BridgeError("confirmation_required", "There is no terminal to ask on.", "Read the plan, then add --yes.");
  if (!(await askForYes("Make these changes?", signal)))
    throw new BridgeError("cancelled", "That was no yes.", "Nothing has changed.");
}

function change(
  args: Arguments,
  program: Program,
  work: (options: host.HostOptions, reviewer: host.Reviewer) => Promise<host.Applied>,
): Promise<number> {
  return untilSignalled(async (signal) => {
    let isReviewed = false;
    const result = await work(hostOptions(args, program), {
      signal,
      review(plan) {
        isReviewed = true;
        return review(args, plan, signal);
      },
      onStep: (outcome) => (args.flag("json") || signal.aborted ? undefined : printNotice(renderOutcome(outcome))),
    });
    if (args.flag("json")) printJson(result);
    else if (result.changes.length > 0) print(renderSummary(result.changes));
    else if (!isReviewed) print("Nothing to change.\n");
    if (!isReviewed && !args.flag("json")) for (const notice of result.notices) printNotice(notice);
    if (!result.ok) printWarning("It is not finished. Running it again goes on from here.");
    return signal.aborted ? exitCodeOfAbort(signal) : result.ok ? 0 : 1;
  });
}

export const init: Handler = async (args) => {
  const usual = configDirectory(process.env);
  const directory = resolveUserPath(args.text("dir") ?? usual, process.cwd(), process.env);
  const files = host.initHost(directory);
  const [manifest, config] = files;
  const file = directory === usual ? "" : ` --file ${shellQuote(manifest?.path ?? "")}`;
  const lines = files.map(({ action, path }) => `${action === "created" ? "Created" : "Kept   "} ${path}\n`);
  const next = `See what is left to fill in with: hermes-action host plan${file}\n`;
  printReport(args, { ok: true, files }, lines.join("") + next);
  if (manifest?.action === "created" && config?.action === "kept")
    printWarning(
      "Your config.yaml lacks the template's presets, gates and pipelines. Copy them from what `host init --dir DIR` writes elsewhere.",
    );
  return 0;
};

export const plan: Handler = async (args, program) => {
  const view = await host.planHost(hostOptions(args, program));
  printReport(args, { ok: true, ...view }, renderPlan(view, args.flag("verbose")));
  return 0;
};

export const apply: Handler = (args, program) => change(args, program, host.applyHost);

export const rollback: Handler = (args, program) => change(args, program, host.rollBackHost);

export const model: Handler = (args, program) =>
  change(args, program, (options, watcher) => host.switchModel(options, args.words[0], watcher));

export const verify: Handler = async (args, program) => {
  const options = hostOptions(args, program);
  const progress = startProgress("Checking");
  const checks = await host.verifyHost(options, { probe: args.flag("probe") ?? false }).finally(progress.stop);
  return reportChecks(args, checks);
};

function transfer(verb: string, move: typeof host.exportHost): Handler {
  return async (args, program) => {
    const progress = startProgress("Hermes is working");
    const result = await move(hostOptions(args, program), args.words[0] ?? "").finally(progress.stop);
    for (const warning of result.warnings) printWarning(warning);
    const backup = result.backup ? `What was here before is in ${result.backup}\n` : "";
    const steps = result.steps.map((step) => `  - ${step}\n`).join("");
    printReport(args, { ok: true, ...result }, `${verb} ${result.profiles.join(", ")}.\n${backup}\nNext:\n${steps}`);
    return 0;
  };
}

export const exportArchive: Handler = transfer("Exported", host.exportHost);

export const importArchive: Handler = transfer("Imported", host.importHost);
