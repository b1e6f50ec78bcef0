import { visible, visibleLine } from "@hermes-action/base";
import type { ChangeView, Outcome, PlanView } from "@hermes-action/host";

const SIGNS = { create: "+", update: "~", remove: "-", restart: "*", conflict: "!" };
const CONFLICT =
  "Somebody wrote or edited this on the machine, so it is left alone. Keep that version in your own files, or replace it with --force.";

const indented = (text: string): string => visible(text).replace(/^(?=.)/gm, "    ");

function renderChange({ action, target, diff }: ChangeView): string {
  return `${SIGNS[action]} ${action} ${visibleLine(target)}\n${indented(action === "conflict" ? `${CONFLICT}\n${diff}` : diff)}`;
}

function section(title: string, lines: readonly string[]): string {
  return lines.length > 0 ? `\n${title}:\n${lines.map((line) => `  ${visibleLine(line)}\n`).join("")}` : "";
}

export function renderPlan({ changes, missing, notices }: PlanView): string {
  const counts = Object.keys(SIGNS).flatMap((action) => {
    const count = changes.filter((change) => change.action === action).length;
    return count === 0 ? [] : action === "conflict" ? `${count} in conflict` : `${count} to ${action}`;
  });
  return [
    ...changes.map(renderChange),
    section(
      "Still missing",
      missing.map(({ what, detail }) => `${what}: ${detail}`),
    ),
    section("Notices", notices),
    `\n${counts.length > 0 ? `${counts.join(", ")}.` : "Nothing to change."}\n`,
  ]
    .join("")
    .trimStart();
}

export function renderOutcome({ action, target, status, error }: Outcome): string {
  const line = `[${status}] ${action} ${visibleLine(target)}`;
  return error ? `${line}\n${indented(`${error.message}\n${error.hint}`)}` : line;
}

export function renderSummary(outcomes: readonly Outcome[]): string {
  const counts = ["done", "failed", "skipped"].flatMap((status) => {
    const count = outcomes.filter((outcome) => outcome.status === status).length;
    return count > 0 ? `${count} ${status}` : [];
  });
  return `${counts.join(", ")}.\n`;
}
