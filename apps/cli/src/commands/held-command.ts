import { type RunEvent, toBridgeError } from "@hermes-action/base";
import { describeAction, type FrontendBridge } from "@hermes-action/core/internal";
import type { Arguments } from "../arguments/parse.js";
import { askForYes, hasPerson } from "../terminal/confirm.js";
import { printError, printNotice } from "../terminal/output.js";
import { nextCommand } from "./render-run.js";

type OnEvent = (event: RunEvent) => void;

async function ask(bridge: FrontendBridge, id: string, args: Arguments, moot: AbortSignal): Promise<void> {
  const { status, channels } = await bridge.approvals.get(id);
  if (status !== "awaiting_approval") return;
  if (!hasPerson() || !channels.includes("local")) {
    const where = channels.includes("local") ? `with: ${nextCommand(`approvals approve ${id}`, args)}` : "on Telegram.";
    return printNotice(`Hermes waits to run a dangerous command. A person can approve it ${where}`);
  }
  const approval = await bridge.review(id, { canAsk: true });
  printNotice(`\nApproval ${id}\n\n${describeAction(approval, approval.preview)}\n`);
  const yes = await askForYes("Hermes will run this, once. Any other answer denies it.", moot);
  if (moot.aborted) printNotice("\nHermes no longer waits for this answer.");
  else await (yes ? bridge.approvals.approve(id) : bridge.approvals.reject(id));
}

/** While `watch` follows a run, puts Hermes' questions about dangerous commands to the person who is watching. */
export async function askingAboutCommands<T>(
  bridge: FrontendBridge,
  args: Arguments,
  onEvent: OnEvent | undefined,
  watch: (onEvent: OnEvent) => Promise<T>,
): Promise<T> {
  let open: AbortController | undefined;
  let asked = Promise.resolve();
  try {
    return await watch((event) => {
      onEvent?.(event);
      open?.abort();
      if (event.type !== "approval") return;
      open = new AbortController();
      const { signal } = open;
      asked = asked
        .then(() => ask(bridge, event.approvalId, args, signal))
        .catch((error: unknown) => printError(toBridgeError(error)));
    });
  } finally {
    open?.abort();
    await asked;
  }
}
