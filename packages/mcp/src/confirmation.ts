import { isRecord, visibleLine } from "@hermes-action/base";
import { describeAction, type FormAnswer, type PendingApproval } from "@hermes-action/core/internal";

export const FORM_OPEN_MS = 5 * 60 * 1000;
const SUMMARY_COLUMNS = 70;

export interface Form {
  message: string;
  requestedSchema: {
    type: "object";
    properties: { confirm: { type: "boolean"; title: string; description: string; default: false } };
    required: ["confirm"];
  };
}

/** Cuts by screen width, taking anything beyond Latin for two columns. */
function shorten(text: string): string {
  const line = visibleLine(
    text
      .slice(0, 1000)
      .trim()
      .replace(/[ \t\n]+/g, " "),
  );
  let columns = 0;
  const characters = [...line];
  const end = characters.findIndex((character) => {
    columns += character > "\u10ff" ? 2 : 1;
    return columns > SUMMARY_COLUMNS;
  });
  return end < 0 ? line : `${characters.slice(0, end).join("")}…`;
}

/** Clients clip the message, some without a sign, so its first line must be enough to find the rest. */
export function formFor(approval: PendingApproval): Form {
  const { preview } = approval;
  const action = describeAction(approval, preview);
  const lines = action.split("\n").length;
  const what = preview.draft === undefined ? "Hermes will EXECUTE" : "Hermes will EXECUTE its draft for";
  const headline = `${what} "${shorten(preview.action)}". Read all ${lines} lines (${action.length} characters): hermes-action approvals show ${approval.id.slice(0, 8)}`;
  const tools = preview.toolsets?.join(", ") ?? "all defaults";
  return {
    message: `${headline}\n\n${action}`,
    // With no default, Codex preselects True; with no field at all, it can accept by itself.
    requestedSchema: {
      type: "object",
      properties: {
        confirm: {
          type: "boolean",
          title: "Let Hermes do this, once",
          description: `Risks: ${preview.detectedRisks.join(", ") || "none recognised"}. Tools: ${tools}.`,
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
