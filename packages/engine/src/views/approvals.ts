import {
  type Approval,
  compact,
  describeCommand,
  type Language,
  type Preview,
  type RunSpec,
  sha256,
} from "@hermes-action/base";
import type { ApprovalContent, ApprovalRecord, Origin, Store, Subject } from "@hermes-action/jobs";
import { findHermes, hermesHome } from "@hermes-action/runtime";
import { actionsOfApproval, describeActions } from "./actions.js";
import { labelsOf } from "./jobs.js";
import { TEXTS } from "./texts.js";
import { iso } from "./times.js";

type Details = Omit<
  Preview,
  keyof ReturnType<typeof labelsOf> | "promptFingerprint" | "command" | "cwd" | "hermesHome"
>;

/** Every preview has these fields, also where a yes starts no run. */
const NO_RUN = {
  contextFiles: [],
  toolsets: ["no_mcp"],
  skills: [],
  maxTurns: 0,
  timeoutSeconds: 0,
  forwardYolo: false,
};

function runDetails({ request, draft, context, decision, settings }: RunSpec): Details {
  const { profile, provider, model, skills, maxTurns, timeoutSeconds, routing, check } = settings;
  return {
    action: request,
    draft,
    contextFiles: context.map(({ kind, name, text }) => ({
      path: name,
      bytes: Buffer.byteLength(text),
      sha256: sha256(text),
      ...((kind === "text" || kind === "output-schema") && { text }),
    })),
    attachments: settings.attachments,
    endpoint: routing?.endpoint?.url,
    ...{ profile, provider, model, toolsets: decision.toolsets, skills, maxTurns, timeoutSeconds },
    forwardYolo: decision.forwardYolo,
    check: check?.command && describeCommand(check.command),
    protect: check?.protect,
    pullRequest: check?.pullRequest && true,
  };
}

function detailsOf(store: Store, id: string, subject: Subject): Details {
  if (subject.kind === "task") return runDetails(subject.run);
  if (subject.kind === "calls") {
    const { request = "Make these calls.", context = [] } = subject.rehearsed ?? {};
    const run = { ...subject.options, request, context, draft: describeActions(store, id), prompt: "" };
    return { ...runDetails(run), comment: subject.comment };
  }
  const { profile } = subject;
  switch (subject.kind) {
    case "command":
      return { ...NO_RUN, profile, action: subject.description, draft: subject.command, endpoint: subject.endpoint };
    case "skill": {
      const { name, path, scores, diff } = subject;
      return { ...NO_RUN, profile, action: scores, draft: diff, skill: { name, profile, path } };
    }
  }
}

export function previewOf(
  store: Store,
  { id, summary }: ApprovalRecord,
  { subject, command, cwd, environment: { env } }: ApprovalContent,
): Preview {
  const { tool, gate, promptFingerprint } = summary;
  const place = { command: findHermes(command, env) ?? command, cwd, hermesHome: hermesHome(env) };
  return compact({ ...detailsOf(store, id, subject), tool, gate, ...labelsOf(summary), promptFingerprint, ...place });
}

/** Its subject never changes, so this stands for exactly what was shown. */
export const digestOf = ({ id, summary }: ApprovalRecord): string => sha256(`${id}\n${summary.promptFingerprint}`);

/** Of an approval, a job or an action. With a language, it is put into a person's words. */
export function askerOf({ origin }: { origin: Origin }, language?: Language): string {
  const asker = origin.askedBy ?? origin.principal;
  return language ? TEXTS[language].asker(asker) : asker;
}

export function approvalView(approval: ApprovalRecord): Approval {
  const { kind, summary } = approval;
  return compact({
    id: approval.id,
    title: approval.origin.title?.text,
    kind: kind === "skill" ? kind : kind !== "task" && summary.tool ? "tool" : "run",
    scope: kind === "calls" || kind === "task" ? kind : undefined,
    digest: digestOf(approval),
    status: approval.status,
    createdAt: iso(approval.createdAt),
    expiresAt: iso(approval.expiresAt),
    ...labelsOf(approval.summary),
    requestedBy: approval.origin.principal,
    askedBy: askerOf(approval),
    pipeline: approval.origin.pipeline,
    channels: approval.channels,
    jobId: approval.jobId,
    decidedBy: approval.decidedBy?.principal,
    replacedBy: approval.replacedBy,
    askedAgainFrom: approval.askedAgainFrom,
  });
}

/** With its actions, its preview and its state on Telegram, while it has them. */
export function fullApprovalView(store: Store, approval: ApprovalRecord): Approval {
  const [content, card] = [store.content.approval(approval.id), store.notifications.cardOf(approval.id)];
  return compact({
    ...approvalView(approval),
    canAskAgain: store.approvals.canAskAgain(approval.id) || undefined,
    actions: approval.kind === "calls" ? actionsOfApproval(store, approval.id) : undefined,
    preview: content && previewOf(store, approval, content),
    telegram: card && compact({ delivered: card.messageId !== undefined, fault: card.fault ?? card.pollFault }),
  });
}
