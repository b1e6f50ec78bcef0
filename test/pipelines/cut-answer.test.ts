import { expect, onTestFinished, test } from "vitest";
import { sandbox } from "../../fixtures/dist/vitest.js";
import { Client } from "../../packages/core/dist/internal.js";
import { Store } from "../../packages/jobs/dist/index.js";
import { actor } from "../../packages/jobs/test/specs.js";
import { callTool } from "../../packages/mcp/dist/call-tool.js";
import { runReply } from "../../packages/mcp/dist/support/replies.js";
import { outcomeText } from "../../packages/notify/dist/outcome-text.js";
import { replyFor } from "../../packages/operations/dist/inbox/progress.js";
import { resultMessage } from "../../packages/pipelines/dist/result-message.js";
import { addEndedRun } from "./ended-run.js";
import { operator } from "./set-up.js";

function setUp(truncated) {
  const box = sandbox("none");
  const store = new Store(box.state);
  onTestFinished(() => store.close());
  return { box, store, ...addEndedRun(store, truncated) };
}

test.each([true, false])("every place that delivers an answer says whether it was cut: %s", async (truncated) => {
  const { box, store, runId, jobId } = setUp(truncated);
  const client = operator(box);
  const inbox = new Client({ role: "automation", via: "inbox" }, { cwd: box.project, env: box.env });
  onTestFinished(() => inbox.close());
  const note = async (kind, id) => (await replyFor(inbox, { kind, id })).paragraphs.join("\n");
  const connect = (role) =>
    new Client({ id: actor.principal, role, via: "mcp-stdio" }, { cwd: box.project, env: box.env });
  const port = { connect, signal: new AbortController().signal, wasCancelled: () => false, reportProgress() {} };
  const tool = async (name, args) => (await callTool(name, args, port)).data;
  const headline = (language) => resultMessage(store, runId, { language }).headline;
  const said = {
    phone: outcomeText(store, store.jobs.find(jobId), { language: "ja" }).includes("末尾が失われています"),
    delivery: /step a was too long/.test(headline("en")),
    deliveryInJapanese: /長すぎた/.test(headline("ja")),
    inboxJob: /start\nThe answer was too long/.test(await note("job", jobId)),
    inboxRun: /start\nThe answer was too long/.test(await note("run", runId)),
    mcpResult: (await tool("hermes_result", { jobId })).output.truncated,
    mcpPipeline: (await tool("hermes_pipeline", { runId })).answers[0].truncated ?? false,
    mcpRun: /truncated/.test(
      (await runReply({ job: await client.call("jobs.get", { id: jobId }), receipts: [] }, { client })).text[1] ?? "",
    ),
    wait: /truncated/.test((await client.call("requests.wait", { id: jobId })).warnings.join()),
  };
  expect(said).toEqual(Object.fromEntries(Object.keys(said).map((place) => [place, truncated])));
});

test("so does the command line, beside the answer", async () => {
  const { box, runId, jobId } = setUp(true);
  for (const command of [`pipeline show ${runId}`, `jobs result ${jobId}`, `jobs logs ${jobId}`]) {
    const { stdout, stderr } = await box.run(command.split(" "));
    expect(stdout + stderr, command).toMatch(/truncated/);
  }
});
