import { visible, visibleLine } from "@hermes-action/base";
import type { Approval, Preview } from "../record/views.js";

/** The margin keeps content from passing for a heading of ours. */
function quoted(title: string, text: string): string {
  const lines = visible(text).split("\n");
  return `${title} (${lines.length === 1 ? "1 line" : `${lines.length} lines`}):\n${lines.map((line) => `| ${line}`).join("\n")}`;
}

function settingsOf(approval: Approval, preview: Preview): string[] {
  const facts: [string, string | undefined | false][] = [
    ["Tools", preview.toolsets?.join(", ") ?? "all of Hermes' defaults, with terminal and files"],
    ["Risks", preview.detectedRisks.join(", ") || "none recognised"],
    ["Yolo", preview.forwardYolo && "ON: Hermes will not ask about dangerous commands"],
    ["Preset", preview.presetName],
    ["Profile", preview.profile ? `${preview.profile}, of ${preview.hermesHome}` : preview.hermesHome],
    ["Model", [preview.provider, preview.model].filter(Boolean).join(" ")],
    ["Skills", preview.skills.join(", ")],
    ["Runs", `${preview.command} in ${preview.cwd}`],
    ["Limits", `${preview.maxTurns} turns, ${preview.timeoutSeconds} s`],
    ...preview.contextFiles.map(({ path, bytes, sha256, text }): [string, string] => [
      "Context",
      `${path} (${text === undefined ? "" : "not a file: text from the caller, "}${bytes} bytes, sha256 ${sha256.slice(0, 16)})`,
    ]),
    ["Asked by", approval.requestedBy],
    ["Expires", approval.expiresAt],
  ];
  return facts.flatMap(([name, value]) => (value ? [`${`${name}:`.padEnd(10)}${visibleLine(value)}`] : []));
}

/** The whole action for a person to judge, with nothing in it able to hide or to move the cursor. */
export function describeAction(approval: Approval, preview: Preview): string {
  const sections = [
    quoted("Request", preview.action),
    preview.draft === undefined
      ? "There is no draft: Hermes will work from the request alone."
      : quoted("Draft, to be carried out exactly", preview.draft),
    ...preview.contextFiles.flatMap(({ path, text }) =>
      text === undefined ? [] : quoted(`Text from the caller, named "${visibleLine(path)}"`, text),
    ),
    settingsOf(approval, preview).join("\n"),
  ];
  return sections.join("\n\n");
}
