// An approval as text for a person to judge, with nothing in it able to hide or to move the cursor.
import { type Preview, shortId, visible, visibleLine } from "@hermes-action/base";
import type { ApprovalContent, ApprovalRecord, Subject } from "@hermes-action/jobs";
import { previewOf } from "./approvals.js";
import { iso } from "./jobs.js";

type Fact = [name: string, value: string | undefined | false];

/** The margin keeps content from passing for a heading of ours. */
function quoted(title: string, text: string): string {
  const lines = visible(text).split("\n");
  return `${title} (${lines.length === 1 ? "1 line" : `${lines.length} lines`}):\n${lines.map((line) => `| ${line}`).join("\n")}`;
}

function describeSubject(subject: Subject): string {
  switch (subject.kind) {
    case "skill":
      return `A change to the skill ${visibleLine(subject.name)} of ${subject.profile}.\n${visible(subject.scores)}\n\n${quoted("Diff", subject.diff)}`;
    case "command":
      return `Hermes wants to run a command that it finds dangerous (${visibleLine(subject.description)}).\n\n${quoted("Command", subject.command)}`;
    case "call":
      return `Hermes wants to call ${visibleLine(subject.tool)} (gate "${visibleLine(subject.gate)}").\n\n${quoted("Arguments", subject.arguments)}`;
    case "task": {
      const { request, draft, context } = subject.run;
      const exact =
        draft === undefined
          ? "There is no draft: Hermes will work from the request alone."
          : quoted("Draft, to be carried out exactly", draft);
      const sent = context.flatMap(({ kind, name, text }) =>
        kind === "text" ? quoted(`Text from the caller, named "${visibleLine(name)}"`, text) : [],
      );
      return [quoted("Request", request), exact, ...sent].join("\n\n");
    }
  }
}

function factsOf(subject: Subject, preview: Preview): Fact[] {
  const risks: Fact = ["Risks", preview.detectedRisks.join(", ") || "none recognised"];
  if (subject.kind === "skill") return [["File", subject.path], risks];
  const { endpoint, timeoutSeconds } = preview;
  const startsRun = subject.kind === "task" || (subject.kind === "call" && subject.followUp !== undefined);
  const defaults = endpoint ? "all that the API server has" : "all of Hermes' defaults, with terminal and files";
  return [
    ["Tools", startsRun && (preview.toolsets?.join(", ") ?? defaults)],
    risks,
    ["Yolo", preview.forwardYolo && "ON: Hermes will not ask about dangerous commands"],
    ["Preset", subject.kind === "task" && preview.presetName],
    ["Profile", [preview.profile, !endpoint && preview.hermesHome].filter(Boolean).join(", of ")],
    ["Model", [preview.provider, preview.model].filter(Boolean).join(" ")],
    ["Skills", preview.skills.join(", ")],
    ["Runs", endpoint ? `on ${endpoint}, in that server's own directory` : `${preview.command} in ${preview.cwd}`],
    ["Check", preview.check],
    ["Protects", preview.protect?.join(", ")],
    ["Limits", startsRun && `${endpoint ? "the server's" : preview.maxTurns} turns, ${timeoutSeconds} s`],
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
  approval: ApprovalRecord,
  content: ApprovalContent,
): { subject: string; settings: string } {
  const { principal, pipeline } = approval.origin;
  const facts: Fact[] = [
    ["Asked by", principal],
    ["Pipeline", pipeline && `${pipeline.name}, step ${pipeline.step} (run ${shortId(pipeline.runId)})`],
    ...factsOf(content.subject, previewOf(approval, content)),
    ["Expires", iso(approval.expiresAt)],
  ];
  const lines = facts.flatMap(([name, value]) => (value ? `${`${name}:`.padEnd(10)}${visibleLine(value)}` : []));
  return { subject: describeSubject(content.subject), settings: lines.join("\n") };
}
