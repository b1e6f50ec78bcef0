import { waitForJob } from "@hermes-action/core/internal";
import * as v from "valibot";
import { amount, JOB, JOB_ID, optional, wholeAmount } from "../support/fields.js";
import { PAGE_BYTES, partAt } from "../support/paging.js";
import { pagedResult } from "../support/replies.js";
import { defineTool, READS } from "../support/tool.js";

export const result = defineTool({
  name: "hermes_result",
  description: `A job's answer, in output.stdout. Set waitSeconds to wait for it, and call again while status is queued or running. Long answers come in pages of ${PAGE_BYTES} bytes: repeat with offset set to nextOffset.`,
  input: {
    ...JOB_ID,
    waitSeconds: optional(amount, "Default 0. The server caps it."),
    offset: v.optional(wholeAmount),
  },
  output: {
    ...JOB,
    output: v.looseObject({ stdout: v.string(), stderr: v.string(), truncated: v.boolean() }),
    nextOffset: v.number(),
  },
  hints: READS,
  async run({ jobId, waitSeconds = 0, offset = 0 }, call) {
    const timeoutSeconds = Math.min(waitSeconds, call.secondsLeft());
    const job = await waitForJob(call.client, { id: jobId, part: partAt(offset), timeoutSeconds }, call);
    const data = await pagedResult(job, offset, call);
    return { data, failed: data.error !== undefined };
  },
});
