import { type Approval, compact, describeCommand, type Preview, type RunSpec, sha256 } from "@hermes-action/base";
import type { ApprovalContent, ApprovalRecord, Store, Subject } from "@hermes-action/jobs";
import { findHermes, hermesHome } from "@hermes-action/runtime";
import { iso, labelsOf } from "./jobs.js";

const PUBLIC_KINDS = { task: "run", call: "tool", command: "tool", skill: "skill" } as const;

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
      ...(kind === "text" && { text }),
    })),
    endpoint: routing?.endpoint?.url,
    ...{ profile, provider, model, toolsets: decision.toolsets, skills, maxTurns, timeoutSeconds },
    forwardYolo: decision.forwardYolo,
    check: check?.command && describeCommand(check.command),
    protect: check?.protect,
  };
}

export const callRequest = (tool: string): string =>
  `Call the tool ${tool} once, with exactly the arguments in the draft, and no other tool.`;

function detailsOf(subject: Subject): Details {
  if (subject.kind === "task") return runDetails(subject.run);
  const { profile } = subject;
  switch (subject.kind) {
    case "call":
      if (subject.followUp) return runDetails(subject.followUp);
      return { ...NO_RUN, profile, action: callRequest(subject.tool), draft: subject.arguments };
    case "command":
      return { ...NO_RUN, profile, action: subject.description, draft: subject.command, endpoint: subject.endpoint };
    case "skill": {
      const { name, path, scores, diff } = subject;
      return { ...NO_RUN, profile, action: scores, draft: diff, skill: { name, profile, path } };
    }
  }
}

export function previewOf(
  { summary }: ApprovalRecord,
  { subject, command, cwd, environment: { env } }: ApprovalContent,
): Preview {
  const { tool, gate, promptFingerprint } = summary;
  const place = { command: findHermes(command, env) ?? command, cwd, hermesHome: hermesHome(env) };
  return compact({ ...detailsOf(subject), tool, gate, ...labelsOf(summary), promptFingerprint, ...place });
}

export function approvalView(approval: ApprovalRecord): Approval {
  return compact({
    id: approval.id,
    kind: PUBLIC_KINDS[approval.kind],
    status: approval.status,
    createdAt: iso(approval.createdAt),
    expiresAt: iso(approval.expiresAt),
    ...labelsOf(approval.summary),
    requestedBy: approval.origin.principal,
    pipeline: approval.origin.pipeline,
    channels: approval.channels,
    jobId: approval.jobId,
    decidedBy: approval.decidedBy?.principal,
  });
}

/** With its preview and its state on Telegram, while it has them. */
export function fullApprovalView(store: Store, approval: ApprovalRecord): Approval {
  const [content, card] = [store.content.approval(approval.id), store.notifications.cardOf(approval.id)];
  return compact({
    ...approvalView(approval),
    preview: content && previewOf(approval, content),
    telegram: card && compact({ delivered: card.messageId !== undefined, fault: card.fault ?? card.pollFault }),
  });
}
