import { expect, test } from "vitest";
import { script, until } from "../../fixtures/dist/vitest.js";
import { addGateHook, goOn, runToRest, withPipeline, yes } from "./set-up.js";

const CALL = { tool: "terminal", input: "npm install left-pad" };

async function underGates(step, gate_wait, call: object = CALL) {
  const prompt = script(call, { say: "Done." });
  const box = withPipeline([{ name: "code", mode: "execute", approval: "gates", prompt, ...step }], {
    gate_wait,
    gates: [{ name: "shell", tools: ["terminal"], action: "approve" }],
  });
  await addGateHook(box);
  return box;
}

const callIn = (box) => until(async () => (await box.json(["approvals", "list"]))[0]);

test("a command that is approved after Hermes has gone on is made under its step's checks", async () => {
  const box = await underGates({ protect: ["package.json"] }, 0, { shell: "echo install > package.json" });
  const run = await runToRest(box);
  expect([run.status, Object.keys(box.snapshot()).includes("project/package.json")]).toEqual([
    "awaiting_approval",
    false,
  ]);
  await yes(box, run.steps[0].approvalId);
  expect((await goOn(box, run)).steps[0]).toMatchObject({
    status: "failed",
    error: { code: "check_failed", message: expect.stringContaining("changed: package.json.") },
    receipts: [{ status: "done" }],
  });
  expect(box.ledger("chat")).toHaveLength(1);
});

test("a step waits for a command that is no longer held, until the run is cancelled", async () => {
  const box = await underGates({}, 0);
  const run = await runToRest(box);
  expect(run.steps[0]).toMatchObject({ status: "awaiting_approval", approvalId: (await callIn(box)).id });
  expect((await box.json(["pipeline", "cancel", run.id])).status).toBe("cancelled");
  expect([(await callIn(box)).status, box.ledger("effect")]).toEqual(["rejected", []]);
});

test("--wait tells of a held call, and its approval and audit trail name the step", async () => {
  const box = await underGates({ check: "true" }, 60);
  const waiting = box.start(["pipeline", "run", "p", "--wait"]);
  const { id } = await callIn(box);
  await waiting.printed(
    `code: Its call of terminal waits for a person: hermes-action approvals approve ${id.slice(0, 8)}`,
  );
  expect((await box.approve(id)).stdout).toMatch(/Pipeline: +p, step code/);
  expect([(await waiting.finished).code, box.ledger("effect").length]).toEqual([0, 1]);
  const [run] = await box.json(["pipeline", "list", "--runs"]);
  expect(await box.json(["audit", "--id", run.id])).toContainEqual(
    expect.objectContaining({ phase: "granted", approvalId: id, step: "code" }),
  );
});
