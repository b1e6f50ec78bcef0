import { isRecord, type Preview, shortId, visibleLine } from "@hermes-action/base";

export type FormAnswer = "confirmed" | "unconfirmed" | "declined" | "dismissed" | "unanswered" | "unsupported";

export const FORM_OPEN_MS = 5 * 60 * 1000;

// What Claude Code shows of a line, in terminals of 80 and 120 columns. It cuts lines instead of wrapping them.
const NARROW = 74;
const WIDE = 114;

export interface Form {
  message: string;
  requestedSchema: {
    type: "object";
    properties: { confirm: { type: "boolean"; title: string; description: string; default: false } };
    required: ["confirm"];
  };
}

/** Blank space is squeezed before anything is cut, so that padding cannot pass for the end of the text. */
function oneLine(text: string): string {
  const squeezed = text.trim().replace(/[ \t\n]+/g, (space) => (space.includes("\n") ? " ↵ " : " "));
  return visibleLine(squeezed.slice(0, 1000));
}

/** The start of a line that fits, taking anything beyond Latin for two columns. */
function startOf(line: string, columns: number): string {
  let start = "";
  let used = 0;
  for (const character of line) {
    used += character > "\u10ff" ? 2 : 1;
    if (used > columns) break;
    start += character;
  }
  return start;
}

function shorten(line: string, columns: number): string {
  return startOf(line, columns) === line ? line : `${startOf(line, columns - 1).trimEnd()}…`;
}

/** A count of lines would make a text with very long ones look short. */
function lengthOf(text: string): string {
  const lines = text.split("\n").length;
  return text.length > lines * NARROW ? `${text.length} chars` : `${lines} lines`;
}

/** The request gives way, so that the command is never cut. */
function headline(request: string, action: string, id: string): string {
  const before = 'Run "';
  const after = `" (${lengthOf(action)}): hermes-action approvals show ${shortId(id)}`;
  return before + shorten(request, NARROW - before.length - after.length) + after;
}

/** Two lines: the request and the draft, or else as much of the request as they hold. */
function excerpt(request: string, draft: string | undefined): string[] {
  const line = `Request: ${request}`;
  if (draft !== undefined) return [shorten(line, WIDE), shorten(`Draft: ${oneLine(draft)}`, WIDE)];
  const fitting = startOf(line, NARROW);
  if (fitting === line) return [line, "No draft: Hermes decides the details."];
  const first = fitting.replace(/ [!-~]{0,30}$/, "");
  return [first, shorten(`… ${line.slice(first.length).trimStart()}`, WIDE)];
}

function powersOf({ forwardYolo, detectedRisks, toolsets }: Preview): string {
  const risks = detectedRisks.join(", ") || "none recognised";
  const tools = toolsets?.join(", ") ?? "all defaults";
  return visibleLine(`${forwardYolo ? "YOLO is on. " : ""}Risks: ${risks}. Tools: ${tools}.`);
}

/**
 * Claude Code shows three lines of the message, and the field. Codex shows as much of the message as fits, with no
 * sign of more, and may push the field's description off the screen; so the fourth line repeats it.
 */
export function formFor(id: string, preview: Preview, action: string): Form {
  const request = oneLine(preview.action);
  const powers = powersOf(preview);
  return {
    message: [headline(request, action, id), ...excerpt(request, preview.draft), powers, "", action].join("\n"),
    // With no default, Codex preselects True; with no field at all, it can accept by itself.
    requestedSchema: {
      type: "object",
      properties: {
        confirm: {
          type: "boolean",
          // Claude Code indents the description by the title's width.
          title: "Execute",
          description: powers,
          default: false,
        },
      },
      required: ["confirm"],
    },
  };
}

export function answerOf({ action, content }: Record<string, unknown>): FormAnswer {
  if (action === "accept") return isRecord(content) && content.confirm === true ? "confirmed" : "unconfirmed";
  return action === "decline" ? "declined" : "dismissed";
}
