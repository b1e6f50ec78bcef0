// A note's actions as Markdown. Arguments, results and Hermes' words are others' text, and stay text.
import { type Action, describeOutcome } from "@hermes-action/base";
import { clip } from "@hermes-action/channels";
import { markdownText } from "../markdown.js";

const MAX_VALUE = 1000;

const shown = (value: unknown): string =>
  markdownText(clip(typeof value === "string" ? value : JSON.stringify(value), MAX_VALUE));

function item(action: Action, number: number, details: readonly string[]): string {
  const { summary, server, tool, directory } = action;
  const heading = markdownText(summary ?? [server, tool].filter(Boolean).join(" "));
  const lines = [...(directory ? [`Directory: ${markdownText(directory)}`] : []), ...details];
  return [`${number}. ${markdownText(describeOutcome(action))}: ${heading}`, ...lines].join("\n     - ");
}

/** Numbered as `approvals approve --only` counts them. */
export function waitingList(actions: readonly Action[]): string {
  const detailsOf = ({ args = {}, repeats }: Action): string[] => [
    ...(repeats ? [`**A repeat**: an equal action was ${repeats.status} at ${repeats.at}.`] : []),
    ...Object.entries(args).map(([name, value]) => `${shown(name)}: ${shown(value)}`),
  ];
  return actions.map((action, index) => item(action, action.position ?? index + 1, detailsOf(action))).join("\n");
}

export function receiptList(receipts: readonly Action[]): string {
  const detailsOf = ({ status, result }: Action): string[] =>
    result ? [`${status === "rejected" ? "Reason" : "Answer"}: ${shown(result)}`] : [];
  return receipts.map((action, index) => item(action, index + 1, detailsOf(action))).join("\n");
}

/** A tool that answers with an error may have done some of its work. */
export const mayHaveActed = ({ status }: Action): boolean => ["started", "done", "failed", "unknown"].includes(status);
