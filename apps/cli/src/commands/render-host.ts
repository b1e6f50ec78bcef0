import { groupBy, visible, visibleLine } from "@hermes-action/base";
import type { ChangeView, Outcome, PlanView } from "@hermes-action/host";

const SIGNS = { create: "+", update: "~", remove: "-", restart: "*", conflict: "!" };
const CONFLICT =
  "Somebody wrote or edited this on the machine, so it is left alone. Keep that version in your own files, or replace it with --force.";

const SCREEN_LINES = 24;
const NOUNS: Partial<Record<ChangeView["kind"], string>> = {
  hook: "gates",
  plugin: "gates",
  model: "model",
  file: "file",
  "hub-skill": "skill",
  cron: "schedule",
  gateway: "gateway",
  service: "service",
  tailscale: "Tailscale",
};
const UNCOUNTED = ["gates", "model", "gateway", "Tailscale"];
const SKIPPED = /^The (.+) (\S+) is skipped until it is complete\.$/;

const indented = (text: string): string => visible(text).replace(/^(?=.)/gm, "    ");

function renderChange({ action, target, diff }: ChangeView): string {
  return `${SIGNS[action]} ${action} ${visibleLine(target)}\n${indented(action === "conflict" ? `${CONFLICT}\n${diff}` : diff)}`;
}

function section(title: string, lines: readonly string[]): string {
  return lines.length > 0 ? `${title}:\n${lines.map((line) => `  ${visibleLine(line)}\n`).join("")}\n` : "";
}

function tally(changes: readonly ChangeView[]): string {
  const counts = Object.keys(SIGNS).flatMap((action) => {
    const count = changes.filter((change) => change.action === action).length;
    return count === 0 ? [] : action === "conflict" ? `${count} in conflict` : `${count} to ${action}`;
  });
  return counts.join(", ");
}

function atMost(count: number, lines: readonly string[]): string[] {
  return lines.length > count ? [...lines.slice(0, count - 1), `and ${lines.length - count + 1} more`] : [...lines];
}

/** Such as "coo  new: 14 settings, 3 files, gateway". */
function renderOwners(changes: readonly ChangeView[]): string[] {
  const owners = [...groupBy(changes, ({ profile }) => profile ?? "machine")];
  const width = Math.max(...owners.map(([name]) => name.length));
  return owners.map(([name, theirs]) => {
    const others = theirs.filter(({ kind }) => kind !== "profile");
    const parts = [...groupBy(others, ({ kind }) => NOUNS[kind] ?? "setting")].map(([noun, { length }]) =>
      UNCOUNTED.includes(noun) ? noun : `${length} ${noun}${length === 1 ? "" : "s"}`,
    );
    return `${name.padEnd(width)}  ${theirs.some(({ kind }) => kind === "profile") ? "new: " : ""}${parts.join(", ")}`;
  });
}

/** Notices that differ only in what is skipped become one. */
function mergeSkipped(notices: readonly string[]): string[] {
  return [...groupBy(notices, (notice) => SKIPPED.exec(notice)?.[1] ?? notice)].map(([kind, same]) =>
    same.length > 1 ? `Skipped ${kind}s: ${same.map((notice) => SKIPPED.exec(notice)?.[2]).join(", ")}` : same[0],
  );
}

/** What loses or leaves something is named, since a count would hide it. */
function renderOverview({ changes, notices }: PlanView): string {
  const grave = changes.filter(({ action }) => action === "remove" || action === "conflict");
  const named = grave.map(({ action, target }) => `${SIGNS[action]} ${action} ${target}`);
  return [
    section("Changes", changes.length > 0 ? [...atMost(11, renderOwners(changes)), ...atMost(4, named)] : []),
    section("Notices", atMost(4, mergeSkipped(notices))),
  ].join("");
}

/** What is missing, then the changes: in full where they fit on a screen or that is asked for, and else in summary. */
export function renderPlan(
  plan: PlanView,
  isVerbose = false,
  forMore = " --verbose shows each change and notice.",
): string {
  const { changes, missing, notices } = plan;
  const lacking = [...groupBy(missing, ({ detail }) => detail)].map(
    ([detail, same]) => `${same.map(({ what }) => what).join(", ")}: ${detail}`,
  );
  const full = `${changes.map(renderChange).join("")}${changes.length > 0 ? "\n" : ""}${section("Notices", notices)}`;
  const isShort = full.split("\n").length <= SCREEN_LINES;
  return [
    section("Still missing", lacking),
    isShort ? "" : renderOverview(isVerbose ? { ...plan, notices: [] } : plan),
    isShort || isVerbose ? full : "",
    `${tally(changes) || "Nothing to change"}.${isShort || isVerbose ? "" : forMore}\n`,
  ].join("");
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
