import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, sandbox, script } from "../../fixtures/dist/vitest.js";
import { bridgeOn, workstationOf } from "./set-up.js";

test("a job that calls its own host over HTTP does not wait for its own slot, and is no person there", async () => {
  const host = sandbox();
  host.userConfig("jobs: {max_concurrent: 1}");
  const { desk, url, token } = await workstationOf(host);
  // The first says where it comes from, and the second and an MCP session are found by their connections.
  const ours = `HERMES_ACTION_TOKEN=${token} node ${CLI} run --url ${url} --json --mode=execute --yolo first > first.json`;
  host.write(
    "plain.mjs",
    `import { readFileSync, writeFileSync } from "node:fs";
    const post = (name, input) => fetch("${url}/v1/" + name, { method: "POST", body: JSON.stringify(input),
      headers: { "Content-Type": "application/json", Authorization: "Bearer ${token}" } });
    await post("requests.run", { prompt: "second" });
    const mcp = (message, session) => fetch("${url}/mcp", { method: "POST", body: JSON.stringify({ jsonrpc: "2.0", ...message }),
      headers: { "Content-Type": "application/json", Accept: "application/json, text/event-stream",
        Authorization: "Bearer ${token}", ...(session && { "Mcp-Session-Id": session }) } });
    const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
    const session = (await mcp({ id: 1, method: "initialize", params })).headers.get("mcp-session-id");
    const plan = { name: "hermes_plan", arguments: { prompt: "third" } };
    const events = await (await mcp({ id: 2, method: "tools/call", params: plan }, session)).text();
    writeFileSync("third.json", /^data: (.+)/m.exec(events)[1]);
    const id = JSON.parse(readFileSync("first.json")).approvalId;
    writeFileSync("yes.json", await (await post("approvals.approve", { id })).text());`,
  );
  const steps = script({ shell: ours }, { shell: "node plain.mjs" });
  expect(await host.json(["run", "--mode=execute", "--yolo", "--timeout=40", steps])).toMatchObject({ ok: true });
  expect((await host.json(["jobs", "list"])).map(({ status }) => status)).toEqual([
    "succeeded",
    "succeeded",
    "awaiting_approval",
    "succeeded",
  ]);
  const read = (name) => JSON.parse(readFileSync(join(host.project, name), "utf8"));
  expect(read("third.json").result.structuredContent.status).toBe("succeeded");
  expect(read("yes.json").error.code).toBe("nested_call");

  // A daemon's shell has nothing of ours, only what Hermes gives it.
  desk.env.HERMES_SESSION_ID = "any";
  const { approvals } = await bridgeOn(desk);
  await expect(approvals.approve(read("first.json").approvalId)).rejects.toMatchObject({ code: "nested_call" });
});
