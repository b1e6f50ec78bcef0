// An approval as text for a person to judge, with nothing in it able to hide or to move the cursor.
import { type Preview, shortId, visible, visibleLine } from "@hermes-action/base";
import type { ApprovalContent, ApprovalRecord, Store, Subject } from "@hermes-action/jobs";
import { openedToolsets } from "../calls/local.js";
import { askerOf, previewOf } from "./approvals.js";
import { iso } from "./times.js";

type Fact = [name: string, value: string | undefined | false];

/** The margin keeps content from passing for a heading of ours. */
function quoted(title: string, text: string): string {
  const lines = visible(text).split("\n");
  return `${title} (${lines.length === 1 ? "1 line" : `${lines.length} lines`}):\n${lines.map((line) => `| ${line}`).join("\n")}`;
}

/** The first line of a task. */
function openEnded({ run, injectedRuntime }: Extract<Subject, { kind: "task" }>): string {
  if (injectedRuntime)
    return `OPEN-ENDED TASK for the runtime "${visibleLine(injectedRuntime)}". Nothing that it does is checked.`;
  const free = [
    ...openedToolsets(run),
    ...(run.settings.rules?.gates ?? []).flatMap(({ action, name }) =>
      action === "job-only" ? `the gate "${name}"` : [],
    ),
  ];
  return `OPEN-ENDED TASK. A yes lets Hermes use, unasked: ${visibleLine(free.join(", ")) || "no tool that acts"}.\nEvery other action still needs its own yes.`;
}

function describeSubject(subject: Subject, preview: Preview): string {
  switch (subject.kind) {
    case "skill":
      return `A change to the skill ${visibleLine(subject.name)} of ${subject.profile}.\n${visible(subject.scores)}\n\n${quoted("Diff", subject.diff)}`;
    case "command":
      return `Hermes wants to run a command that it finds dangerous (${visibleLine(subject.description)}).\n\n${quoted("Command", subject.command)}`;
    case "calls": {
      const request = subject.rehearsed ? [quoted("Request", subject.rehearsed.request)] : [];
      const comment = subject.comment ? [quoted("Hermes' comment, which binds nothing", subject.comment)] : [];
      return [preview.draft, ...request, ...comment].join("\n\n");
    }
    case "task": {
      const { request, draft, context } = subject.run;
      const exact =
        draft === undefined
          ? "There is no draft: Hermes will work from the request alone."
          : quoted("What Hermes is told to do", draft);
      const sent = context.flatMap(({ kind, name, text }) =>
        kind === "text" ? quoted(`Text from the caller, named "${visibleLine(name)}"`, text) : [],
      );
      return [openEnded(subject), quoted("Request", request), exact, ...sent].join("\n\n");
    }
  }
}

function factsOf(subject: Subject, preview: Preview): Fact[] {
  const risks: Fact = ["Risks", preview.detectedRisks.join(", ") || "none recognised"];
  if (subject.kind === "skill") return [["File", subject.path], risks];
  const { endpoint, timeoutSeconds } = preview;
  const profile: Fact = ["Profile", [preview.profile, !endpoint && preview.hermesHome].filter(Boolean).join(", of ")];
  const checks: Fact[] = [
    ["Check", preview.check],
    ["Protects", preview.protect?.join(", ")],
  ];
  if (subject.kind === "calls") return [profile, ...checks];
  if (subject.kind === "command") return [risks, profile, ["Runs", `on ${endpoint}, in that server's own directory`]];
  return [
    ["Tools", preview.toolsets?.join(", ") ?? "all of Hermes' defaults, with terminal and files"],
    risks,
    ["Yolo", preview.forwardYolo && "ON: Hermes will not ask about dangerous commands"],
    ["Preset", preview.presetName],
    profile,
    ["Model", [preview.provider, preview.model].filter(Boolean).join(" ")],
    ["Skills", preview.skills.join(", ")],
    ["Runs", `${preview.command} in ${preview.cwd}`],
    ...checks,
    ["Limits", `${preview.maxTurns} turns, ${timeoutSeconds} s`],
    ...preview.contextFiles.map(
      ({ path, bytes, sha256, text }): Fact => [
        "Context",
        `${path} (${text === undefined ? "" : "not a file: text from the caller, "}${bytes} bytes, sha256 ${sha256.slice(0, 16)})`,
      ],
    ),
  ];
}

/** What would be done, and under which settings. */
export function describeApproval(
  store: Store,
  approval: ApprovalRecord,
  content: ApprovalContent,
): { subject: string; settings: string } {
  const { pipeline } = approval.origin;
  const preview = previewOf(store, approval, content);
  const facts: Fact[] = [
    ["Asked by", askerOf(approval)],
    ["Pipeline", pipeline && `${pipeline.name}, step ${pipeline.step} (run ${shortId(pipeline.runId)})`],
    ...factsOf(content.subject, preview),
    ["Expires", iso(approval.expiresAt)],
  ];
  const lines = facts.flatMap(([name, value]) => (value ? `${`${name}:`.padEnd(10)}${visibleLine(value)}` : []));
  return { subject: describeSubject(content.subject, preview), settings: lines.join("\n") };
}
