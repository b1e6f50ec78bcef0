import { join } from "node:path";
import { expect, test } from "vitest";
import { script, until } from "../../fixtures/dist/vitest.js";
import { addGateHook, runToRest, withPipeline } from "./set-up.js";

const CALL = { tool: "terminal", input: "npm install left-pad" };

async function underGates(step, gate_wait, ...afterwards) {
  const prompt = script(CALL, ...afterwards, { say: "Done." });
  const box = withPipeline([{ name: "code", mode: "execute", approval: "gates", prompt, ...step }], {
    gate_wait,
    gates: [{ name: "shell", tools: ["terminal"], action: "approve" }],
  });
  await addGateHook(box);
  box.write(join(box.hermesHome, "hook"), (await box.json(["gate", "--print-hook", "--profile", "default"])).command);
  return box;
}

const callIn = (box) => until(async () => (await box.json(["approvals", "list"]))[0]);

test("no job makes a call that a step's checks would not see, and the question ends with the step", async () => {
  const box = await underGates({ protect: ["package.json"] }, 0, { waitFor: "go" });
  const running = runToRest(box);
  expect(JSON.stringify(await box.entry("blocked"))).toContain("only while it is held");
  expect((await box.approve((await callIn(box)).id)).stdout).toContain("no longer held");
  box.release("go");
  expect((await running).steps[0].warnings).toEqual([expect.stringMatching(/call of terminal .* not made/)]);
  expect([(await callIn(box)).status, box.ledger("chat").length]).toEqual(["rejected", 1]);
});

test("the call of a step without checks outlives it, until the run is cancelled", async () => {
  const box = await underGates({}, 0);
  const run = await runToRest(box);
  expect(run.steps[0].warnings).toEqual([expect.stringContaining("Its call of terminal waits for a person")]);
  expect((await box.json(["pipeline", "cancel", run.id])).status).toBe("succeeded");
  expect((await callIn(box)).status).toBe("rejected");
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
