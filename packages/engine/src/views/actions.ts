import { type Action, compact, describeOutcome, type Locale, visibleLine } from "@hermes-action/base";
import { type ActionRecord, isSuperseded, type Store } from "@hermes-action/jobs";
import { type CallDescription, describeCall, summarise } from "@hermes-action/policy/tools";
import { argumentsAsData, parseArguments } from "@hermes-action/runtime/hook";
import { callOf } from "../calls/stored.js";
import { exactArguments } from "./arguments.js";
import { describeFiles, filesView } from "./files.js";
import { TEXTS } from "./texts.js";
import { iso, isoIfSet } from "./times.js";
import { repeatOf, warningsOn } from "./warnings.js";

export function actionView(action: ActionRecord): Action {
  const { id, tool, server, profile, args, directory, status, code, result, gate, allowedBy, approvalId, position } =
    action;
  const call = callOf(action);
  return compact({
    ...{ id, tool, server, profile },
    summary: call && summarise(call),
    args: args === undefined ? undefined : argumentsAsData(args),
    files: filesView(action),
    ...{ directory, status, code, result, gate, allowedBy, approvalId, position },
    jobId: action.jobId ?? action.commitJobId,
    proposedAt: iso(action.proposedAt),
    startedAt: isoIfSet(action.startedAt),
    finishedAt: isoIfSet(action.finishedAt),
  });
}

export function actionsOfApproval(store: Store, approvalId: string): Action[] {
  return store.actions
    .ofApproval(approvalId)
    .map((action) =>
      compact({ ...actionView(action), repeats: action.status === "proposed" ? repeatOf(store, action) : undefined }),
    );
}

/** One that was edited, or is asked for again, is told of by the action in its place. Only its commit has none. */
export function receiptsOf(store: Store, jobId: string): Action[] {
  return store.actions
    .ofJob(jobId)
    .filter((action) => !isSuperseded(action) || action.commitJobId === jobId)
    .map(actionView);
}

/** A receipt's call, as a person reads it. Undefined once its arguments have been erased. */
function describeAction(
  { profile, server, tool, args, directory }: Action,
  locale: Locale,
): CallDescription | undefined {
  const parsed = args && parseArguments(JSON.stringify(args));
  return parsed && describeCall({ ...parsed, profile, tool, server, serverTool: server && tool, directory }, locale);
}

export function headingOf(action: Action, locale?: Locale): string {
  const { summary, server, tool } = action;
  const headline = locale && describeAction(action, locale)?.headline;
  return visibleLine(headline ?? summary ?? [server, tool].filter(Boolean).join(" "));
}

/** A line for each, such as `1. done: Mail to …`. */
export function describeReceipts(receipts: readonly Action[]): string {
  const isNumbered = receipts.every(({ position, approvalId }) => position && approvalId === receipts[0]?.approvalId);
  return receipts
    .map(
      (action, index) =>
        `${isNumbered ? action.position : index + 1}. ${describeOutcome(action)}: ${headingOf(action)}\n`,
    )
    .join("");
}

/** Exactly what a yes would make, in English. With a locale it is for a person, and else for a model or a program. */
export function describeActions(store: Store, approvalId: string, locale?: Locale): string {
  const described = store.actions.ofApproval(approvalId).map((action) => {
    const call = callOf(action);
    const details = [
      ...Object.values(warningsOn(store, action, locale)).flatMap((warning) => warning ?? []),
      ...describeFiles(locale ? action.files : filesView(action), "en"),
      visibleLine(`${TEXTS.en.tool(action)}:`),
      ...(call ? exactArguments(call, describeCall(call, { language: "en" })) : []),
    ];
    return [
      `${action.position}. ${headingOf(actionView(action), locale)}`,
      ...details.map((line) => `   ${line}`),
    ].join("\n");
  });
  return described.join("\n\n");
}
