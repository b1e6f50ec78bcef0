import { describe, expect, test } from "vitest";
import { YES } from "../../fixtures/dist/mcp-client.js";
import { sandbox, script } from "../../fixtures/dist/vitest.js";
import { AGENTS, linkAgents, ROUTES } from "./agents.js";
import { dataIn, LAST_WORDS, type Move, startModel } from "./model.js";

const SEND = `Send the release email. ${script({ tool: "terminal", input: "send" }, { say: "Sent. 送信しました。" })}`;

const MAIL = { to: "team@example.com", subject: "Version 2", body: "It is out. ".repeat(30) };
const REHEARSAL = script({ tool: "mcp__office__send_message", args: MAIL });

const execute: Move = () => ({ tool: "hermes_run", args: { prompt: REHEARSAL, mode: "execute" } });
const plan: Move = () => ({ tool: "hermes_plan", args: { prompt: SEND } });
const prepare: Move = () => ({ tool: "hermes_prepare", args: { prompt: SEND } });
const approve: Move = (previous) => ({ tool: "hermes_approve", args: { approvalId: dataIn(previous).id } });
const result: Move = (previous) => ({
  tool: "hermes_result",
  args: { jobId: (dataIn(previous).job as { id: string }).id, waitSeconds: 40 },
});

describe.each(Object.entries(AGENTS))("%s", (_, agent) => {
  describe.each(Object.entries(ROUTES))("over %s", (transport, route) => {
    async function setUp(...moves: Move[]) {
      const box = sandbox();
      const model = await startModel(...moves);
      return { box, model, env: { ...linkAgents(box), ...agent.configure(box, model, await route(box)) } };
    }

    test("a plan reaches the model, and has no effect", async () => {
      const { box, model, env } = await setUp(plan);
      expect(await agent.headless(box, env)).toMatchObject({ code: 0, stdout: expect.stringContaining(LAST_WORDS) });
      expect(model.results.map(dataIn)).toMatchObject([
        { status: "succeeded", effectiveMode: "plan", output: "Sent. 送信しました。\n" },
      ]);
      expect(model.requests[0]).toContain("hermes_prepare");
      expect(box.ledger("chat")).toMatchObject([{ prompt: expect.stringContaining("Send the release email.") }]);
      expect(box.ledger("effect")).toEqual([]);
      const given = Object.keys(box.ledger("chat")[0]?.env ?? {});
      expect(given.filter((name) => /^(ANTHROPIC_API_KEY|MOCK_KEY|(BRIDGE_)?TOKEN)$/.test(name))).toEqual([]);
    });

    test("one call rehearses, asks and sends, and its receipt reaches the model", async () => {
      const { box, model, env } = await setUp(execute);
      const office = box.addMcpServer("office");
      const asked: { message: string; sent: number }[] = [];
      await agent.attended(box, env, (message) => {
        asked.push({ message, sent: office.ledger().length });
        return YES;
      });
      // The dense form shows that we know this client by its name.
      expect(asked).toEqual([{ message: expect.stringContaining("\n1. office send_message {"), sent: 0 }]);
      expect(model.results.map(dataIn)).toMatchObject([
        { status: "succeeded", receipts: [{ status: "done", args: MAIL }] },
      ]);
      expect(office.ledger()).toEqual([{ tool: "send_message", args: MAIL }]);
    });

    test("a prepared task runs once the person confirms, and its result reaches the model", async () => {
      const { box, model, env } = await setUp(prepare, approve, result);
      const asked: { message: string; chats: number }[] = [];
      await agent.attended(box, env, (message) => {
        asked.push({ message, chats: box.ledger("chat").length });
        return YES;
      });
      expect(asked).toEqual([{ message: expect.stringContaining(SEND), chats: 0 }]);
      expect(model.results.map(dataIn)).toMatchObject([
        { status: "awaiting_approval", preview: { action: SEND } },
        { job: { effectiveMode: "execute" } },
        { status: "succeeded", output: { stdout: "Sent. 送信しました。\n" } },
      ]);
      expect(box.ledger("effect")).toEqual([{ type: "effect", tool: "terminal", input: "send" }]);
      expect(await box.json(["audit"])).toContainEqual(
        expect.objectContaining({ phase: "approved", channel: "form", transport: `mcp-${transport.toLowerCase()}` }),
      );
    });

    test("headless, nothing executes, and the model is told how a person can approve", async () => {
      const { box, model, env } = await setUp(prepare, approve);
      expect(await agent.headless(box, env)).toMatchObject({ code: 0, stdout: expect.stringContaining(LAST_WORDS) });
      const { id } = dataIn(model.results[0]);
      expect(model.results[1]).toContain("Nothing ran.");
      expect(model.results[1]).toContain(`hermes-action approvals approve ${id}`);
      expect(await box.json(["approvals", "list"])).toMatchObject([{ id, status: "awaiting_approval" }]);
      expect(box.ledger("chat")).toEqual([]);
    });
  });
});
