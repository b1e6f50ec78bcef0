import { type RunEvent, toBridgeError } from "@hermes-action/base";
import type { Client } from "@hermes-action/core/internal";
import type { Arguments } from "../arguments/parse.js";
import { askForYes, hasPerson } from "../terminal/confirm.js";
import { printError, printNotice } from "../terminal/output.js";
import { nextCommand } from "./render-run.js";

type OnEvent = (event: RunEvent) => void;

async function ask(client: Client, id: string, args: Arguments, withdrawn: AbortSignal): Promise<void> {
  const { status, channels, scope, digest } = await client.call("approvals.get", { id });
  if (status !== "awaiting_approval") return;
  if (!hasPerson() || !channels.includes(client.channel)) {
    const where = channels.includes(client.channel)
      ? `with: ${nextCommand(`approvals approve ${id}`, args)}`
      : `through: ${channels.filter((name) => name !== "form").join(", ")}.`;
    const what = scope === "calls" ? "make a call that needs a yes" : "run a dangerous command";
    return printNotice(`Hermes waits to ${what}. A person can approve it ${where}`);
  }
  await client.call("approvals.review", { id });
  const { text } = await client.call("approvals.describe", { id });
  printNotice(`\nApproval ${id}\n\n${text ?? ""}\n`);
  const yes = await askForYes("Hermes will run this, once. Any other answer denies it.", withdrawn);
  if (withdrawn.aborted) printNotice("\nHermes no longer waits for this answer.");
  else if (yes) await client.call("approvals.approve", { id, digest });
  else await client.call("approvals.reject", { id });
}

/** While `watch` follows a run, puts each held call and dangerous command to the person who is watching. */
export async function askingAboutCommands<T>(
  client: Client,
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
        .then(() => ask(client, event.approvalId, args, signal))
        .catch((error: unknown) => printError(toBridgeError(error)));
    });
  } finally {
    open?.abort();
    await asked;
  }
}
