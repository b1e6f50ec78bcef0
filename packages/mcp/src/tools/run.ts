import { values as is } from "@hermes-action/config";
import { BASE, MODE, optional, RUN_RESULT, TUNE } from "../support/fields.js";
import { pageOf } from "../support/paging.js";
import { runAndWait } from "../support/replies.js";
import { ACTS, defineTool } from "../support/tool.js";

export const run = defineTool({
  name: "hermes_run",
  description:
    "Hand a task to Hermes and wait for the answer. Modes: plan (default) and draft change nothing; request-approval returns a draft and an approvalId; execute acts, but only after the user confirms, and usually comes back as a draft to put to hermes_approve. If status is queued or running, go on with hermes_result.",
  input: {
    ...BASE,
    ...TUNE,
    ...MODE,
    yolo: optional(is.flag, "Skips the draft. The user must still confirm."),
    dryRun: optional(is.flag, "Return the prompt and run nothing."),
  },
  output: RUN_RESULT,
  hints: ACTS,
  async run({ dryRun, ...request }, call) {
    if (!dryRun) return runAndWait(request, call);
    const {
      status,
      effective,
      command,
      prompt,
      promptBytes,
      promptChars,
      delivery,
      adapter,
      adapterReason,
      enforcement,
      withheldToolsets,
      warnings,
    } = await call.client.call("requests.dryRun", request);
    // The prompt can be far more than a page, and would otherwise stand in the command a second time.
    const { text, nextOffset } = pageOf(prompt, 0, 16_000);
    const words = command.map((word) => (word === `--query=${prompt}` ? "--query=<prompt>" : word));
    const way = adapterReason ? { adapter, adapterReason } : {};
    const output = JSON.stringify(
      { command: words, prompt: text, promptBytes, promptChars, delivery, ...way },
      null,
      2,
    );
    const modes = { requestedMode: effective.requestedMode, effectiveMode: effective.mode };
    const notes = nextOffset ? [...warnings, `Only the first ${nextOffset} bytes of the prompt are shown.`] : warnings;
    return {
      data: { status, output, ...modes, enforcement, withheldToolsets, ...way, warnings: notes },
      text: [output, ...notes],
    };
  },
});
