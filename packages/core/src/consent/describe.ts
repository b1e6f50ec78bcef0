import { shortId, visible, visibleLine } from "@hermes-action/base";
import type { Approval, Preview } from "../record/views.js";

/** The margin keeps content from passing for a heading of ours. */
function quoted(title: string, text: string): string {
  const lines = visible(text).split("\n");
  return `${title} (${lines.length === 1 ? "1 line" : `${lines.length} lines`}):\n${lines.map((line) => `| ${line}`).join("\n")}`;
}

type Fact = [name: string, value: string | undefined | false];

function listed(facts: readonly Fact[]): string {
  return facts.flatMap(([name, value]) => (value ? [`${`${name}:`.padEnd(10)}${visibleLine(value)}`] : [])).join("\n");
}

export function describeSettings(approval: Approval, preview: Preview): string {
  if (preview.skill) {
    return listed([
      ["Asked by", approval.requestedBy],
      ["File", preview.skill.path],
      ["Risks", preview.detectedRisks.join(", ") || "none recognised"],
      ["Expires", approval.expiresAt],
    ]);
  }
  const { endpoint, timeoutSeconds } = preview;
  const defaults = endpoint ? "all that the API server has" : "all of Hermes' defaults, with terminal and files";
  const isCommand = endpoint !== undefined && preview.tool !== undefined;
  const { pipeline } = approval;
  const facts: Fact[] = [
    ["Asked by", approval.requestedBy],
    ["Pipeline", pipeline && `${pipeline.name}, step ${pipeline.step} (run ${shortId(pipeline.runId)})`],
    ["Tools", !isCommand && (preview.toolsets?.join(", ") ?? defaults)],
    ["Risks", preview.detectedRisks.join(", ") || "none recognised"],
    ["Yolo", preview.forwardYolo && "ON: Hermes will not ask about dangerous commands"],
    ["Preset", !preview.tool && preview.presetName],
    ["Profile", [preview.profile, !endpoint && preview.hermesHome].filter(Boolean).join(", of ")],
    ["Model", [preview.provider, preview.model].filter(Boolean).join(" ")],
    ["Skills", preview.skills.join(", ")],
    ["Runs", endpoint ? `on ${endpoint}, in that server's own directory` : `${preview.command} in ${preview.cwd}`],
    ["Check", preview.check],
    ["Protects", preview.protect?.join(", ")],
    ["Limits", !isCommand && `${endpoint ? "the server's" : preview.maxTurns} turns, ${timeoutSeconds} s`],
    ...preview.contextFiles.map(({ path, bytes, sha256, text }): [string, string] => [
      "Context",
      `${path} (${text === undefined ? "" : "not a file: text from the caller, "}${bytes} bytes, sha256 ${sha256.slice(0, 16)})`,
    ]),
    ["Expires", approval.expiresAt],
  ];
  return listed(facts);
}

export function describeContent({ tool, gate, action, draft, contextFiles, endpoint, skill }: Preview): string {
  if (skill)
    return `A change to the skill ${visibleLine(skill.name)} of ${skill.profile}.\n${visible(action)}\n\n${quoted("Diff", draft ?? "")}`;
  if (tool && endpoint)
    return `Hermes wants to run a command that it finds dangerous (${visibleLine(action)}).\n\n${quoted("Command", draft ?? "")}`;
  if (tool)
    return `Hermes wants to call ${visibleLine(tool)} (gate "${visibleLine(gate ?? "")}").\n\n${quoted("Arguments", draft ?? "")}`;
  const exact =
    draft === undefined
      ? "There is no draft: Hermes will work from the request alone."
      : quoted("Draft, to be carried out exactly", draft);
  const sent = contextFiles.flatMap(({ path, text }) =>
    text === undefined ? [] : quoted(`Text from the caller, named "${visibleLine(path)}"`, text),
  );
  return [quoted("Request", action), exact, ...sent].join("\n\n");
}

/** The whole action for a person to judge, with nothing in it able to hide or to move the cursor. */
export function describeAction(approval: Approval, preview: Preview): string {
  return `${describeContent(preview)}\n\n${describeSettings(approval, preview)}`;
}
